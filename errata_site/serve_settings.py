"""What `serve` adds: static files hashed, precompressed and cached by browsers for good."""

from errata_site.settings import *  # noqa: F403
from errata_site.settings import DATA_DIR

STATIC_ROOT = DATA_DIR / "static"
STORAGES = {"staticfiles": {"BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"}}
WHITENOISE_USE_FINDERS = False
WHITENOISE_AUTOREFRESH = False
