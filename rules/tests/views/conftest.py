import pytest

from rules.tests.kites import add_kites


@pytest.fixture
def kites(db):
    add_kites()


@pytest.fixture(params=[True, False], ids=["with a book", "cited only"])
def either_kites(db, request):
    add_kites(with_book=request.param)
