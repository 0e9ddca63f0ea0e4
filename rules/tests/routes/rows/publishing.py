from dataclasses import replace

from django.utils import timezone

from rules.access import OPERATOR
from rules.actions.packets.appending import amend_version
from rules.actions.packets.publishing import publish_packet
from rules.publishing.frozen import FrozenReading
from rules.publishing.plans import Plan
from rules.queries.values import Ruling
from rules.tests.builders import add_sheet
from rules.tests.routes.table import ANYONE, CLUB_ONLY, Row
from rules.tests.routes.world import IN_DRAFT, IN_EDITION, IN_SHEET

EDITORS = [302, 403, 403, 403, 403, 200, 200]
EDITORS_SAVE = [302, 403, 403, 403, 403, 302, 302]
ATTIC = f"""
### Entry: Long tails

Tails: New rule: Tails may be long.

### Entry: Held back

Slug: {IN_SHEET}

Ribbons: New rule: Tie on a {IN_SHEET}.

### Entry: Sketch

Status: draft

Sketches: New rule: Draw a {IN_DRAFT}.
"""


def prepare(world):
    """`closed` is for members. So were versions 1 and 2 of `opened`, whose third is public and
    reveals one entry of a private sheet."""
    held_back = add_sheet(ATTIC, "kites", "attic", group="club", private=True).entries[1].entry
    ours = {"game": "kites", "group": "club"}
    private = Plan(
        **ours,
        title=f"The {IN_SHEET} cup",
        visibility="members",
        sheets=["house", "vault"],
        logo=f"/pictures/{world.names['private_picture']}",
    )
    closed, first = (publish_packet(OPERATOR, private) for _ in range(2))
    ruling = Ruling(1, timezone.now(), f"A {IN_EDITION} blocks the view.")
    amend_version(first, replace(FrozenReading(first).snapshot, rulings=(ruling,)))
    public = Plan(
        **ours,
        title="Open cup",
        visibility="public",
        sheets=["house", "attic"],
        off=[held_back.slug],
        reveal=["attic"],
        logo=private.logo,
    )
    publish_packet(OPERATOR, public, code=first.packet.code)
    return {"closed": closed.packet.code, "opened": first.packet.code}


PAGES = ["", "whats-new/", "changes/", f"search/?q={IN_EDITION[:4]}", f"search/?q={IN_SHEET[:4]}"]
ROWS = [
    Row("/packets/{opened}/publish/", EDITORS),
    Row("/packets/{closed}/publish/", [302, 404, 404, 404, 403, 200, 200]),
    Row("/packets/{code}/publish/", EDITORS_SAVE, {"visibility": "members"}),
    Row("/packets/{opened}/publish/", EDITORS_SAVE, {"seal": "", "reveal": "attic"}),
    Row("/packets/{opened}/readers/", EDITORS),
    Row("/packets/{opened}/readers/", EDITORS_SAVE, {"visibility": "members"}),
    *(Row(f"/p/{{opened}}/{page}", ANYONE) for page in (*PAGES, "versions/", "v3/whats-new/")),
    *(Row(f"/p/{{opened}}/v2/{page}", CLUB_ONLY) for page in PAGES[:2]),
    *(Row(f"/p/{{closed}}/{page}", CLUB_ONLY) for page in ("", "versions/")),
    Row("/api/v1/packets/{opened}/", ANYONE),
    Row("/api/v1/packets/{opened}/v1/", CLUB_ONLY),
]
