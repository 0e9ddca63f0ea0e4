import pytest

from rules.tests.migrated import copy_migrated_sqlite
from rules.tests.postgres import new_database
from rules.tests.resilience import club
from rules.tests.resilience.sites import forked_site


@pytest.fixture(scope="session")
def static(tmp_path_factory):
    return tmp_path_factory.mktemp("static")


@pytest.fixture(scope="module")
def sqlite_site(tmp_path_factory, static):
    with forked_site(tmp_path_factory.mktemp("site"), static) as site:
        copy_migrated_sqlite(site.store.path)
        site.furnish()
        yield site


@pytest.fixture(scope="module")
def postgresql_site(tmp_path_factory, static):
    with (
        new_database(migrated=True) as url,
        forked_site(tmp_path_factory.mktemp("site"), static, database_url=url) as site,
    ):
        site.furnish()
        yield site


@pytest.fixture(scope="module")
def organiser(site):
    return club.sign_in(site.browser())
