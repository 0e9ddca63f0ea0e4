from rules.tests.routes.table import SIGNED_IN, Row

GAME = "/games/kites/"
CHANGE = f"{GAME}rules/flying/change/"
EDITORS = [302, 403, 403, 403, 403, 200, 200]
HIDDEN = [302, 404, 404, 404, 403, 200, 200]
MEMBERS = [302, 404, 404, 404, 200, 200, 200]

TEXT = {"r0-mode": "text", "r0-rule": "flying", "r0-text": "Move two squares. Then stop."}
NOTE = {"r0-mode": "note", "r0-rule": "flying", "r0-text": "Gently."}
SHORT = {"r0-mode": "short", "r0-action": "replace", "r0-part": "paragraph", "r0-index": "1"}
STORMS = SHORT | {"r0-title": "Storms", "r0-book": "XP", "r0-text": "Calm."}
PREVIEW = {"preview": "", "group_name": "Newcomers"}
EDIT = NOTE | {"opened": "1", "seen": "1"}

ROWS = [
    *(Row(f"{CHANGE}?do={task}", SIGNED_IN) for task in ("", "note", "question", "new", "delete")),
    Row(f"{CHANGE}?sheets=house,vault&on=house-unfinished", SIGNED_IN),
    Row(f"{CHANGE}?sheet=house", EDITORS),
    Row(f"{CHANGE}?sheet=vault", HIDDEN),
    Row(f"{GAME}rules/storms/change/?sheets=house", SIGNED_IN),
    Row(GAME + "rules/{private_rule}/change/", MEMBERS),
    Row(f"{CHANGE}?sheets=house,vault", SIGNED_IN, TEXT | PREVIEW),
    Row(CHANGE, SIGNED_IN, TEXT | PREVIEW | {"r0-rule": "{private_rule}"}),
    Row(CHANGE, SIGNED_IN, {"add": "text", "another": "Storms"}),
    Row(CHANGE, [302, 200, 200, 200, 200, 302, 302], NOTE | {"sheet": "house"}),
    Row(CHANGE, [302, 200, 302, 200, 200, 200, 200], NOTE | {"sheet": "errata"}),
    Row(f"{GAME}write/", SIGNED_IN),
    Row(f"{GAME}write/?q=storm&sheets=house,vault", SIGNED_IN),
    Row(f"{GAME}write/?do=text", SIGNED_IN),
    Row(f"{GAME}write/?sheet=vault", HIDDEN),
    Row(f"{GAME}write/", SIGNED_IN, STORMS | PREVIEW),
    Row(f"{GAME}write/", [302] * 7, NOTE | {"group_name": "Newcomers"}),
    Row(f"{GAME}rule-names/?q=the&sheets=house,vault", SIGNED_IN),
    Row(f"{GAME}entries/calm-storms/edit/", EDITORS),
    Row(f"{GAME}entries/house-unfinished/edit/", HIDDEN),
    Row(f"{GAME}entries/vault-plan/edit/", HIDDEN),
    Row(f"{GAME}entries/slower-flying/edit/", [302, 403, 200, 403, 403, 403, 403]),
    Row(f"{GAME}entries/calm-storms/edit/", EDITORS, EDIT | PREVIEW),
    Row(f"{GAME}entries/still-air/edit/", [302, 403, 403, 403, 403, 302, 302], EDIT),
    Row(f"{GAME}entries/vault-plan/edit/", [302, 404, 404, 404, 403, 302, 302], EDIT),
]
