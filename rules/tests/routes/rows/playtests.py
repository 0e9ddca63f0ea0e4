from rules.access import OPERATOR, PUBLIC, Viewer
from rules.actions.packets.publishing import publish_packet
from rules.actions.playtests.feedback import give_feedback, set_feedback
from rules.actions.playtests.reports import Playtest, report_playtest
from rules.models import ErrataEntry, PacketVersion
from rules.publishing.plans import Plan
from rules.tests.routes.table import ANYONE, CLUB_ONLY, SIGNED_IN, Row
from rules.tests.routes.world import IN_DRAFT, IN_SHEET

PUBLIC_ENTRY = "/games/kites/entries/soft-landings"
DRAFT = "/games/kites/entries/house-unfinished"
REDIRECTS = [302] * 7
CLUB_WRITES = [302, 404, 404, 404, 302, 302, 302]
REPORT = {"verdict": "unclear", "games": "1"}


def prepare(world):
    """The member reports on a public entry, as played in a members' packet, and on a draft."""
    world.game.sheets.filter(slug="house").update(takes_votes=True)
    details = {"title": f"The {IN_SHEET} cup", "sheets": ["house"], "visibility": "members"}
    closed = publish_packet(OPERATOR, Plan(game="kites", group="club", **details))
    opened = PacketVersion.objects.get(packet__code=world.names["code"], number=1)
    set_feedback(OPERATOR, opened.packet, is_open=True)
    give_feedback(PUBLIC, opened, {}, f"More {IN_SHEET}.", sender="phone", address="127.0.0.1")

    def report(slug, playtest):
        entry = ErrataEntry.objects.get(sheet__game=world.game, slug=slug)
        return report_playtest(Viewer.of(world.users["member"]), entry, playtest).pk

    return {
        "playtest": report("soft-landings", Playtest(1, "too-weak", version=closed)),
        "draft_playtest": report("house-unfinished", Playtest(1, "unclear", f"A {IN_DRAFT}!")),
        "played_in_private": closed.packet.code,
    }


ROWS = [
    Row(f"{PUBLIC_ENTRY}/vote/", REDIRECTS, {"vote": "for"}),
    Row(f"{DRAFT}/vote/", CLUB_WRITES, {"vote": "for"}),
    Row(f"{PUBLIC_ENTRY}/packets/", ANYONE),
    Row(f"{DRAFT}/packets/", CLUB_ONLY),
    Row(f"{PUBLIC_ENTRY}/playtests/", ANYONE),
    Row(f"{DRAFT}/playtests/", CLUB_ONLY),
    Row(f"{PUBLIC_ENTRY}/playtests/new/", SIGNED_IN),
    Row(f"{PUBLIC_ENTRY}/playtests/new/", REDIRECTS, REPORT),
    Row(f"{DRAFT}/playtests/new/", CLUB_WRITES, REPORT),
    Row("/playtests/{playtest}/", REDIRECTS),
    Row("/playtests/{draft_playtest}/", [404, 404, 404, 404, 302, 302, 302]),
    Row("/playtests/{playtest}/edit/", [302, 403, 403, 403, 200, 403, 403]),
    Row("/playtests/{draft_playtest}/edit/", [302, 404, 404, 404, 302, 403, 403], REPORT),
    Row("/playtests/{playtest}/delete/", [302, 403, 403, 403, 200, 403, 403]),
    Row("/playtests/{draft_playtest}/delete/", [302, 404, 404, 404, 302, 403, 403], {}),
    Row("/p/{code}/feedback/", ANYONE),
    Row("/p/{code}/feedback/", REDIRECTS, {"remark": "Good day."}),
    Row("/p/{played_in_private}/feedback/", CLUB_ONLY),
    Row("/packets/{code}/feedback/", [302, 403, 403, 403, 200, 200, 200]),
    Row("/packets/{code}/feedback/", [302, 403, 403, 403, 403, 302, 302], {"do": "close"}),
    Row("/packets/{code}/feedback/", [302, 403, 403, 403, 403, 302, 302], {"do": "discard all"}),
    Row("/packets/{played_in_private}/feedback/", [302, 404, 404, 404, 200, 200, 200]),
]
