"""Starting, correcting, confirming and discarding a draft import."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules import access
from rules.access import Viewer
from rules.actions.imports.storing import identified, plan_of, reading_of, store
from rules.actions.pictures.storing import delete_unused_pictures, store_picture
from rules.actions.sheets.sheet_editing import SheetDetails, start_sheet
from rules.errors import InputError
from rules.importing.corrections import Source, carry
from rules.importing.corrections.moving import split
from rules.importing.corrections.values import (
    AddPicture,
    Answer,
    Correction,
    Corrections,
    Settle,
    Split,
    fingerprint,
)
from rules.importing.drafts import DraftSheet
from rules.importing.formats import Converted
from rules.models import Game, Group, PictureUse, Sheet, SheetImport
from rules.models.base import TITLE_LENGTH
from rules.models.turns import wait_for_turn
from rules.models.values import CORRECTIONS, DOUBTS, DRAFT_SHEET
from rules.queries.authoring.imports import corrections_of, last_confirmed
from rules.queries.authoring.review import Missing

MOST_WAITING = 20
MOST_ENTRIES = 1000
MOST_CHANGES = 2000


@transaction.atomic
def start_import(
    actor: Viewer, game: Game, owner: Group | Sheet, post: Converted, reading: DraftSheet
) -> SheetImport:
    """A draft of a group's new sheet, or of a sheet's next version. `reading` is of the post."""
    sheet, group = (owner, owner.group) if isinstance(owner, Sheet) else (None, owner)
    access.require_editor(actor, group)
    wait_for_turn(f"import into {game.pk}")
    waiting = SheetImport.objects.filter(access.editable_imports(actor), confirmed_at=None)
    waiting = waiting.filter(group=group)
    if again := waiting.filter(game=game, sheet=sheet, source=post.markdown).first():
        return again
    _check_room(waiting.count(), reading)
    carried: tuple[Correction, ...] = ()
    if last := last_confirmed(sheet):
        carried = carry(corrections_of(last), Source(last.source), Source(post.markdown))
    title = sheet.title if sheet else reading.title or post.title or _untitled(reading)
    draft = game.sheet_imports.create(
        group=group,
        sheet=sheet,
        title=" ".join(title.split())[:TITLE_LENGTH],
        source=post.markdown,
        doubts=DOUBTS.dump(post.doubts),
        reading=DRAFT_SHEET.dump(replace(reading, pictures=())),
        corrections=CORRECTIONS.dump(Corrections(carried)),
        carried=len(carried),
    )
    pictures = {each.digest: each for each in (*post.pictures, *reading.pictures)}
    _keep_pictures(draft, [store_picture(each).pk for each in pictures.values()])
    return draft


def _check_room(waiting: int, reading: DraftSheet) -> None:
    if waiting >= MOST_WAITING:
        message = _("Your group has %d drafts waiting. Confirm or discard one, from your own page.")
        raise InputError(message % MOST_WAITING)
    if len(reading.entries) > MOST_ENTRIES:
        message = _("This has %(count)d entries, and a review has room for %(most)d. Split it up.")
        raise InputError(message % {"count": len(reading.entries), "most": MOST_ENTRIES})
    if (count := sum(len(entry.changes) for entry in reading.entries)) > MOST_CHANGES:
        message = _("This has %(count)d changes, and a review has room for %(most)d. Split it up.")
        raise InputError(message % {"count": count, "most": MOST_CHANGES})


def _keep_pictures(draft: SheetImport, digests: Iterable[str]) -> None:
    PictureUse.objects.bulk_create(PictureUse(picture_id=d, sheet_import=draft) for d in digests)


def correct(actor: Viewer, draft: SheetImport, correction: Correction) -> None:
    """The same correction twice running is a double click, and is made once."""
    access.require_editor(actor, draft.group)
    if isinstance(correction, Split):
        # It raises if no entry would start there. That reads text, so it comes before any lock.
        source = Source(draft.source)
        split(reading_of(draft), source, source.number(correction.line))

    def with_it(made: list[Correction]) -> list[Correction]:
        return made if made[-1:] == [correction] else [*made, correction]

    with transaction.atomic():
        _rewrite(actor, draft, with_it)
        if isinstance(correction, AddPicture):
            _keep_pictures(draft, [correction.digest])


@transaction.atomic
def undo(actor: Viewer, draft: SheetImport, key: str) -> None:
    """Take back the correction with this `correction_key`, if it is still there."""

    def without(made: list[Correction]) -> list[Correction]:
        keys = [correction_key(*each) for each in enumerate(made)]
        draft.carried -= key in keys[: draft.carried]
        return [each for each, its_key in zip(made, keys, strict=True) if its_key != key]

    _rewrite(actor, draft, without)


def correction_key(index: int, correction: Correction) -> str:
    return fingerprint((index, correction))


def _rewrite(
    actor: Viewer, draft: SheetImport, edit: Callable[[list[Correction]], list[Correction]]
) -> None:
    stored = _locked(actor, draft)
    if stored.confirmed_at:
        raise InputError(_("This has been confirmed. Edit its sheet instead."))
    draft.carried = stored.carried
    draft.corrections = CORRECTIONS.dump(Corrections(tuple(edit(list(corrections_of(stored))))))
    draft.save(update_fields=["corrections", "carried"])


def _locked(actor: Viewer, draft: SheetImport) -> SheetImport:
    access.require_editor(actor, draft.group)
    if stored := SheetImport.objects.select_for_update().filter(pk=draft.pk).first():
        return stored
    raise InputError(_("This draft has been discarded. Paste the post again."))


@transaction.atomic
def discard_import(actor: Viewer, draft: SheetImport) -> None:
    access.require_editor(actor, draft.group)
    SheetImport.objects.filter(pk=draft.pk, confirmed_at=None).delete()
    delete_unused_pictures()


@transaction.atomic
def confirm_import(
    actor: Viewer, draft: SheetImport, details: SheetDetails | None = None, *, private: bool = False
) -> Sheet:
    """Make or update the sheet. `details` are a new one's. Confirming again does nothing more."""
    draft.game.raise_counter()
    draft = _locked(actor, draft)
    if draft.confirmed_at and draft.sheet:
        return draft.sheet
    reading = reading_of(draft)
    plan = plan_of(actor, draft, reading)
    _check_complete(reading, plan.missing)
    if draft.sheet is None:
        assert draft.group
        details = details or SheetDetails(draft.title)
        draft.sheet = start_sheet(actor, draft.game, draft.group, details, private=private)
    stored = store(actor, draft.sheet, plan)
    draft.sheet.imports.exclude(confirmed_at=None).delete()
    draft.corrections = CORRECTIONS.dump(_lasting(corrections_of(draft), plan.missing))
    draft.reading = DRAFT_SHEET.dump(identified(reading, stored))
    draft.review, draft.confirmed_at = None, timezone.now()
    draft.save()
    return stored.imported.sheet


def _check_complete(reading: DraftSheet, missing: Iterable[Missing]) -> None:
    if not reading.entries:
        raise InputError(_("Every entry is left out. Bring one back, or discard the draft."))
    if count := sum(each.answer is None for each in missing):
        message = ngettext(
            "Say first what becomes of the %d entry that is gone from the post.",
            "Say first what becomes of the %d entries that are gone from the post.",
            count,
        )
        raise InputError(message % count)


def _lasting(made: Iterable[Correction], missing: Iterable[Missing]) -> Corrections:
    """Of the answers for missing entries, only "keep" will still be needed."""
    lasting = Corrections(tuple(each for each in made if not isinstance(each, Settle)))
    if kept := tuple(each.entry.slug for each in missing if each.answer is Answer.KEEP):
        return replace(lasting, made=(*lasting.made, Settle(slugs=kept, answer=Answer.KEEP)))
    return lasting


def _untitled(reading: DraftSheet) -> str:
    """Errata correct the book. A post that mostly adds to it is a group's own rules."""
    changes = [change.instruction for entry in reading.entries for change in entry.changes]
    mostly_new = 2 * sum(change.adds_rule for change in changes) > len(changes)
    return _("House rules") if mostly_new else _("Errata")
