from rules.tests.routes.table import ANYONE, Row

ROWS = [
    *(
        Row(f"{root}/{name}.pdf", ANYONE)
        for root in ("/p/{code}", "/p/{code}/v1")
        for name in ("packet", "rules", "sign")
    ),
    *(
        Row(f"/games/kites/{name}.pdf?sheets=house,vault&edition=XP:club.1", ANYONE)
        for name in ("changes", "rules")
    ),
]
