from rules.access import OPERATOR
from rules.actions.sheets.deleting import delete
from rules.tests.builders import add_sheet
from rules.tests.routes.table import SIGNED_IN, Row
from rules.tests.routes.world import IN_SHEET

GAME = "/games/kites"
HOUSE, VAULT = f"{GAME}/sheets/house/manage", f"{GAME}/sheets/vault/manage"
EDITORS = [302, 403, 403, 403, 403, 200, 200]
EDITORS_SAVE = [302, 403, 403, 403, 403, 302, 302]
HIDDEN = [302, 404, 404, 404, 403, 200, 200]
HIDDEN_SAVE = [302, 404, 404, 404, 403, 302, 302]
TITLED = {"title": "Another title"}


def prepare(world):
    entered = "---\nentered: yes\n---\nLanding (p.3RB): Add a paragraph: Fold the kite."
    add_sheet(entered, "kites", "typed-in", group="club")
    binned = f"---\ntitle: A binned {IN_SHEET}\n---\nLanding (p.3RB): Add a paragraph: {IN_SHEET}."
    delete(OPERATOR, add_sheet(binned, "kites", "binned", group="club").sheet)
    return {}


def page(path, data=None, private_path=None):
    """The rows of a page that manages a public sheet, and of the same for a private one."""
    yield Row(f"{HOUSE}/{path}", EDITORS)
    yield Row(f"{VAULT}/{private_path or path}", HIDDEN)
    if data is not None:
        yield Row(f"{HOUSE}/{path}", EDITORS_SAVE, data)
        yield Row(f"{VAULT}/{private_path or path}", HIDDEN_SAVE, data)


ROWS = [
    Row(f"{GAME}/new-sheet/", SIGNED_IN),
    Row(f"{GAME}/new-sheet/", [302] * 7, TITLED | {"group_name": "Friends"}),
    *page("", {"down": "soft-landings"}),
    *page("details/", TITLED),
    *page("public/", {}),
    *page("private/", {}),
    *page("download/"),
    *page("preview/"),
    *page("preview/?view=changes"),
    *page("new-section/", TITLED),
    *page("sections/club-basics/", TITLED, "sections/vault-plans/"),
    *page("new-mod/", TITLED),
    *page("move/soft-landings/", {"to": ":"}, "move/vault-plan/"),
    Row(f"{HOUSE}/mods/night-flying/", EDITORS),
    Row(f"{HOUSE}/mods/night-flying/", EDITORS_SAVE, TITLED),
    Row(f"{HOUSE}/delete/", EDITORS_SAVE),
    Row(f"{HOUSE}/delete/", EDITORS_SAVE, {}),
    Row(f"{VAULT}/delete/", HIDDEN_SAVE, {}),
    Row(f"{HOUSE}/delete/soft-landings/", EDITORS_SAVE, {}),
    Row(f"{VAULT}/delete/vault-plan/", HIDDEN_SAVE, {}),
    Row(f"{GAME}/sheets/binned/", [404] * 7),
    Row(f"{GAME}/deleted/", SIGNED_IN),
    Row(f"{GAME}/deleted/", [302, 200, 200, 200, 200, 302, 302], {"restore": "binned"}),
    Row(f"{GAME}/sheets/typed-in/manage/adopt/", [302, 403, 200, 403, 403, 403, 403]),
    Row(
        f"{GAME}/sheets/typed-in/manage/adopt/",
        [302, 403, 302, 403, 403, 403, 403],
        {"source": "https://example.org/errata"},
    ),
    Row(f"{VAULT}/adopt/", [302, 404, 404, 404, 403, 403, 403]),
    Row(f"{GAME}/entries/soft-landings/settings/", EDITORS),
    Row(f"{GAME}/entries/soft-landings/settings/", EDITORS_SAVE, {"status": "proposed"}),
    Row(f"{GAME}/entries/house-unfinished/settings/", HIDDEN),
    Row(f"{GAME}/entries/house-unfinished/settings/", HIDDEN_SAVE, {"status": "accepted"}),
]
