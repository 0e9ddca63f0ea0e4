from types import SimpleNamespace

import pytest

from rules.models import ErrataEntry, Group, Sheet
from rules.tests.builders import add_book, add_sheet
from rules.tests.people import add_actor
from rules.tests.reusing import reused


class Club(SimpleNamespace):
    """Its rows are read afresh each time."""

    @property
    def sheet(self):
        return Sheet.objects.get(slug="club")

    def entry(self, slug="tails"):
        return ErrataEntry.objects.get(slug=slug)

    def text(self, slug="tails"):
        return self.entry(slug).live_revision.changes.get().instruction["text"]

    def asks_for(self, approvals):
        Group.objects.filter(slug="hill").update(approvals_needed=approvals)


@pytest.fixture
@reused
def club(db):
    add_book("## Landing\n\nStop on any field.")
    add_sheet("### Entry: Tails\n\nTails: New rule: Tails are short.", group="hill")
    Sheet.objects.update(takes_suggestions=True)
    return Club(
        ann=add_actor("ann", group="hill", role="owner"),
        bo=add_actor("bo", group="hill"),
        cy=add_actor("cy", group="hill"),
        member=add_actor("member", group="hill", role="member"),
        guest=add_actor("guest"),
    )
