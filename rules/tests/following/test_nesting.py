"""SQLite before 3.46 refuses a query that nests too deep, and the inbox's nests deepest."""

import pytest
from django.db.models import Exists

from rules.models import Notice, User
from rules.queries.following.inbox import unread_count, visible_notices
from rules.queries.following.subjects import SUBJECTS
from rules.tests.people import add_actor


@pytest.mark.django_db
@pytest.mark.parametrize("is_superuser", [False, True])
def test_notices_of_every_type_leave_room_for_two_more_selects(is_superuser):
    viewer = add_actor("editor", group="club", is_superuser=is_superuser)
    for name in SUBJECTS:
        Notice.objects.create(recipient=viewer.user, subject_type=name, subject_id=0)
    assert unread_count(viewer) == 0
    told = User.objects.filter(Exists(visible_notices(viewer)))
    assert not User.objects.filter(Exists(told)).exists()
