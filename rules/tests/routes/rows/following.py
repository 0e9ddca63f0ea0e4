from rules.access import OPERATOR, Viewer
from rules.actions.following.choices import watch
from rules.actions.notifying import Kind, tell
from rules.actions.packets.publishing import publish_packet
from rules.models import ErrataEntry, Notice, Subscription, Watch
from rules.publishing.plans import Plan
from rules.tests.routes.table import ANYONE, CLUB_ONLY, SIGNED_IN, Row
from rules.tests.routes.world import IN_SHEET

NOBODY = [404] * 7
ALL_SENT_ON = [302] * 7


def prepare(world):
    """The outsider has a notice and a watch from the days when the private sheet was public."""
    owner, outsider = world.users["owner"], world.users["outsider"]
    entry = ErrataEntry.objects.get(slug="vault-plan")
    tell(OPERATOR, Kind.REVIEW_REQUEST, entry, [owner])
    watch(Viewer.of(owner), entry.sheet)
    told = owner.notices.get(subject_type="errataentry", subject_id=entry.pk)
    left = Notice.objects.create(
        recipient=outsider, kind=told.kind, subject_type=told.subject_type, subject_id=entry.pk
    )
    Watch.objects.create(user=outsider, sheet=entry.sheet)
    watch(Viewer.of(outsider), world.game)
    plan = Plan(game="kites", group="club", title=f"{IN_SHEET} cup", visibility="members")
    return {
        "owners_notice": told.pk,
        "left_notice": left.pk,
        "unsubscribe_token": Subscription.objects.create(user=owner).token,
        "unfed": publish_packet(OPERATOR, plan).packet.code,
    }


ROWS = [
    Row("/inbox/", SIGNED_IN),
    Row("/inbox/", ALL_SENT_ON, {"up_to": "{owners_notice}"}),
    Row("/inbox/{owners_notice}/", [302, 404, 404, 404, 404, 404, 302]),
    Row("/inbox/{left_notice}/", [302, *NOBODY[1:]]),
    Row("/inbox/following/", SIGNED_IN),
    Row("/inbox/following/", ALL_SENT_ON, {"mail": "on"}),
    Row("/unsubscribe/{unsubscribe_token}/", ANYONE),
    Row("/unsubscribe/{unsubscribe_token}/", ANYONE, {"List-Unsubscribe": "One-Click"}),
    Row("/unsubscribe/wrong/", NOBODY, {"List-Unsubscribe": "One-Click"}),
    Row("/games/kites/watch/", ANYONE),
    Row("/games/kites/watch/", ALL_SENT_ON, {"watch": "on"}),
    Row("/games/kites/sheets/house/watch/", ANYONE),
    Row("/games/kites/sheets/vault/watch/", CLUB_ONLY),
    Row("/games/kites/sheets/vault/watch/", [404, 404, 404, 404, 302, 302, 302], {"watch": "on"}),
    Row("/packets/{code}/watch/", ALL_SENT_ON, {"watch": "on"}),
    Row("/packets/{unfed}/watch/", CLUB_ONLY),
    Row("/games/kites/feed.atom", ANYONE),
    Row("/games/kites/sheets/house/feed.atom", ANYONE),
    Row("/games/kites/sheets/vault/feed.atom", NOBODY),
    Row("/packets/{code}/feed.atom", ANYONE),
    Row("/packets/{unfed}/feed.atom", NOBODY),
]
