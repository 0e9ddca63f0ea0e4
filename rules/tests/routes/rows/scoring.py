from rules.tests.routes.rows.assembling import DRAFT, HIDDEN, page
from rules.tests.routes.table import ANYONE, Row

PLAIN = {"method": "plain", "win": "2", "draw": "1", "loss": "0"}

ROWS = [
    *page("scoring/"),
    *page("scoring/", PLAIN),
    Row(f"{DRAFT}/scoring/", HIDDEN, {"method": "bands", "pasted": "0-9 4 3\n10+ 5 2"}),
    Row("/packets/{code}/preview/score/?a=9&b=2", [302, 403, 403, 403, 403, 200, 200]),
    Row("/p/{code}/score/?a=9&b=2", ANYONE),
    Row("/p/{code}/v1/score/?conceded=a", ANYONE),
]
