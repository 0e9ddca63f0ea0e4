"""One side of a comparison, and the name that a link gives it.

A name is `official`, a ruleset's query string, `p/<code>` or `p/<code>/v<N>`. People may also type
a packet's code, or paste a link to any page of a packet or of the game.
"""

import re
from dataclasses import dataclass
from urllib.parse import unquote

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.access import Viewer
from rules.errors import InputError
from rules.models import Game
from rules.publishing.codes import code_in
from rules.publishing.frozen import FrozenReading
from rules.publishing.versions import find_version
from rules.queries.choices import Choices
from rules.queries.games import obeying
from rules.queries.in_force import LiveReading
from rules.queries.reading import Reading
from rules.queries.values import SheetInfo
from rules.text.rulesets import PARAMETERS, Ruleset

OFFICIAL = "official"
_GAME_PAGE = re.compile(r"(?:^|/)games/([^/?#\s]+)(?:/(sheets|entries)/([^/?#\s]+))?")
_QUERY = re.compile(rf"(?:^|[?&])((?:{'|'.join(PARAMETERS)})=[^#\s]*)")
_VERSION = re.compile(r"(?:^|/)p/[^/]+/v([0-9]{1,9})\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Side:
    """Its pages are under `root`, with `query`. `notices` say what it was asked for and lacks."""

    name: str
    title: str
    reading: Reading
    root: str
    query: str = ""
    sheets: tuple[SheetInfo, ...] = ()
    notices: tuple[str, ...] = ()


def bare_code(typed: str) -> str:
    """Empty unless a packet's code was typed on its own, and not in a link or a side's name."""
    is_more = typed == OFFICIAL or "/" in typed or _QUERY.search(typed)
    return "" if is_more else code_in(typed)


def open_side(viewer: Viewer, game: Game, typed: str) -> Side:
    """Only what the viewer may see. A hidden packet or sheet is treated as an unknown one."""
    page, query = _GAME_PAGE.search(typed), _QUERY.search(typed)
    if page and unquote(page[1]) != game.slug:
        raise InputError(_("That link is to another game. Both sides must be of %s.") % game.title)
    if not (page or query or typed == OFFICIAL):
        return _packet_side(viewer, game, typed)
    ruleset = Ruleset.from_query(query[1] if query else "")
    choices = Choices(viewer, game, ruleset)
    if page and page[2] == "sheets":
        choices = choices.with_sheet(unquote(page[3]))
    elif page and page[2] == "entries":
        choices = obeying(choices, f"on:{unquote(page[3])}")
    return ruleset_side(choices)


def ruleset_side(choices: Choices) -> Side:
    reading = LiveReading(choices)
    return Side(
        name=choices.ruleset.query or OFFICIAL,
        title=_title(choices),
        reading=reading,
        root=choices.game.get_absolute_url(),
        query=choices.ruleset.query,
        sheets=tuple(sheet.info for sheet in choices.sheets),
        notices=(*choices.notices(), *reading.takedown_notices),
    )


def _title(choices: Choices) -> str:
    ruleset = choices.ruleset
    sheets = [sheet.info.title for sheet in choices.sheets if not sheet.info.is_official]
    details = [f"{code} {name}" for code, name in ruleset.editions]
    if count := len(ruleset.on) + len(ruleset.off):
        details.append(ngettext("%d switch", "%d switches", count) % count)
    title = " + ".join(sheets) or _("Official rules")
    return f"{title} ({', '.join(details)})" if details else title


def _packet_side(viewer: Viewer, game: Game, typed: str) -> Side:
    code, pinned = code_in(typed), _VERSION.search(typed)
    numbers = [int(pinned[1])] if pinned else []
    version = find_version(viewer, code, *numbers) if code else None
    if version is None:
        raise InputError(
            _("No packet has that code or version. Check it, or paste a link to its page.")
        )
    if version.packet.game_id != game.pk:
        message = _("“%(title)s” is a packet for another game. Both sides must be of %(game)s.")
        raise InputError(message % {"title": version.title, "game": game.title})
    reading = FrozenReading(version)
    root = reverse("packet", args=[version.packet.code, *numbers])
    numbered = _("%(title)s, version %(number)d") % {
        "title": version.title,
        "number": version.number,
    }
    return Side(
        name="/".join(["p", version.packet.code, *(f"v{number}" for number in numbers)]),
        title=numbered if version.newest > 1 else version.title,
        reading=reading,
        root=root,
        sheets=reading.snapshot.sheets,
        notices=tuple(reading.takedown_notices),
    )
