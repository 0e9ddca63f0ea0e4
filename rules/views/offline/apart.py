"""Making a copy of a large book in a process of its own.

That takes many seconds, and more memory than a whole worker, which would never give it back. This
module is also that process, so it imports nothing that needs Django to be set up.
"""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from typing import Concatenate, ParamSpec

import django
from django.conf import settings
from django.db import connection
from django.http import HttpRequest
from django.utils import translation

from rules.outages import exiting_on_outage
from rules.text.contents import Contents

_P = ParamSpec("_P")

# Below this many characters, starting a process takes longer than making the copy.
LARGE_BOOK = 300_000
_CHARACTERS_FOR_A_RULE = 200


class _Origin(HttpRequest):
    """Stands for a request, of which a copy needs only the site's address."""

    def __init__(self, scheme: str | None, host: str) -> None:
        super().__init__()
        self._scheme, self.META = scheme, {"HTTP_HOST": host}

    @property
    def scheme(self) -> str | None:
        return self._scheme


def made_apart(
    contents: Contents,
    make: Callable[Concatenate[HttpRequest, _P], bytes],
    request: HttpRequest,
    *args: _P.args,
    **kwargs: _P.kwargs,
) -> bytes:
    """`make` is a module's own function. It is given no session, so check access beforehand."""
    size = sum(node.size + _CHARACTERS_FOR_A_RULE for node in contents.walk())
    # Another process couldn't see what a transaction has written so far.
    if size < LARGE_BOOK or connection.in_atomic_block:
        return make(request, *args, **kwargs)
    job = (make, request.scheme, request.get_host(), translation.get_language(), args, kwargs)
    environment = os.environ | {
        "ERRATA_DATA": str(settings.DATA_DIR),
        "PYTHONPATH": os.pathsep.join(entry or os.curdir for entry in sys.path),
    }
    done = subprocess.run(
        [sys.executable, "-P", "-m", __name__, str(connection.settings_dict["NAME"])],
        input=pickle.dumps(job),
        stdout=subprocess.PIPE,
        env=environment,
    )
    if done.returncode > 0:
        # What it met, such as a lost database, then gets the page that it would anywhere else.
        return make(request, *args, **kwargs)
    done.check_returncode()
    return done.stdout


def _main(database: str) -> None:
    # Ctrl+C on the server reaches this process too, and needs no traceback.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    settings.DATABASES["default"]["NAME"] = database
    django.setup()
    make, scheme, host, language, args, kwargs = pickle.load(sys.stdin.buffer)
    with exiting_on_outage(), translation.override(language):
        sys.stdout.buffer.write(make(_Origin(scheme, host), *args, **kwargs))


if __name__ == "__main__":
    _main(*sys.argv[1:])
