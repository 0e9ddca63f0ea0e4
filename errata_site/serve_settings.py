"""What `serve` adds: static files that browsers keep for good, and logs that never make it wait."""

from errata_site import environment
from errata_site.settings import *  # noqa: F403
from errata_site.settings import DATA_DIR, DATABASES, LOGGING

# errata_site/sqlite3 then refuses to start an empty database in place of one that has gone.
DATABASES["default"]["IS_SERVED"] = True

STATIC_ROOT = DATA_DIR / "static"
STORAGES = {"staticfiles": {"BACKEND": "errata_site.static_files.Storage"}}
WHITENOISE_KEEP_ONLY_HASHED_FILES = True
WHITENOISE_SKIP_COMPRESS_EXTENSIONS = ["jpg", "map", "png", "webp", "woff2"]
WHITENOISE_USE_FINDERS = False
WHITENOISE_AUTOREFRESH = False

ERRATA_REQUEST_LOG = environment.logs_requests()
LOGGING["handlers"]["stderr"]["class"] = "errata_site.logs.errors.Handler"
