from rules.access import Viewer
from rules.actions.packets.drafts import save_plan
from rules.actions.packets.starting import start_packet
from rules.actions.pictures.uploads import upload_picture
from rules.publishing.starting import Start
from rules.tests.pictures import picture_bytes
from rules.tests.routes.table import SIGNED_IN, Row
from rules.tests.routes.world import IN_DRAFT
from rules.text.rulesets import Ruleset

PUBLISHED, DRAFT = "/packets/{code}", "/packets/{draft_code}"
EDITORS = [302, 403, 403, 403, 403, 200, 200]
EDITORS_SAVE = [302, 403, 403, 403, 403, 302, 302]
HIDDEN = [302, 404, 404, 404, 403, 200, 200]
HIDDEN_SAVE = [302, 404, 404, 404, 403, 302, 302]
NAMED = {"title": "Winter fly", "group_name": "Friends"}


def prepare(world):
    editor = Viewer.of(world.users["editor"])
    start = Start(world.game, Ruleset(sheets=("house",)), {})
    draft = start_packet(editor, world.club, start, title=f"The {IN_DRAFT} cup")
    logo = upload_picture(editor, picture_bytes("olive"), "logo.png")
    sections = [{"title": "Conduct", "text": f"Mind the {IN_DRAFT}."}]
    save_plan(editor, draft, logo=logo.get_absolute_url(), sections=sections)
    return {"draft_code": draft.code, "draft_logo": logo.pk}


def page(path, data=None):
    """The rows of a page of a published packet, and of the same for a draft."""
    yield Row(f"{PUBLISHED}/{path}", EDITORS if data is None else EDITORS_SAVE, data)
    yield Row(f"{DRAFT}/{path}", HIDDEN if data is None else HIDDEN_SAVE, data)


ROWS = [
    Row("/packets/new/", SIGNED_IN),
    Row("/packets/new/?game=kites&sheets=house,vault", SIGNED_IN),
    Row("/packets/new/?game=kites&sheets=house,vault", [302] * 7, NAMED),
    Row("/packets/new/?from={code}", SIGNED_IN),
    Row("/packets/new/?from={code}", [302] * 7, NAMED),
    Row("/packets/new/?from={draft_code}", HIDDEN),
    Row("/packets/new/?from={draft_code}", HIDDEN_SAVE, NAMED),
    Row("/pictures/{draft_logo}", [404, 404, 404, 404, 404, 200, 200]),
    *page(""),
    *page("details/"),
    *page("details/", {"venue": "The hill"}),
    *page("rules/"),
    *page("rules/", {"turn": "on:night-flying"}),
    *page("sections/new/"),
    *page("sections/new/", {"title": "Missions"}),
    *page("sections/move/", {"up": "Conduct"}),
    Row(f"{DRAFT}/sections/1/", HIDDEN),
    Row(f"{DRAFT}/sections/1/", HIDDEN_SAVE, {"was": "Conduct", "title": "Manners"}),
    *page("delete/"),
    Row(f"{PUBLISHED}/delete/", EDITORS, {}),
    Row(f"{DRAFT}/delete/", HIDDEN_SAVE, {}),
    *page("preview/"),
    Row(f"{DRAFT}/preview/", HIDDEN, {"venue": "The hill"}),
    Row(f"{DRAFT}/preview/rules/landing/", HIDDEN),
    Row(f"{DRAFT}/preview/changes/", HIDDEN),
    Row(f"{DRAFT}/preview/search/?q=stop", HIDDEN),
    Row(f"{DRAFT}/preview/outline/", HIDDEN),
]
