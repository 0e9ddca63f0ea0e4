from rules.access import OPERATOR
from rules.actions.takedowns.deciding import take_down
from rules.tests.builders import add_sheet
from rules.tests.routes.table import SIGNED_IN, Row
from rules.tests.routes.world import IN_SHEET

ADMINISTRATOR = [302, 403, 403, 200, 403, 403, 403]
SAVED = [302, 403, 403, 302, 403, 403, 403]
REASON = {"reason": "A claim."}

ROWS = [
    Row("/takedowns/", SIGNED_IN),
    Row("/takedowns/{takedown}/", [302, 404, 404, 200, 404, 200, 200]),
    Row("/takedowns/{takedown}/", [302, 404, 404, 302, 404, 403, 403], REASON),
    Row("/takedowns/new/packet/{code}/", ADMINISTRATOR),
    Row("/takedowns/new/packet/{code}/", SAVED, REASON),
    Row("/takedowns/new/sheet/{fallen_id}/", [302, 403, 403, 404, 403, 403, 403]),
    Row("/takedowns/new/picture/{private_picture}/", [302, 403, 403, 404, 403, 403, 403]),
    Row("/games/kites/sheets/fallen/", [404, 404, 404, 404, 451, 451, 451]),
]


def prepare(world):
    text = f"---\ntitle: Fallen {IN_SHEET}\n---\n\n### Entry: Fall\n\nFalling: New rule: It falls."
    sheet = add_sheet(text, "kites", "fallen", group="club", private=True).sheet
    return {
        "takedown": take_down(OPERATOR, sheet, "A claim.").pk,
        "fallen_id": sheet.pk,
    }
