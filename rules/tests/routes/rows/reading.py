from rules.tests.routes.table import ANYONE, CLUB_ONLY, Row

GAME, API = "/games/kites", "/api/v1"
PACKETS = ["/p/{code}", "/p/{code}/v1"]
PACKET_PAGES = ["", "rules/flying/", "changes/", "search/?q=fly", "outline/"]

ROWS = [
    Row("/", ANYONE),
    Row("/healthz", ANYONE),
    Row(f"{GAME}/", ANYONE),
    Row(f"{GAME}/?sheets=vault&on=house-unfinished", ANYONE),
    Row(f"{GAME}/rules/flying/", ANYONE),
    Row(f"{GAME}/rules/{{private_rule}}/", CLUB_ONLY),
    Row(f"{GAME}/changes/?sheets=house", ANYONE),
    Row(f"{GAME}/search/?q=fly", ANYONE),
    Row(f"{GAME}/switches/?sheets=house", ANYONE),
    Row(f"{GAME}/outline/", ANYONE),
    Row(f"{GAME}/sheets/", ANYONE),
    Row(f"{GAME}/sheets/house/", ANYONE),
    Row(f"{GAME}/sheets/vault/", CLUB_ONLY),
    Row(f"{GAME}/entries/soft-landings/", ANYONE),
    Row(f"{GAME}/entries/house-unfinished/", CLUB_ONLY),
    Row(f"{GAME}/entries/vault-plan/", CLUB_ONLY),
    *(Row(f"{packet}/{page}", ANYONE) for packet in PACKETS for page in PACKET_PAGES),
    Row("/pictures/{public_picture}", ANYONE),
    Row("/pictures/{private_picture}", CLUB_ONLY),
    Row("/pictures/{public_picture}/small", ANYONE),
    Row("/pictures/{private_picture}/small", CLUB_ONLY),
    Row("/pictures/{draft_picture}", CLUB_ONLY),
    *(Row(f"{API}/{page}", ANYONE) for page in ("", "docs/", "openapi.json", "games/")),
    Row(f"{API}/nothing/", [404] * 7),
    Row(f"{API}{GAME}/rules/", ANYONE),
    Row(f"{API}{GAME}/rules/flying/", ANYONE),
    Row(f"{API}{GAME}/rules/{{private_rule}}/", CLUB_ONLY),
    Row(f"{API}{GAME}/search/?q=fly", ANYONE),
    *(
        Row(f"{API}/packets/{{code}}/{page}", ANYONE)
        for page in ("", "v1/", "score/?a=1&b=0", "v1/score/?a=1&b=0")
    ),
]
