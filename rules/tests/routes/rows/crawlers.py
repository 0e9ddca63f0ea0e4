from rules.tests.routes.table import ANYONE, Row

ROWS = [
    Row("/robots.txt", ANYONE),
    Row("/sitemap.xml", ANYONE),
    *(Row(f"/sitemap-{route}-1.xml", ANYONE) for route in ("rule", "sheet", "entry")),
]
