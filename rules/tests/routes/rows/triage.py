from rules.models import Change
from rules.tests.routes.table import ANYONE, CLUB_ONLY, Row

GAME = "/games/kites/"
CHANGE = GAME + "entries/lamps/changes/{settled_change}/"
EDITORS = [302, 403, 403, 403, 403, 302, 302]


def prepare(world):
    change = Change.objects.get(revision__live_in__slug="lamps")
    return {"settled_change": change.pk, "settled_revision": change.revision_id}


ROWS = [
    Row(GAME + "sheets/house/triage/", ANYONE),
    Row(GAME + "sheets/house/triage/?edition=XP:club.1", CLUB_ONLY),
    Row(GAME + "sheets/vault/triage/", CLUB_ONLY),
    Row(CHANGE + "decide/", EDITORS, {"do": "keep"}),
    Row(CHANGE + "attach/", EDITORS),
    Row(CHANGE + "attach/", EDITORS, {"rule": "flying"}),
    Row(GAME + "now-official/", EDITORS, {"revisions": "{settled_revision}"}),
    Row("/packets/{code}/edition/", [302, 403, 403, 403, 403, 200, 200]),
    Row("/packets/{code}/edition/?edition=RB:1", EDITORS, {}),
]
