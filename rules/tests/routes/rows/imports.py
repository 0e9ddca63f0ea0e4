from rules.access import OPERATOR
from rules.actions.imports.drafts import start_import
from rules.importing.sheets import read_sheet, source_of
from rules.tests.routes.table import SIGNED_IN, Row
from rules.tests.routes.world import IN_DRAFT

GAME = "/games/kites"
DRAFT = f"{GAME}/imports/{{sheet_import}}"
HIDDEN = [302, 404, 404, 404, 404, 200, 200]
HIDDEN_SAVE = [302, 404, 404, 404, 404, 302, 302]
PASTED = {"pasted": "Landing (p.3RB): Add a paragraph: Fold the kite."}


def prepare(world):
    text = f"# The {IN_DRAFT} post\n\nLanding (p.3RB): Add a paragraph: Greet the {IN_DRAFT}."
    post = source_of(text.encode(), "post.md")
    draft = start_import(OPERATOR, world.game, world.club, post, read_sheet(text))
    return {"sheet_import": draft.pk}


ROWS = [
    Row("/new/import/", SIGNED_IN),
    Row(f"{GAME}/paste/", SIGNED_IN),
    Row(f"{GAME}/paste/", [302] * 7, PASTED | {"group_name": "Friends"}),
    Row(f"{GAME}/sheets/house/manage/paste/", [302, 403, 403, 403, 403, 200, 200]),
    Row(f"{GAME}/sheets/house/manage/paste/", [302, 403, 403, 403, 403, 302, 302], PASTED),
    Row(f"{GAME}/sheets/vault/manage/paste/", [302, 404, 404, 404, 403, 200, 200]),
    Row(f"{DRAFT}/", HIDDEN),
    Row(f"{DRAFT}/entries/3/", HIDDEN),
    Row(f"{DRAFT}/correct/describe/3/", HIDDEN),
    Row(f"{DRAFT}/correct/describe/3/", HIDDEN_SAVE, {"title": "Hello", "kind": "balance"}),
    Row(f"{DRAFT}/undo/", HIDDEN_SAVE),
    Row(f"{DRAFT}/undo/", HIDDEN_SAVE, {"correction": "none"}),
    Row(f"{DRAFT}/confirm/", HIDDEN),
    Row(f"{DRAFT}/confirm/", HIDDEN_SAVE, {"title": "Pasted rules"}),
    Row(f"{DRAFT}/discard/", HIDDEN),
    Row(f"{DRAFT}/discard/", HIDDEN_SAVE, {}),
]
