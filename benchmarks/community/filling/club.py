"""What both sites have besides the book and its changes: a member, a packet and a discussion."""

import json
from typing import Any

from django.test import Client

from benchmarks.changes import GAME, HOUSE_SHEET
from rules.access import OPERATOR, Viewer
from rules.actions.discussion.comments import reply
from rules.actions.discussion.threads import start_thread
from rules.actions.packets.publishing import publish_packet
from rules.models import ErrataEntry, Game, Group, Packet, PrintedRule, Thread, User
from rules.models.people import Role
from rules.publishing.plans import read_plan
from rules.queries.discussion.subjects import entry_subject

CLUB = "club"
MEMBER = "member"
_DISCUSSED = 10
_THREADS_EACH = 3


def fill() -> dict[str, Any]:
    club = Group.objects.get(slug=CLUB)
    member, guest = (User.objects.create_user(name) for name in (MEMBER, "guest"))
    club.memberships.create(user=member, role=Role.OWNER)
    entries = ErrataEntry.objects.filter(sheet__game__slug=GAME).order_by("pk")
    house = entries.filter(sheet__slug=HOUSE_SHEET)
    for entry in house[:_DISCUSSED]:
        _discuss(entry, Viewer.of(guest), Viewer.of(member))
    browser = Client()
    browser.force_login(member)
    return {
        "cookie": browser.cookies.output(attrs=[], header="").strip(),
        "packet": publish(Game.objects.get(slug=GAME), club, HOUSE_SHEET).code,
        "rules": list(PrintedRule.objects.order_by("pk").values_list("rule__slug", flat=True)),
        "switches": list(entries.values_list("slug", flat=True)),
        "discussed": list(house.values_list("slug", flat=True)[:_DISCUSSED]),
        "threads": list(Thread.objects.values_list("token", flat=True)),
    }


def publish(game: Game, group: Group, sheet: str) -> Packet:
    event = {
        "game": game.slug,
        "group": group.slug,
        "title": f"{group.name} Cup",
        "date": "2031-03-08",
        "sheets": [sheet],
        "confirm_clashes": True,
        "visibility": "public",
    }
    return publish_packet(OPERATOR, read_plan(json.dumps(event))).packet


def _discuss(entry: ErrataEntry, guest: Viewer, member: Viewer) -> None:
    """The first is a question that the club hasn't answered, so its queue isn't empty."""
    subject = entry_subject(entry)
    start_thread(guest, subject, "Does this apply out of turn?", is_question=True)
    for number in range(1, _THREADS_EACH):
        thread = start_thread(guest, subject, f"We tried this in {number + 1} games.")
        reply(member, thread, "How did it go?")
        reply(guest, thread, "Turns were quicker, and nobody missed the old rule.")
