from rules.tests.builders import add_book
from rules.tests.routes.table import ANYONE, CLUB_ONLY, Row
from rules.tests.routes.world import IN_EDITION

GAME = "/games/kites/"
WINDS = "## 1.1 Winds\n\nThe wind blows from the west on most days of the year."


def prepare(world):
    """Book WD is public, and the club has a later printing of its own."""
    add_book(WINDS, "kites", "WD", group="press")
    reprint = WINDS.replace("west", IN_EDITION).replace("1.1", "1.2")
    ours = add_book(reprint, "kites", "WD", group="club", private=True, edition="2").edition
    return {"winds": ours.printed_rules.last().rule.slug}


ROWS = [
    Row(GAME + "books/WD/changes/", ANYONE),
    Row(GAME + "books/WD/changes/?old=1&new=club.2", CLUB_ONLY),
    Row(GAME + "books/WD/numbers/?old=1&new=club.2&q=1.1", CLUB_ONLY),
    Row(GAME + "rules/{winds}/history/", ANYONE),
    Row(GAME + "compare/?a=p/{code}&b=sheets%3Dhouse,vault%26edition%3DWD:club.2", ANYONE),
    Row(GAME + "compare/?a=official&b=p/{closed}", CLUB_ONLY),
]
