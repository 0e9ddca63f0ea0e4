"""A game with one of everything that moves, and a word in each thing that must stay behind."""

from rules.access import OPERATOR
from rules.actions.books.editions import Terms, start_edition
from rules.actions.books.printed_rules import Printing, write_rule
from rules.actions.carrying.deciding import attach_elsewhere, confirm_official, keep_ours
from rules.actions.packets.rulings import Decision, add_ruling
from rules.actions.sheets.copying import copy_entry
from rules.actions.sheets.deleting import delete
from rules.actions.sheets.sheet_editing import set_privacy
from rules.models import Book, ErrataEntry, Group, PictureUse, Rule, Sheet
from rules.tests.builders import add_book, add_sheet
from rules.tests.people import add_actor
from rules.tests.pictures import give_icon
from rules.tests.revising import reword
from rules.tests.routes.world import picture
from rules.tests.transfer.sites import publish
from rules.tests.triage import regatta

SECRETS = {
    "private edition": "quorvex",
    "private sheet": "blinthar",
    "draft": "zamdrel",
    "pending wording": "plimwick",
    "wording from before it was public": "ostrevan",
    "deleted entry": "drovnik",
    "waiting edition": "wyndlor",
    "members' version": "mervask",
    "unlisted packet": "ulmquist",
    "packet's draft": "pravdel",
    "person": "hollyanna",
}
FIRST = f"{regatta.FIRST}\n### Ribbons\n\nMind the {{gust}}. See Flying.\n\n{picture('green')}\n"
SECOND = f"{regatta.SECOND}\n### Ribbons\n\nMind the {{gust}}. See Flying.\n"
ERRATA = "### Entry: Two dice\n\nFlying (p.2RB): Change “a die” to “two dice”.\n"
CLUB = f"""{regatta.SHEET}
## Section: Extras

### Entry: Tails

Status: playtesting

Tails: New rule after Flying (p.2RB):

A tail steadies a kite. {picture("red")}

Q: How long?
A: Two squares.

### Entry: Calm storms

Storms (p.5XP): Replace the second paragraph with: Storms pull nothing.

### Entry: Needy

Requires: The drovnik

Scoring (p.6RB): Add a paragraph: Ties share.

### Entry: The drovnik

The drovnik: New rule: A drovnik. {picture("grey")}

### Mod: Night flying

#### Entry: Lamps

Excludes: Tails

Lamps: New rule: Kites carry lamps.

## Section: About the zamdrel

### Entry: The zamdrel

Status: draft

The zamdrel (p.1ZAMDREL): Replace with: Every zamdrel scores. {picture("blue")}
"""
PRIVATE_BOOK = f"## Storms (p. 5)\n\nOne quorvex.\n\nTwo.\n\n## The quorvex\n\n{picture('black')}"
PRIVATE_SHEET = f"### Entry: A blinthar\n\nBlinthar: New rule: Feed it. {picture('pink')}"
REVEALED = "### Entry: Finals\n\nFinals: New rule: Two kites meet."


def entry(slug):
    return ErrataEntry.objects.select_related("sheet__game").get(slug=slug)


def build():
    """The game `kites`. Its packet's v2 was for members, and its v4 adds a ruling.

    Returns that packet's code. The public pictures are the green, the red and the icon.
    """
    organiser = add_actor("hollyanna", group="hill", role="owner")
    first = add_book(FIRST, "kites", group="press", edition="1", title="Rulebook").edition
    game = first.book.game
    give_icon(game)
    add_book(PRIVATE_BOOK, "kites", "XP", group="hill", private=True)
    add_sheet(ERRATA, "kites", "errata", group="press", official=True, source="https://example.org")
    add_sheet(CLUB, "kites", group="hill")
    add_sheet(PRIVATE_SHEET, "kites", "blinthar", group="hill", private=True)
    add_sheet(REVEALED, "kites", "finals", group="hill", private=True)
    _edit_entries()
    packet = _publish(organiser)
    _add_editions(game)
    publish("kites", "hill", title="The ulmquist cup", visibility="unlisted")
    packet.plan |= {"venue": "The pravdel hall"}
    packet.save()
    return packet.code


def _edit_entries():
    delete(OPERATOR, entry("the-drovnik"))
    reword(entry("faster-kites"), text="six")
    reword(entry("faster-kites"), text="plimwick", pending=True)
    hidden = PictureUse.objects.get(edition__private_to__isnull=False).picture
    reword(entry("lamps"), rationale=f"Pasted: ![a]({hidden.get_absolute_url()})")
    PictureUse.objects.filter(picture=hidden, revision__isnull=False).delete()
    copy_entry(OPERATOR, entry("soft-landings"), Group.objects.create(slug="beach", name="Beach"))
    late = "### Entry: Late\n\nSlug: late\n\n%s: New rule: Come %s."
    add_sheet(late % ("Ostrevan", "ostrevan"), "kites", "late-rules", group="hill", private=True)
    add_sheet(late % ("Lateness", "early"), "kites", "late-rules", group="hill")
    set_privacy(OPERATOR, Sheet.objects.get(slug="late-rules"), private=False)


def _publish(organiser):
    details = {"sheets": ["club", "finals"], "reveal": ["finals"], "on": ["night-flying"]}
    details |= {"scoring": {"win": 3, "draw": 1.5, "loss": 0}, "labels": {"night-flying": "Game 3"}}
    packet = publish("kites", "hill", **details).packet
    publish("kites", "hill", packet.code, title="For mervask", visibility="members")
    publish("kites", "hill", packet.code, venue="The hill", **details)
    add_ruling(organiser, packet, Decision("token", "Kites may hover.", "flying"))
    packet.refresh_from_db()
    return packet


def _add_editions(game):
    second = add_book(SECOND, "kites", group="press", edition="2").edition
    keep_ours(OPERATOR, entry("free-climbing"), second)
    confirm_official(OPERATOR, entry("worse-tangles"), second)
    lanterns = entry("cheap-lanterns")
    market = Rule.objects.get(slug="market")
    attach_elsewhere(OPERATOR, lanterns, second, lanterns.live_revision.changes.get().pk, market.pk)
    waiting = f"{SECOND}\n## The wyndlor\n\nIt waits."
    add_book(waiting, "kites", group="press", edition="3", for_review=True)
    typed = Terms(None, licence="By permission", label="typed")
    cards = start_edition(OPERATOR, Book.objects.create(game=game, code="CD"), typed)
    write_rule(OPERATOR, cards, Printing("Gusts", "Draw a card."))
    game.rules.create(slug="old-market", merged_into=market)
