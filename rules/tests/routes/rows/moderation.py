from rules.access import Viewer
from rules.actions.moderation.content import set_hidden, set_locked
from rules.actions.moderation.people import block, suspend
from rules.actions.moderation.reports import send_report
from rules.models import Edition, ErrataEntry, Rule, Sheet
from rules.models.moderation import Ground
from rules.queries.moderation.subjects import link_key
from rules.tests.moderation.things import CLAIM, add_comment
from rules.tests.people import add_user
from rules.tests.routes.table import ANYONE, CLUB_ONLY, Row
from rules.tests.routes.world import IN_SHEET

WHY, SPAM = {"reason": "Off topic."}, {"ground": "spam"}
CLUB = "/groups/club/moderation/"
MODERATORS = [302, 403, 403, 200, 403, 200, 200]
MODERATORS_ACT = [302, 403, 403, 302, 403, 302, 302]
ADMINISTRATOR = [302, 403, 403, 200, 403, 403, 403]
ADMINISTRATOR_ACTS = [302, 403, 403, 302, 403, 403, 403]
PRIVATE_ACT = [302, 404, 404, 404, 403, 302, 302]


def prepare(world):
    member, editor, administrator = (
        Viewer.of(world.users[role]) for role in ("member", "editor", "administrator")
    )
    house, vault = (Sheet.objects.get(slug=slug) for slug in ("house", "vault"))
    heckler, barred = add_user("heckler"), add_user("barred")
    public = add_comment(house, heckler, "Boo.")
    private = add_comment(vault, member.user, f"A bad {IN_SHEET}.")
    set_hidden(editor, private, f"Rude about the {IN_SHEET}.", on=True)
    set_locked(editor, private.thread, f"Enough of the {IN_SHEET}.", on=True)
    block(editor, world.club, barred, "Spam.")
    suspend(administrator, barred, "Spam.")
    return {
        "heckle": link_key(public),
        "heckled": link_key(public.thread),
        "hidden_heckle": link_key(private),
        "locked_heckled": link_key(private.thread),
        "heckler": heckler.pk,
        "barred": barred.pk,
        "vault_id": vault.pk,
        "draft_id": ErrataEntry.objects.get(slug="house-unfinished").pk,
        "private_rule_id": Rule.objects.get(slug=world.names["private_rule"]).pk,
        "private_edition_id": Edition.objects.get(book__code="XP", private_to=world.club).pk,
        "club_report": send_report(member, vault, Ground.OTHER, f"That {IN_SHEET}!").pk,
        "site_report": send_report(member, world.club, Ground.SPAM, "").pk,
    }


ROWS = [
    *(
        Row(f"/report/{thing}/", ANYONE)
        for thing in ("comment/{heckle}", "person/{heckler}", "packet/{code}", "group/club")
    ),
    *(
        Row(f"/report/{thing}/", CLUB_ONLY)
        for thing in (
            *("comment/{hidden_heckle}", "sheet/{vault_id}", "entry/{draft_id}"),
            *("rule/{private_rule_id}", "book/{private_edition_id}", "picture/{private_picture}"),
            *("sheet/{vault_id}/copyright", "sheet/{vault_id}/sent"),
        )
    ),
    Row("/report/comment/{heckle}/", [302] * 7, SPAM),
    Row("/report/sheet/{vault_id}/", [302, 404, 404, 404, 302, 302, 302], SPAM),
    Row("/report/picture/{public_picture}/copyright/", [302] * 7, CLAIM),
    Row("/report/sheet/{vault_id}/copyright/", [404, 404, 404, 404, 302, 302, 302], CLAIM),
    Row("/reports/{club_report}/", [302, 404, 404, 200, 404, 200, 200]),
    Row(
        "/reports/{club_report}/",
        [302, 404, 404, 302, 404, 302, 302],
        WHY | {"outcome": "resolved"},
    ),
    Row("/reports/{site_report}/", [302, 404, 404, 200, 404, 404, 404]),
    Row("/moderate/comment/{heckle}/hide/", MODERATORS),
    Row("/moderate/comment/{heckle}/hide/", MODERATORS_ACT, WHY),
    Row("/moderate/comment/{hidden_heckle}/show/", PRIVATE_ACT, WHY),
    Row("/moderate/thread/{heckled}/lock/", MODERATORS_ACT, WHY),
    Row("/moderate/thread/{locked_heckled}/unlock/", PRIVATE_ACT, WHY),
    Row(CLUB, MODERATORS),
    Row(CLUB + "log/", MODERATORS),
    Row(CLUB + "block/{heckler}/", MODERATORS_ACT, WHY),
    Row(CLUB + "unblock/{barred}/", MODERATORS_ACT, WHY),
    Row("/site/moderation/", ADMINISTRATOR),
    Row("/site/moderation/log/", ADMINISTRATOR),
    Row("/site/people/{heckler}/suspend/", ADMINISTRATOR_ACTS, WHY),
    Row("/site/people/{barred}/reinstate/", ADMINISTRATOR_ACTS, WHY),
]
