"""Keeping a ruling for other days, as a clarification in one of the group's sheets."""

from django.db import transaction
from django.utils.formats import date_format
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.actions.binding.aiming import Aimed
from rules.actions.entries.entry_editing import Home, Saved, Writing, create_entry
from rules.actions.packets.rulings import hold_rulings
from rules.actions.sheets.sheet_editing import create_sheet
from rules.errors import InputError
from rules.importing.drafts import DraftChange, DraftEntry
from rules.models import Packet, Sheet
from rules.models.packets import Audience
from rules.publishing.frozen import FrozenReading
from rules.publishing.starting import group_choices
from rules.queries.authoring.bench import Bench
from rules.queries.authoring.originals import sheets_to_copy_into
from rules.queries.comparing.readings import counterparts
from rules.queries.values import Ruling
from rules.text.changes import Action, Citation, Instruction, Position, Unit
from rules.text.entries import Kind
from rules.text.rulesets import Ruleset
from rules.text.structure.plain import plain_text

_TITLE_LENGTH = 60


@transaction.atomic
def copy_ruling(actor: Viewer, packet: Packet, number: int, sheet: Sheet | None) -> Saved:
    """With no `sheet`, a new one is started, as private as the packet."""
    access.require_editor(actor, packet.group)
    game, group = packet.game, packet.group
    # The game's lock before the packet's, as publishing takes them.
    game.raise_counter()
    last = hold_rulings(actor, packet)
    ruling = next((each for each in last.rulings if each.number == number), None)
    record = packet.ruling_records.filter(number=number).first()
    if ruling is None or record is None:
        raise InputError(_("This packet no longer has a ruling %d.") % number)
    if (copy := record.copy) and not (copy.deleted_at or copy.sheet.deleted_at):
        assert copy.live_revision
        return Saved(copy, copy.live_revision, (), is_new=False)
    if sheet and not sheets_to_copy_into(actor, game).filter(group=group, pk=sheet.pk).exists():
        raise InputError(_("Choose one of this group's house sheets for this game."))

    is_closed = last.version.readers is Audience.MEMBERS
    change = _change(packet, last, ruling)
    sheet = sheet or create_sheet(
        actor, game, group, _("%s rulings") % group.name[:200], private=is_closed
    )
    # A credit can come to be public, so it never names an event that is for members.
    event = _("an event of %s") % group.name if is_closed else last.snapshot.title
    credit = _("a ruling at %(event)s, %(date)s") % {
        "event": event,
        "date": date_format(ruling.made_at, "j M Y"),
    }
    details = DraftEntry(_title(ruling), Kind.CLARIFICATION, ())
    saved = create_entry(actor, game, Writing(details, (change,)), Home(sheet))
    saved.entry.credit = credit
    saved.entry.save(update_fields=["credit"])
    record.copy = saved.entry
    record.save(update_fields=["copy"])
    return saved


def _change(packet: Packet, last: FrozenReading, ruling: Ruling) -> Aimed:
    """A note on its rule as that stands today, or on the one that it names, or else a new rule."""
    ruleset = Ruleset.from_query(last.snapshot.ruleset)
    bench = Bench(group_choices(packet.game, packet.group, ruleset))
    note = Instruction(Action.NOTE, text=ruling.text)
    if then := last.contents.get(ruling.rule):
        if now := bench.contents.get(counterparts(last, bench.reading).get(then.key)):
            opened = bench.open(now)
            return Aimed(DraftChange(opened.citation, note), opened)
        return Aimed(DraftChange(Citation(then.title, then.number, then.book, then.pages), note))
    books = bench.reading.books
    if ruling.about and not (books and all(book.is_whole for book in books)):
        book = books[0].code if len(books) == 1 else ""
        return Aimed(DraftChange(Citation(ruling.about, book=book), note))
    rule = Instruction(Action.INSERT, text=ruling.text, position=Position.END, adds=Unit.RULE)
    return Aimed(DraftChange(Citation(ruling.about or _title(ruling)), rule))


def _title(ruling: Ruling) -> str:
    words = " ".join(plain_text(ruling.text).split()).rstrip(".")
    return Truncator(words).chars(_TITLE_LENGTH) or _("Ruling %d") % ruling.number
