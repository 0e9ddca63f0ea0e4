import gc
import os
from pathlib import Path

import dj_database_url
import pytest
from django.db import connection
from django.test import Client, TransactionTestCase

from rules.tests.migrated import copy_migrated_sqlite
from rules.tests.postgres import new_database
from rules.tests.skipping import skip_or_fail
from rules.tests.tables import empty_tables

# These start first, so that the run ends on short files and no core waits for another.
SLOWEST_FOLDERS = ["routes", "resilience", "browser", "site"]


def pytest_configure():
    # By default a seventh of the run goes on looking for garbage among long-lived objects.
    gc.set_threshold(50_000, 10, 20)
    # After a test that commits, Django would truncate every table and make its permissions again.
    TransactionTestCase._fixture_teardown = lambda _test: empty_tables()


def pytest_collection_modifyitems(items):
    ranks = {folder: rank for rank, folder in enumerate(SLOWEST_FOLDERS)}
    items.sort(key=lambda item: ranks.get(item.path.parent.name, len(ranks)))


@pytest.fixture(scope="session")
def django_db_setup(django_test_environment):
    """Replaces pytest-django's, which migrates again in every process of every run."""
    if connection.vendor == "sqlite":
        copy_migrated_sqlite(connection.settings_dict["NAME"])
        yield
    else:
        with new_database(migrated=True) as url:
            connection.settings_dict["NAME"] = dj_database_url.parse(url)["NAME"]
            yield


@pytest.fixture
def postgres_url():
    """A PostgreSQL database of the test's own, with no tables."""
    with new_database() as url:
        yield url


@pytest.fixture
def migrated_postgres_url():
    """A PostgreSQL database of the test's own, with empty tables."""
    with new_database(migrated=True) as url:
        yield url


@pytest.fixture(scope="session")
def shared():
    """The folder of real rulebooks (`corpus/`) and real sheets (`sheets/`)."""
    folder = os.environ.get("ERRATA_CORPUS")
    if not folder:
        skip_or_fail("Set ERRATA_CORPUS to a folder of real rulebooks and sheets.")
    return Path(folder)


@pytest.fixture
def client_of():
    def signed_in(actor):
        client = Client()
        client.force_login(actor.user)
        return client

    return signed_in
