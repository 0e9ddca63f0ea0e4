from rules.access import OPERATOR
from rules.actions.sheets.copying import copy_entry
from rules.models import ErrataEntry, Sheet
from rules.tests.revising import reword
from rules.tests.routes.table import ANYONE, CLUB_ONLY, SIGNED_IN, Row
from rules.tests.routes.world import IN_DRAFT

ENTRY, SHEET = "/games/kites/entries/", "/games/kites/sheets/"
EDITORS_READ = [302, 403, 403, 403, 403, 200, 200]
EDITORS_WRITE = [302, 403, 403, 403, 403, 302, 302]
PRIVATE_READ = [302, 404, 404, 404, 403, 200, 200]
PRIVATE_WRITE = [302, 404, 404, 404, 403, 302, 302]
# The others get the form back: the club isn't among their choices.
FOR_THE_CLUB = [302, 200, 200, 200, 200, 302, 302]


def prepare(world):
    entry = ErrataEntry.objects.get(slug="calm-storms")
    pending = reword(entry, rationale=f"Because of the {IN_DRAFT}.", pending=True)
    original = ErrataEntry.objects.get(slug="slower-flying")
    copy = copy_entry(OPERATOR, original, Sheet.objects.get(slug="vault"))
    return {"pending": pending.number, "copy": copy.slug, "original": original.live_revision_id}


ROWS = [
    Row(ENTRY + "calm-storms/history/", ANYONE),
    Row(ENTRY + "house-unfinished/history/", CLUB_ONLY),
    Row(ENTRY + "vault-plan/history/", CLUB_ONLY),
    Row(ENTRY + "calm-storms/history/{pending}/", EDITORS_WRITE),
    *(
        Row(ENTRY + "calm-storms/history/{pending}/", EDITORS_WRITE, {"do": do})
        for do in ("restore", "make-live", "set-aside")
    ),
    Row(ENTRY + "vault-plan/history/1/", PRIVATE_WRITE, {"do": "restore"}),
    Row(ENTRY + "soft-landings/copy/", SIGNED_IN),
    Row(ENTRY + "soft-landings/copy/", FOR_THE_CLUB, {"into": "sheet:vault"}),
    Row(ENTRY + "vault-plan/copy/", PRIVATE_READ),
    Row(ENTRY + "vault-plan/copy/", PRIVATE_WRITE, {"into": "group:club"}),
    Row(SHEET + "house/copy/", SIGNED_IN),
    Row(SHEET + "house/copy/", [302] * 7, {"title": "Again", "group_name": "Friends"}),
    Row(SHEET + "vault/copy/", PRIVATE_READ),
    Row(SHEET + "vault/copy/", PRIVATE_WRITE, {"title": "Again", "group": "club", "private": "on"}),
    Row(ENTRY + "soft-landings/original/", EDITORS_READ),
    Row(ENTRY + "{copy}/original/", PRIVATE_READ),
    Row(ENTRY + "{copy}/original/", PRIVATE_WRITE, {"do": "keep", "seen": "{original}"}),
]
