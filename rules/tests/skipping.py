import os

import pytest


def skip_or_fail(reason):
    """A test that lacks a tool skips on a laptop, but CI has everything and must run it."""
    if os.environ.get("ERRATA_REQUIRE_ALL_TESTS"):
        pytest.fail(reason)
    pytest.skip(reason)
