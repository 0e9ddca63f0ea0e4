from rules.access import OPERATOR
from rules.actions.packets.publishing import publish_packet
from rules.publishing.plans import Plan
from rules.tests.routes.table import ANYONE, CLUB_ONLY, Row
from rules.tests.routes.world import IN_SHEET


def prepare(world):
    event = {"game": "kites", "group": "club", "date": "2031-03-06"}
    plans = {
        "dated": Plan(**event, title="Dated cup"),
        "dated_closed": Plan(**event, title=f"The {IN_SHEET} night", visibility="members"),
    }
    return {name: publish_packet(OPERATOR, plan).packet.code for name, plan in plans.items()}


ROWS = [
    Row("/p/", ANYONE),
    Row("/p/?code={dated}", [302] * len(ANYONE)),
    Row("/p/{dated}/event.ics", ANYONE),
    Row("/p/{dated}/v1/event.ics", ANYONE),
    Row("/p/{dated_closed}/event.ics", CLUB_ONLY),
]
