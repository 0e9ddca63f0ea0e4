"""Safe by default. docs/operating.md lists the environment variables that change these."""

from pathlib import Path
from typing import Any

from csp.constants import NONE, SELF
from django.http.request import split_domain_port

from errata_site import account_environment, environment

# The wheel carries templates/, static/ and fixtures/ inside this package; a checkout, beside it.
_package = Path(__file__).resolve().parent
BASE_DIR = _package if (_package / "templates").is_dir() else _package.parent
FIXTURES_DIR = BASE_DIR / "fixtures"

ERRATA_URL = environment.site_url()
DATA_DIR = environment.data_folder()
SECRET_KEY = environment.secret_key(DATA_DIR)
DEBUG = False

INSTALLED_APPS = [
    "rules",
    "allauth",
    "allauth.account",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "errata_site.hosts.redirect_to_https",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "rules.views.packets.keeping.keep_packet_pages",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "errata_site.hosts.refuse_unknown_hosts",
    "rules.views.crawlers.guide_crawlers",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "rules.views.sizes.SizeLimitMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "rules.views.requests.cache_headers",
    "rules.views.takedowns.notice.explain_takedowns",
]
ROOT_URLCONF = "errata_site.urls"
WSGI_APPLICATION = "errata_site.wsgi.application"

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "rules.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "yours"

# Rate limits count here, so that all workers share them. A full cache would forget some.
CACHES = {
    "default": {
        "BACKEND": "rules.models.cache.DatabaseCache",
        "LOCATION": "errata_cache",
        "OPTIONS": {"MAX_ENTRIES": 50_000},
    }
}

_mail = account_environment.mail_server(ERRATA_URL)
EMAIL_HOST, EMAIL_PORT = _mail.host, _mail.port
EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _mail.user, _mail.password
EMAIL_USE_TLS, EMAIL_USE_SSL = _mail.scheme == "smtp", _mail.scheme == "smtps"
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = account_environment.sender(ERRATA_URL)

ERRATA_SIGNUP = account_environment.signup_mode()
ERRATA_PROXIES = account_environment.proxy_count(ERRATA_URL)
ACCOUNT_ADAPTER = "rules.views.accounts.adapter.Adapter"
ACCOUNT_FORMS = {
    "login": "rules.forms.accounts.LoginForm",
    "signup": "rules.forms.accounts.SignupForm",
    "reset_password": "rules.forms.accounts.ResetPasswordForm",
    "reset_password_from_key": "rules.forms.accounts.ResetPasswordKeyForm",
    "change_password": "rules.forms.accounts.ChangePasswordForm",
    "set_password": "rules.forms.accounts.SetPasswordForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*"]
ACCOUNT_USERNAME_VALIDATORS = "rules.forms.accounts.NAME_VALIDATORS"
ACCOUNT_EMAIL_VERIFICATION = "optional" if EMAIL_HOST else "none"
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Errata] "
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_SESSION_REMEMBER = True
# A whole hall shares one address and arrives at once, so the limits by address allow for bursts.
ACCOUNT_RATE_LIMITS = {
    "signup": "600/h/ip",
    "login": "1200/h/ip",
    "login_failed": "200/5m/ip,5/5m/key",
    "reset_password": "200/h/ip,5/m/key",
    "reset_password_from_key": "400/h/ip",
}

# With no "loaders" option, Django compiles each template once and caches it.
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]

# Above the limits on a pasted or uploaded book, so that its form is what refuses one too large.
# rules/views/sizes.py holds each route to its own limit first.
DATA_UPLOAD_MAX_MEMORY_SIZE = 32 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FILES = 400
# The editor sends a dozen fields for each of an entry's changes.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000

FORM_RENDERER = "rules.forms.base.Renderer"
CSRF_FAILURE_VIEW = "rules.views.writing.csrf_failure"

LANGUAGE_CODE = "en-gb"
# Strings are marked, but there is no translation yet, and looking for one slows a page by a tenth.
USE_I18N = False
TIME_ZONE = "UTC"

# Static files come straight from their sources. `serve` hashes them: see serve_settings.py.
STATIC_URL = "/static/"
STATICFILES_DIRS = [BASE_DIR / "static"]
WHITENOISE_USE_FINDERS = True
WHITENOISE_AUTOREFRESH = True

if ERRATA_URL:
    _host, _ = split_domain_port(ERRATA_URL.partition("://")[2])
    ALLOWED_HOSTS = [_host, "localhost", "127.0.0.1", "[::1]"]
    CSRF_TRUSTED_ORIGINS = [ERRATA_URL]
else:
    # This list can't say "any IP address", so hosts.py narrows it to local names.
    ALLOWED_HOSTS = ["*"]

if ERRATA_URL.startswith("https://"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SESSION_COOKIE_SECURE = True
    CSRF_COOKIE_SECURE = True
    SILENCED_SYSTEM_CHECKS = [
        # `hosts.redirect_to_https` does the work of SECURE_SSL_REDIRECT, and can't loop.
        "security.W008",
        # HSTS for subdomains, and preloading, which needs it. A site at example.org would shut
        # browsers out of its owner's other hosts for a year. That is not ours to decide.
        "security.W005",
        "security.W021",
    ]

# An unlisted packet's address is its key, so links to other sites mustn't carry it.
SECURE_REFERRER_POLICY = "same-origin"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    },
}

LOGGING: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "errata_site.logs.errors.Formatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    # Every 404 is a warning, and those would bury the errors.
    "loggers": {"django.request": {"level": "ERROR"}},
}
