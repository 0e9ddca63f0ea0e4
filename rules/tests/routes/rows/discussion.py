from rules.access import Viewer
from rules.actions.discussion.threads import Pointer
from rules.tests.discussion.talking import on_rule
from rules.tests.routes.table import ANYONE, CLUB_ONLY, SIGNED_IN, Row
from rules.tests.routes.world import IN_EDITION, IN_SHEET

GAME = "/games/kites/"
SAID = {"text": "Is that so?"}
CLUB_WRITES = [302, 404, 404, 404, 302, 302, 302]
AUTHOR_READS = [302, 403, 403, 403, 200, 403, 403]
AUTHOR_WRITES = [302, 403, 403, 403, 302, 403, 403]


def prepare(world):
    member = Viewer.of(world.users["member"])
    public = on_rule(member, "flying", "How far?", game="kites", is_question=True)
    # It is on a public rule, and its quote is all that is private.
    private = on_rule(
        member, "flying", "Why?", Pointer(words=IN_SHEET), game="kites", ruleset="sheets=vault"
    )
    on_rule(member, "storms--club", f"Which {IN_EDITION}?", Pointer(0, IN_EDITION), game="kites")
    return {
        "thread": public.get_absolute_url(),
        "comment": public.comments.get().get_absolute_url(),
        "private_thread": private.get_absolute_url(),
        "private_comment": private.comments.get().get_absolute_url(),
    }


PUBLIC = [GAME, GAME + "rules/flying/", GAME + "entries/soft-landings/", GAME + "sheets/house/"]
PRIVATE = [GAME + "entries/house-unfinished/", GAME + "sheets/vault/"]
ROWS = [
    *(
        row
        for root in [*PUBLIC, "/p/{code}/"]
        for row in (
            Row(root + "discussion/", ANYONE),
            Row(root + "discussion/new/", [302] * 7, SAID),
        )
    ),
    Row(GAME + "rules/flying/discussion/new/", SIGNED_IN),
    *(Row(root + "discussion/", CLUB_ONLY) for root in PRIVATE),
    *(Row(root + "discussion/new/", CLUB_WRITES, SAID) for root in PRIVATE),
    Row(GAME + "rules/{private_rule}/discussion/", CLUB_ONLY),
    Row("{thread}", ANYONE),
    Row("{thread}", [302] * 7, SAID),
    Row("{private_thread}", CLUB_ONLY),
    Row("{private_thread}", CLUB_WRITES, SAID),
    Row("{thread}resolve/", [302, 403, 302, 302, 302, 403, 403], {"do": "resolve"}),
    Row("{private_thread}resolve/", CLUB_WRITES, {"do": "resolve"}),
    Row("{thread}answer/", [302, 200, 200, 200, 403, 200, 200]),
    Row("{private_thread}answer/", [302, 404, 404, 404, 403, 403, 403]),
    Row("{comment}", [302] * 7),
    Row("{private_comment}", [404, 404, 404, 404, 302, 302, 302]),
    Row("{private_comment}history/", CLUB_ONLY),
    Row("{comment}edit/", AUTHOR_READS),
    Row("{private_comment}edit/", [302, 404, 404, 404, 302, 403, 403], SAID),
    Row("{comment}delete/", AUTHOR_READS),
    Row("{comment}delete/", AUTHOR_WRITES, {}),
]
