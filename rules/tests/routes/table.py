"""The table of every route by every role.

Each module in `rows/` has a list `ROWS`. A row is one request and the status that each of `ROLES`
gets for it. A row with `data` is a POST. `{names}` in its URL and data come from `world.build()`,
and from the module's own `prepare(world)` if it has one: that may store more things, and returns
more names. Give anything private a word from `world.SECRETS`, and the leak crawl watches it too.

Every row is rolled back, so rows don't affect each other.
"""

import importlib
import pkgutil
from dataclasses import dataclass

from rules.tests.routes import rows

# The curator edits for the game's publisher, and is an outsider to the club. So is the
# administrator. Member, editor and owner are the club's.
ROLES = ["visitor", "outsider", "curator", "administrator", "member", "editor", "owner"]
OUTSIDERS = ROLES[:4]

ANYONE = [200] * 7
SIGNED_IN = [302, 200, 200, 200, 200, 200, 200]
CLUB_ONLY = [404, 404, 404, 404, 200, 200, 200]


@dataclass(frozen=True)
class Row:
    url: str
    statuses: list[int]
    data: dict | None = None

    @property
    def method(self):
        return "GET" if self.data is None else "POST"

    def send(self, client, names, **options):
        url = self.url.format(**names)
        if self.data is None:
            return client.get(url, **options)
        data = {key: _filled(value, names) for key, value in self.data.items()}
        return client.post(url, data, **options)


def _filled(value, names):
    """A callable makes a fresh value for each request, such as a file."""
    if callable(value):
        return value()
    return value.format(**names) if isinstance(value, str) else value


MODULES = [
    importlib.import_module(f"{rows.__name__}.{module.name}")
    for module in pkgutil.iter_modules(rows.__path__)
]
ROWS = [row for module in MODULES for row in module.ROWS]
