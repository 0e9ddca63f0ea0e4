import pytest

from rules.tests.site.processes import Site


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path)
