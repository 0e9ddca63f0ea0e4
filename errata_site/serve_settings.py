"""What `serve` adds: static files hashed, precompressed and cached by browsers for good."""

from errata_site.settings import *  # noqa: F403
from errata_site.settings import DATA_DIR

STATIC_ROOT = DATA_DIR / "static"
STORAGES = {"staticfiles": {"BACKEND": "errata_site.static_files.Storage"}}
WHITENOISE_KEEP_ONLY_HASHED_FILES = True
WHITENOISE_SKIP_COMPRESS_EXTENSIONS = ["jpg", "map", "png", "webp", "woff2"]
WHITENOISE_USE_FINDERS = False
WHITENOISE_AUTOREFRESH = False
