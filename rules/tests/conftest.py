import gc
import os
from pathlib import Path

import pytest
from django.test import Client

# These start first, so that the run ends on short files and no core waits for another.
SLOWEST_FOLDERS = ["routes", "browser", "site"]


def pytest_configure():
    # By default a seventh of the run goes on looking for garbage among long-lived objects.
    gc.set_threshold(50_000, 10, 20)


def pytest_collection_modifyitems(items):
    ranks = {folder: rank for rank, folder in enumerate(SLOWEST_FOLDERS)}
    items.sort(key=lambda item: ranks.get(item.path.parent.name, len(ranks)))


def skip_or_fail(reason):
    """A test that lacks a tool skips on a laptop, but CI has everything and must run it."""
    if os.environ.get("ERRATA_REQUIRE_ALL_TESTS"):
        pytest.fail(reason)
    pytest.skip(reason)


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
