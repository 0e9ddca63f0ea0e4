from rules.tests.routes.table import ANYONE, Row

ROWS = [
    Row("/packet-worker.js", ANYONE),
    Row("/form-worker.js", ANYONE),
    Row("/p/{code}/manifest.json", ANYONE),
    Row("/games/kites/rules.html?sheets=house,vault", ANYONE),
    *(
        Row(f"{packet}/{name}", ANYONE)
        for packet in ("/p/{code}", "/p/{code}/v1")
        for name in ("offline.json", "bundle.json", "packet.html")
    ),
]
