from rules.access import Viewer
from rules.actions.entries.timeline import record
from rules.models import ErrataEntry
from rules.models.approvals import EventKind
from rules.tests.routes.table import ANYONE, CLUB_ONLY, Row
from rules.tests.routes.world import IN_DRAFT

ENTRY = "/games/kites/entries/"
EDITORS_READ = [302, 403, 403, 403, 403, 200, 200]
EDITORS_WRITE = [302, 403, 403, 403, 403, 302, 302]
PRIVATE_READ = [302, 404, 404, 404, 403, 200, 200]


def prepare(world):
    # A public entry, with a reason from when it was a draft.
    entry = ErrataEntry.objects.get(slug="soft-landings")
    entry.status = "draft"
    record(entry, Viewer.of(world.users["editor"]), EventKind.NOTE, f"Mind the {IN_DRAFT}.")
    return {"soft_landings": entry.live_revision_id}


WITHDRAW = {"status": "withdrawn", "former": "accepted", "seen": "{soft_landings}"}
ROWS = [
    Row(ENTRY + "soft-landings/timeline/", ANYONE),
    Row(ENTRY + "house-unfinished/timeline/", CLUB_ONLY),
    Row(ENTRY + "vault-plan/timeline/", CLUB_ONLY),
    Row(ENTRY + "soft-landings/status/", EDITORS_READ),
    Row(ENTRY + "soft-landings/status/", EDITORS_WRITE, WITHDRAW),
    Row(ENTRY + "vault-plan/status/", PRIVATE_READ),
    Row(ENTRY + "calm-storms/review/", EDITORS_READ),
    Row(ENTRY + "calm-storms/review/", EDITORS_READ, {"do": "approve", "revision": "1"}),
    Row(ENTRY + "house-unfinished/review/", PRIVATE_READ),
    Row("/groups/club/queue/", EDITORS_READ),
]
