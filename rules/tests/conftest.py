import os
from pathlib import Path

import pytest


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
