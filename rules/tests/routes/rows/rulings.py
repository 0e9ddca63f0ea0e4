from rules.access import OPERATOR
from rules.actions.packets.publishing import publish_packet
from rules.actions.packets.rulings import Decision, add_ruling
from rules.publishing.plans import Plan
from rules.tests.routes.table import ANYONE, CLUB_ONLY, Row
from rules.tests.routes.world import IN_SHEET

EDITORS = [302, 403, 403, 403, 403, 200, 200]
EDITORS_SAVE = [302, 403, 403, 403, 403, 302, 302]


def prepare(world):
    """`ruled` is unlisted and `ruled_in_private` for members. Each has one ruling."""
    names = {}
    for name, visibility, text in [
        ("ruled", "unlisted", "Hats may be worn."),
        ("ruled_in_private", "members", f"A {IN_SHEET} may be worn."),
    ]:
        plan = Plan(game="kites", group="club", title="Noon cup", visibility=visibility)
        packet = publish_packet(OPERATOR, plan).packet
        add_ruling(OPERATOR, packet, Decision("first", text))
        names[name] = packet.code
    return names


ROWS = [
    Row("/packets/{ruled}/ruling/", EDITORS),
    Row("/packets/{ruled}/ruling/", EDITORS_SAVE, {"text": "Caps too."}),
    Row("/packets/{ruled}/ruling/", EDITORS_SAVE, {"withdraw": "1"}),
    Row("/packets/{ruled}/ruling/", EDITORS_SAVE, {"keep": "1", "sheet": "house"}),
    Row("/packets/{ruled_in_private}/ruling/", [302, 404, 404, 404, 403, 200, 200]),
    Row("/p/{ruled}/search/?q=worn", ANYONE),
    Row("/p/{ruled_in_private}/search/?q=worn", CLUB_ONLY),
    Row("/api/v1/packets/{ruled_in_private}/", CLUB_ONLY),
]
