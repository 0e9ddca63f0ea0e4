"""Reads the environment variables that configure a site, and refuses those it can't use."""

import errno
import importlib.util
import os
import re
import secrets
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import platformdirs
from django.core.files import locks

from rules.errors import InputError

SECRET_LENGTH = 50
DEFAULT_PORTS = {"http": 80, "https": 443}
SQLITE_PRAGMAS = (
    "journal_mode=WAL",
    # A commit is on the disk before it is acknowledged. Some builds' default is less, and macOS
    # needs a call of its own for that.
    "synchronous=FULL",
    "fullfsync=ON",
    # Otherwise the log stays as large as the longest import made it, even one that filled the disk.
    f"journal_size_limit={16 * 1024 * 1024}",
    # In KB, for each of a worker's threads. The system's own cache is shared, and nearly as quick.
    "cache_size=-512",
)
# A server that has dropped off the network is given up after half a minute, not a quarter hour.
POSTGRESQL_PATIENCE = {
    "connect_timeout": 5,
    "keepalives_idle": 15,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 30_000,
}


def data_folder() -> Path:
    """The folder named by ERRATA_DATA, created if need be and known to be writable."""
    named = os.environ.get("ERRATA_DATA") or platformdirs.user_data_dir("errata", appauthor=False)
    folder = Path(os.path.expanduser(named)).absolute()  # noqa: PTH111  Path's raises on ~nobody.
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        cause = "It is a file" if isinstance(error, FileExistsError) else error.strerror
        raise InputError(
            f"Can't use {folder} as the data folder: {cause}. "
            "Set ERRATA_DATA to a folder that you can write to."
        ) from error
    return folder


def secret_key(folder: Path) -> str:
    """ERRATA_SECRET_KEY, which several app servers can share, or else the folder's own secret."""
    given = os.environ.get("ERRATA_SECRET_KEY")
    if given and len(given) < SECRET_LENGTH:
        raise InputError(
            f"ERRATA_SECRET_KEY is too short. Give at least {SECRET_LENGTH} random characters, "
            "or unset it to have a secret generated."
        )
    path = folder / "secret_key"
    try:
        return given or _stored_secret(path)
    except OSError as error:
        is_full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        advice = "Make room on its disk" if is_full else "Run as the user who owns the data folder"
        raise InputError(
            f"Can't use the secret in {path}: {error.strerror}. "
            f"{advice}, or set ERRATA_DATA to another folder."
        ) from error


def _stored_secret(path: Path) -> str:
    descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
    with os.fdopen(descriptor, "r+", encoding="ascii", errors="ignore") as file:
        # Two commands may start at once on a new folder, and must agree on one secret.
        locks.lock(file, locks.LOCK_EX)
        secret = file.read().strip()
        if not secret:
            secret = secrets.token_urlsafe(SECRET_LENGTH)
            file.write(secret)
    return secret


def site_url() -> str:
    """ERRATA_URL as a browser writes an origin (`https://rules.example.org`), or ""."""
    given = os.environ.get("ERRATA_URL", "").strip()
    try:
        return _origin(given) if given else ""
    except ValueError as error:
        raise InputError(
            f"ERRATA_URL can't be {given!r}. Give the site's address with no path, "
            "such as https://rules.example.org or http://192.168.1.20:8000."
        ) from error


def _origin(url: str) -> str:
    parts = urlsplit(url)
    host = (parts.hostname or "").rstrip(".").encode("idna").decode()
    has_extras = parts.path.strip("/") or parts.query or parts.fragment or "@" in parts.netloc
    if (
        parts.scheme not in DEFAULT_PORTS
        or has_extras
        or not re.fullmatch(r"\w[\w.:-]*|::\w+", host)
    ):
        raise ValueError(url)
    host = f"[{host}]" if ":" in host else host
    port = "" if parts.port in (None, DEFAULT_PORTS[parts.scheme]) else f":{parts.port}"
    return f"{parts.scheme}://{host}{port}"


def logs_requests() -> bool:
    given = os.environ.get("ERRATA_REQUEST_LOG", "").strip().lower() or "on"
    if given not in ("on", "off"):
        raise InputError(f"ERRATA_REQUEST_LOG can't be {given!r}. Give on or off.")
    return given == "on"


def database(folder: Path) -> dict[str, Any]:
    """PostgreSQL if DATABASE_URL is set, else SQLite in the data folder."""
    url = os.environ.get("DATABASE_URL", "").strip()
    config = _postgresql(url) if url else _sqlite(folder)
    return config | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}


def _sqlite(folder: Path) -> dict[str, Any]:
    return {
        "ENGINE": "errata_site.sqlite3",
        "NAME": folder / "db.sqlite3",
        "OPTIONS": {
            "init_command": "; ".join(f"PRAGMA {pragma}" for pragma in SQLITE_PRAGMAS),
            # A transaction that begins as a reader fails at once if it later has to wait to write.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        },
    }


def _postgresql(url: str) -> dict[str, Any]:
    try:
        config: dict[str, Any] = dict(dj_database_url.parse(url))
    except ValueError:
        config = {}
    if config.get("ENGINE") != "django.db.backends.postgresql" or not config.get("NAME"):
        # The address holds a password, so the message doesn't repeat it.
        raise InputError(
            "DATABASE_URL must look like postgres://user:password@host:5432/name. "
            "Unset it to use SQLite in the data folder."
        )
    if importlib.util.find_spec("psycopg") is None:
        raise InputError(
            "DATABASE_URL is set, but the PostgreSQL driver is missing. "
            'Install it with: pip install "psycopg[binary]"'
        )
    # The planner overrates the deep access conditions, and would spend seconds compiling them.
    config["OPTIONS"] = POSTGRESQL_PATIENCE | {"options": "-c jit=off"} | config.get("OPTIONS", {})
    return config
