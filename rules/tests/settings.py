"""The site's real settings, pointed at a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["ERRATA_DATA"] = tempfile.mkdtemp(prefix="errata-test-")
for _name in ("URL", "SMTP_URL", "EMAIL_FROM", "SIGNUP", "PROXIES"):
    os.environ.pop(f"ERRATA_{_name}", None)
atexit.register(shutil.rmtree, os.environ["ERRATA_DATA"], ignore_errors=True)

from errata_site.settings import *  # noqa: E402, F403
from errata_site.settings import DATA_DIR, DATABASES  # noqa: E402

_database = DATABASES["default"]
if _database["ENGINE"].endswith("sqlite3"):
    _database["NAME"] = str(DATA_DIR / "test.sqlite3")
    _database["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
else:
    # Until conftest.py makes one, so that no test can reach the database that the URL names.
    _database["NAME"] = "test_errata_unmade"

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
