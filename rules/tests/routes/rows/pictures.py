from rules.access import Viewer
from rules.actions.pictures.uploads import upload_picture
from rules.tests.pictures import give_icon, picture_bytes, picture_file
from rules.tests.routes.table import SIGNED_IN, Row

ICONS = "/games/kites/icons/"
SHOWN_TO_WRITERS = [302, 403, 200, 403, 403, 200, 200]
SAVED_BY_WRITERS = [302, 403, 302, 403, 403, 302, 302]

ROWS = [
    Row("/new/picture/", SIGNED_IN),
    Row("/new/picture/", [302] * 7, {"picture": picture_file, "alt": "A kite"}),
    Row("/pictures/{editors_upload}", [404, 404, 404, 404, 404, 200, 404]),
    Row(ICONS, SHOWN_TO_WRITERS),
    Row(ICONS, SAVED_BY_WRITERS, {"name": "storm", "picture": picture_file}),
    Row(ICONS + "choices/", SIGNED_IN),
    Row(ICONS + "{club_icon}/", SHOWN_TO_WRITERS),
    Row(ICONS + "{club_icon}/", SAVED_BY_WRITERS, {"name": "breeze"}),
    Row(ICONS + "{club_icon}/remove/", SAVED_BY_WRITERS, {}),
    Row(ICONS + "{curators_icon}/", [302, 403, 200, 403, 403, 403, 403]),
    Row(ICONS + "{curators_icon}/", [302, 403, 302, 403, 403, 403, 403], {"name": "calm"}),
    Row(ICONS + "{curators_icon}/remove/", [302, 403, 302, 403, 403, 403, 403], {}),
]


def prepare(world):
    upload = upload_picture(Viewer.of(world.users["editor"]), picture_bytes("pink"), "pink.png")
    return {
        "editors_upload": upload.pk,
        "club_icon": give_icon(world.game, group=world.club).pk,
        "curators_icon": give_icon(world.game, "lull", group=world.game.curator).pk,
    }
