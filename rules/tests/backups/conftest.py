from contextlib import ExitStack

import pytest

from rules.tests.backups.databases import USUAL, migrated_database
from rules.tests.builders import add_book

BOOK = "# Punting\n\nPush the pole.\n\n# Mooring\n\nTie the painter."


@pytest.fixture
def new_site(django_db_blocker):
    with django_db_blocker.unblock(), ExitStack() as stack:
        yield lambda vendor="sqlite": stack.enter_context(migrated_database(vendor))


@pytest.fixture(scope="session")
def punts(django_db_blocker, tmp_path_factory):
    """The backup of a site with one book, whose rows have the same ids as the demo's first."""
    path = tmp_path_factory.mktemp("punts") / "punts.backup"
    with django_db_blocker.unblock(), migrated_database(USUAL) as site:
        with site.used():
            add_book(BOOK, "demo-salvage")
        site.run("backup", path)
    return path
