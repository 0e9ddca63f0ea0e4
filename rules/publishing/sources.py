"""What has happened to a version's entries, sheets and editions since it was published."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from rules.errors import InputError
from rules.models import Packet, PacketVersion
from rules.publishing.editions import published_plan
from rules.publishing.frozen import FrozenReading
from rules.publishing.plans import Plan
from rules.publishing.preparing import unchecked_reading
from rules.queries.in_force import LiveReading
from rules.queries.reading import Reading
from rules.queries.values import BookInfo, EntryInfo
from rules.text.cache import MEGABYTE, BoundedCache
from rules.text.changes import Citation, Instruction
from rules.text.contents import Source
from rules.text.entries import Status

_Wording = tuple[EntryInfo, set[tuple[Citation, Instruction]]]


@dataclass(frozen=True, slots=True)
class SourceChange:
    """`entry` is a slug, where there is still an entry to look at."""

    name: str
    what: str
    entry: str = ""


_CACHE = BoundedCache[list[SourceChange]](MEGABYTE, lambda changes: 400 * len(changes))


def source_changes(packet: Packet, version: PacketVersion) -> list[SourceChange]:
    """For the packet's editors. The version is set against its own plan, not the draft."""
    plan = published_plan(packet, version)
    state = (packet.game.content_counter, frozenset(plan.editions.items()))
    key = (version.pk, version.published_at, state, get_language())
    return _CACHE.get(key, lambda: list(_changes(packet, version, plan)))


def _changes(packet: Packet, version: PacketVersion, plan: Plan) -> Iterator[SourceChange]:
    try:
        now = unchecked_reading(plan, packet.game, packet.group)
    except InputError as error:
        yield SourceChange(_("Editions"), str(error))
        return
    then = FrozenReading(version)
    yield from _entries(then, now)
    yield from _sheets(then, now)
    for book in then.books:
        yield from _edition(book, then, now)


def _wordings(reading: Reading) -> dict[int, _Wording]:
    wordings: dict[int, _Wording] = {}
    for rule in reading.rules(reading.changed):
        for change in rule.changes:
            said = wordings.setdefault(change.entry.id, (change.entry, set()))[1]
            said.add((change.citation, change.instruction))
    return wordings


def _entries(then: FrozenReading, now: LiveReading) -> Iterator[SourceChange]:
    old, new = _wordings(then), _wordings(now)
    for pk, (entry, _said) in (old | new).items():
        if pk not in old:
            yield SourceChange(entry.title, _("New in %s.") % entry.sheet.title, entry.slug)
        elif pk in new:
            if what := _what_differs(old[pk], new[pk]):
                yield SourceChange(entry.title, what, entry.slug)
        elif kept := now.choices.entries.get(entry.slug):
            yield SourceChange(entry.title, _status(kept.info, _("No longer on.")), entry.slug)
        else:
            yield SourceChange(entry.title, _("Deleted, or no longer shown."))


def _what_differs(old: _Wording, new: _Wording) -> str:
    (before, said), (after, says) = old, new
    if said != says:
        return _("Reworded.")
    if before.status != after.status:
        return _status(after, _("Now accepted."))
    if replace(before, revision_id=after.revision_id, sheet=after.sheet) != after:
        return _("Its title, reasons, Q&A or examples have changed.")
    return ""


def _status(entry: EntryInfo, otherwise: str) -> str:
    return {
        Status.PROPOSED: _("Now only proposed."),
        Status.PLAYTESTING: _("Now in playtest."),
        Status.REJECTED: _("Rejected."),
        Status.WITHDRAWN: _("Withdrawn."),
        Status.NOW_OFFICIAL: _("Now official."),
    }.get(entry.status, otherwise)


def _sheets(then: FrozenReading, now: LiveReading) -> Iterator[SourceChange]:
    sheets = {sheet.id: sheet for sheet in now.choices.catalogue.sheets.values()}
    for old in then.snapshot.sheets:
        if (new := sheets.get(old.id)) is None:
            yield SourceChange(old.title, _("This sheet has been deleted, or is no longer shown."))
        elif new.is_private and not old.is_private:
            yield SourceChange(old.title, _("This sheet is now private."))
        elif replace(old, is_private=new.is_private) != new:
            yield SourceChange(new.title, _("This sheet's title or details have changed."))


def _edition(old: BookInfo, then: FrozenReading, now: LiveReading) -> Iterator[SourceChange]:
    new = next((book for book in now.books if book.id == old.id), None)
    if new is None or new.edition_id is None:
        if old.edition_id:
            yield SourceChange(old.title, _("Its text is no longer on file for these readers."))
    elif new.edition_id != old.edition_id:
        yield SourceChange(new.title, _("It is now read in the edition “%s”.") % new.edition)
    elif keys := {key for key, _text in _printed(then, old) ^ _printed(now, new)}:
        message = ngettext(
            "%d printed rule has been corrected, added or removed.",
            "%d printed rules have been corrected, added or removed.",
            len(keys),
        )
        yield SourceChange(new.title, message % len(keys))


def _printed(reading: Reading, book: BookInfo) -> set[tuple[int, tuple[str, str | None]]]:
    nodes = (node for node in reading.contents.walk() if node.source is Source.PRINTED)
    rules = reading.rules(node.key for node in nodes if node.book == book.code)
    return {(rule.node.key, (rule.node.label, rule.resolution.printed)) for rule in rules}
