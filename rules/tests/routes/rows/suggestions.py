from rules.access import Viewer
from rules.models import Sheet
from rules.tests.routes.table import SIGNED_IN, Row
from rules.tests.routes.world import IN_DRAFT
from rules.tests.suggesting import suggest_rule

ENTRY, SHEET, ONE = "/games/kites/entries/", "/games/kites/sheets/", "/suggestions/{suggestion}/"
CLUB = [302, 404, 404, 404, 200, 200, 200]
NEW_RULE = {"r0-mode": "new", "r0-title": "Tails", "r0-text": "Long.", "r0-position": "after"}


def prepare(world):
    Sheet.objects.filter(slug__in=["house", "vault"]).update(takes_suggestions=True)
    member, house = Viewer.of(world.users["member"]), Sheet.objects.get(slug="house")
    return {"suggestion": suggest_rule(member, house, f"A {IN_DRAFT}", "It hums.").pk}


ROWS = [
    Row(SHEET + "house/suggest/?rule=flying", SIGNED_IN),
    Row(SHEET + "house/suggest/", [302] * 7, NEW_RULE),
    Row(SHEET + "errata/suggest/", [302, *[403] * 6]),
    Row(SHEET + "vault/suggest/", CLUB),
    Row(SHEET + "house/suggest/rule-names/?q=storm", SIGNED_IN),
    Row(SHEET + "vault/suggest/rule-names/?q=storm", CLUB),
    Row(SHEET + "house/suggestions/", SIGNED_IN),
    Row(SHEET + "vault/suggestions/", CLUB),
    Row(ENTRY + "calm-storms/suggest/", SIGNED_IN),
    Row(ENTRY + "house-unfinished/suggest/", CLUB),
    Row(ONE, CLUB),
    Row(ONE, [302, 404, 404, 404, 403, 302, 302], {"do": "accept", "version": "1"}),
    Row(ONE, [302, 404, 404, 404, 302, 403, 403], {"do": "withdraw"}),
    Row(ONE + "revise/", [302, 404, 404, 404, 200, 403, 403]),
]
