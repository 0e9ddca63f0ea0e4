from datetime import timedelta

from rules.access import OPERATOR
from rules.actions.people.invitations import invite
from rules.models import Group
from rules.tests.people import add_user
from rules.tests.routes.table import ANYONE, SIGNED_IN, Row

REDIRECTED = [302] * 7
UNKNOWN = [404] * 7
VISITORS = [200, 302, 302, 302, 302, 302, 302]
OWNER = [302, 403, 403, 403, 403, 403, 200]
OWNER_SAVES = [302, 403, 403, 403, 403, 403, 302]
ADMINISTRATOR = [302, 403, 403, 200, 403, 403, 403]
ADMINISTRATOR_SAVES = [302, 403, 403, 302, 403, 403, 403]


def prepare(world):
    Group.objects.create(slug="nobodys", name="Nobody's")
    invitation = invite(OPERATOR, world.club, "member", timedelta(days=1))
    newcomer = add_user("newcomer", group="club", role="member")
    return {
        "invitation": invitation.pk,
        "invitation_token": invitation.token,
        "person": newcomer.pk,
        "membership": newcomer.memberships.get().pk,
    }


ROWS = [
    Row("/accounts/signup/", VISITORS),
    Row("/accounts/signup/", REDIRECTED, {"username": "new", "password1": "kites on a string"}),
    Row("/accounts/login/", VISITORS),
    Row("/accounts/login/", VISITORS, {"login": "owner", "password": "wrong"}),
    Row("/accounts/logout/", SIGNED_IN),
    Row("/accounts/logout/", REDIRECTED, {}),
    Row("/accounts/inactive/", ANYONE),
    Row("/accounts/email/", SIGNED_IN),
    Row("/accounts/email/", SIGNED_IN, {"name": "renamed", "password": "wrong"}),
    Row("/accounts/confirm-email/wrong/", ANYONE),
    Row("/accounts/confirm-email/wrong/", UNKNOWN, {}),
    # These people have no password yet, so they are sent to set one.
    Row("/accounts/password/change/", REDIRECTED),
    Row("/accounts/password/change/", REDIRECTED, {}),
    Row("/accounts/password/set/", SIGNED_IN),
    Row("/accounts/password/set/", SIGNED_IN, {}),
    Row("/accounts/password/reset/", ANYONE),
    Row("/accounts/password/reset/", ANYONE, {"email": "owner@example.org"}),
    Row("/accounts/password/reset/done/", ANYONE),
    Row("/accounts/password/reset/key/1-wrong/", ANYONE),
    Row("/accounts/password/reset/key/1-wrong/", ANYONE, {}),
    Row("/accounts/password/reset/key/done/", ANYONE),
    Row("/setup/wrong/", UNKNOWN),
    Row("/setup/wrong/", UNKNOWN, {}),
    Row("/you/", SIGNED_IN),
    Row("/you/data/", SIGNED_IN),
    Row("/you/delete/", SIGNED_IN),
    Row("/you/delete/", SIGNED_IN, {"password": "wrong"}),
    Row("/new/group/", SIGNED_IN),
    Row("/new/group/", REDIRECTED, {"name": "Gliders"}),
    Row("/groups/club/", ANYONE),
    Row("/groups/club/edit/", OWNER),
    Row("/groups/club/edit/", OWNER_SAVES, {"name": "Gliders"}),
    Row("/groups/club/leave/", [302, 403, 403, 403, 200, 200, 200]),
    Row("/groups/club/leave/", [302, 403, 403, 403, 302, 302, 200], {}),
    Row("/groups/club/members/{membership}/", OWNER),
    Row("/groups/club/members/{membership}/", OWNER_SAVES, {"role": "editor"}),
    Row("/groups/club/members/{membership}/remove/", OWNER),
    Row("/groups/club/members/{membership}/remove/", OWNER_SAVES, {}),
    Row("/groups/elsewhere/members/{membership}/remove/", [302, 404, 403, 403, 403, 403, 403], {}),
    Row("/groups/club/invite/", OWNER),
    Row("/groups/club/invite/", OWNER_SAVES, {"role": "editor", "days": "7"}),
    Row("/groups/club/invite/{invitation}/cancel/", [302] + [405] * 6),
    Row("/groups/club/invite/{invitation}/cancel/", OWNER_SAVES, {}),
    Row("/groups/nobodys/owner/", ADMINISTRATOR),
    Row("/groups/nobodys/owner/", ADMINISTRATOR_SAVES, {"person": "newcomer"}),
    Row("/join/{invitation_token}/", ANYONE),
    Row("/join/{invitation_token}/", VISITORS, {}),
    Row("/site/people/", ADMINISTRATOR),
    Row("/site/people/{person}/", ADMINISTRATOR),
    Row("/site/people/{person}/", ADMINISTRATOR, {}),
    Row("/site/people/{person}/appoint/", ADMINISTRATOR),
    Row("/site/people/{person}/appoint/", ADMINISTRATOR_SAVES, {}),
    Row("/site/people/{person}/dismiss/", ADMINISTRATOR),
    Row("/site/people/{person}/dismiss/", ADMINISTRATOR_SAVES, {}),
    Row("/site/games/", ADMINISTRATOR),
    Row("/site/games/kites/", ADMINISTRATOR),
    Row("/site/games/kites/", ADMINISTRATOR_SAVES, {"group": "elsewhere"}),
]
