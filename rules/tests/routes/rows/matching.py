from rules.tests.builders import add_book
from rules.tests.routes.table import Row
from rules.tests.routes.world import IN_EDITION

FIRST = "/games/kites/books/RB/editions/1/"
WAITING = "/games/kites/books/RB/editions/club.next/"
NEXT = f"## Flying\n\nMove three squares. Then roll a die.\n\n## Gales\n\nMind the {IN_EDITION}."


def editors(status):
    """Even a member can't know of an edition that waits."""
    return [302, 404, 404, 404, 404, status, status]


def prepare(world):
    add_book(NEXT, "kites", edition="next", group="club", private=True, for_review=True)
    return {}


ROWS = [
    Row(f"{FIRST}matching/", [302, 403, 200, 403, 403, 403, 403]),
    Row(f"{WAITING}matching/", editors(200)),
    Row(f"{WAITING}matching/", editors(302), {"do": "different", "pairs": "flying/flying"}),
    Row(f"{WAITING}matching/partner/?old=landing&find=gales", editors(200)),
    Row(f"{WAITING}publish/", editors(200)),
    Row(f"{WAITING}publish/", editors(302), {}),
    Row(f"{WAITING}undo/", editors(200)),
    Row(f"{WAITING}undo/", editors(302), {}),
]
