"""An invented site with a row in every table: the routes' world, and what that leaves out."""

import base64

from allauth.account.models import EmailAddress, EmailConfirmation
from django.contrib.auth import models as auth
from django.contrib.sessions.backends.db import SessionStore
from django.core.cache import cache

from rules.access import OPERATOR, PUBLIC, Viewer
from rules.actions.books.book_uploads import store_upload
from rules.actions.discussion.comments import edit_comment, reply
from rules.actions.matching.correcting import confirm
from rules.actions.packets.publishing import publish_packet
from rules.actions.packets.rulings import Decision, add_ruling
from rules.actions.playtests.feedback import give_feedback, set_feedback
from rules.actions.playtests.votes import cast_vote
from rules.actions.sheets.copying import copy_entry
from rules.actions.takedowns.deciding import take_down
from rules.importing.drafts import DraftBook, DraftRule
from rules.importing.pictures import encode_icon
from rules.models import ErrataEntry, Review, SetupLink, SiteFlag, SiteSecret
from rules.publishing.files import stored_file
from rules.publishing.plans import Plan
from rules.tests.builders import add_book, add_sheet
from rules.tests.discussion.talking import on_rule
from rules.tests.routes.table import MODULES
from rules.tests.routes.world import build, picture

PASSWORD = "a string of kites"

FIRST_EDITION = f"""
# Rowing

Row two lengths. Then feather the oars.

{picture("teal")}

## Catching a crab

Lose a stroke.

# Racing

The first boat past the café wins. 先着順。

| Place | Points |
| --- | --- |
| First | 3 |
| Second | 1 |
"""
SECOND_EDITION = FIRST_EDITION.replace("Lose a stroke.", "Lose a stroke and drift.").replace(
    "# Racing", "# Steering\n\nThe cox turns the boat.\n\n# Racing"
)
ERRATA = "### Entry: Longer strokes\n\nRowing (RB): Change “two” to “three”."
HOUSE = """
### Entry: Dead heats

Racing (RB): Add a paragraph: Level boats share the points.

Q: Even three boats?
A: Yes.

### Entry: Tides

Tides: New rule: The tide carries every boat a length.

### Entry: Spring tides

Requires: Tides

Spring tides: New rule: At full moon it carries them two.
"""
COPIED = "### Entry: Motors\n\nMotors: New rule: A motor adds nine lengths."


def tell():
    """Returns the names that `visits_with` fills its addresses with."""
    world = build()
    for module in MODULES:
        world.names |= getattr(module, "prepare", lambda world: None)(world) or {}
    member, editor = (Viewer.of(world.users[role]) for role in ("member", "editor"))
    names = world.names | _regatta(member, editor)
    _accounts(member.user)
    _leftovers(member, world.game)
    return names


def _regatta(member, editor):
    add_book(FIRST_EDITION, "skiffs", group="press", edition="first")
    add_sheet(
        ERRATA, "skiffs", "errata", group="press", official=True, source="https://example.org"
    )
    house = add_sheet(HOUSE, "skiffs", "house", group="club").sheet
    copied = add_sheet(COPIED, "skiffs", "copied", group="club").sheet
    event = {"game": "skiffs", "group": "club", "visibility": "public"}
    plan = Plan(**event, title="Regatta", sheets=["house", "copied"])
    packet = publish_packet(OPERATOR, plan).packet
    add_ruling(editor, packet, Decision("first", "Bailing takes a stroke."))
    second = add_book(SECOND_EDITION, "skiffs", group="press", edition="second").edition
    confirm(OPERATOR, second, [("rowing", "rowing")])
    details = {
        "sheets": ["house"],
        "date": "2027-09-04",
        "scoring": {"win": 3, "draw": 1, "loss": 0},
    }
    plan = Plan(**event, title="Autumn regatta", **details)
    version = publish_packet(OPERATOR, plan, code=packet.code)
    stored_file(version, "notice.bin", lambda: bytes(range(256)))

    copy_entry(OPERATOR, copied.entries.get(), house)
    take_down(OPERATOR, copied, "Copied from a motorboat game.", with_copies=True)

    entry = ErrataEntry.objects.get(slug="dead-heats")
    thread = on_rule(member, "racing", "What of a tie?", game="skiffs", is_question=True)
    edit_comment(editor, reply(editor, thread, "Toss a coin."), "See the club’s dead heats.")
    thread.answers.add(entry)
    house.takes_votes = True
    house.save()
    cast_vote(member, ErrataEntry.objects.get(pk=entry.pk), is_for=True)
    Review.objects.create(
        revision=entry.live_revision,
        reviewer=editor.user,
        group=house.group,
        verdict="approve",
        is_private=False,
    )
    set_feedback(editor, packet, is_open=True)
    version.packet.refresh_from_db()
    give_feedback(PUBLIC, version, {entry.pk: "keep"}, "Fair.", sender="oar", address="127.0.0.1")
    return {"regatta": packet.code, "tie": thread.get_absolute_url()}


def _accounts(user):
    user.set_password(PASSWORD)
    user.save()
    address = EmailAddress.objects.create(user=user, email=user.email, primary=True, verified=True)
    EmailConfirmation.create(address)
    # The site uses neither Django's groups nor its permissions, but their tables are there.
    permission = auth.Permission.objects.get(codename="view_game")
    user.user_permissions.add(permission)
    user.groups.create(name="Rowers").permissions.add(permission)
    session = SessionStore()
    session["seen"] = True
    session.save()


def _leftovers(member, game):
    image = encode_icon(base64.b64decode(picture("navy").partition(",")[2][:-1]), "navy.png")
    draft = DraftBook((DraftRule("Reels", "Wind the line."),), "Reels", pictures=(image,))
    store_upload(member, game, draft, "reels.md")
    SiteFlag.objects.create(name="story-told")
    SiteSecret.objects.create(name="story", value="Not a secret.")
    SetupLink.objects.create(pk=1)
    cache.set("story", ["told"], None)
