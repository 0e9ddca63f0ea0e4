"""Keeping changes on the right rules and words when only their circumstances have changed."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

from rules.access import Viewer
from rules.actions.binding.binder import bind_changes, fingerprint
from rules.actions.binding.citations import Targets
from rules.actions.binding.layers import Layered, Layers
from rules.actions.binding.shelf import Shelf
from rules.actions.entries.revisions import add_revision
from rules.actions.entries.statuses import carry_reviews
from rules.actions.following.news import announce_sheet
from rules.actions.pictures.storing import Album
from rules.actions.sheets.rewording import Rewording
from rules.models import Binding, Change, EntryRevision, ErrataEntry, Rule, Sheet
from rules.models.values import PLACEMENT
from rules.queries.wordings import draft_change, draft_wording


def reveal(actor: Viewer, sheet: Sheet, entries: Iterable[ErrataEntry]) -> None:
    """Call it for entries that may have been hidden until now. Their rules get plain slugs."""
    shelf = Shelf(sheet.game)
    shown = [entry for entry in entries if not entry.deleted_at and not entry.is_hidden]
    targets = Targets(shelf)
    for entry in shown:
        for change in _changes(entry.live_revision):
            if (draft := draft_change(change)).instruction.adds_rule:
                targets.new_rule(draft.citation, entry, change.rule)
    _cite_again(actor, shelf, shown)
    unbind_from_hidden(sheet, shown)
    bind_changes(shelf, retry=sheet)
    announce_sheet(actor, sheet)


def unbind_from_hidden(sheet: Sheet, shown: Collection[ErrataEntry]) -> None:
    """For entries that are no longer hidden, as those beneath may be. `bind_changes` follows."""
    layers = Layers(sheet.game)
    _unbind(item for item in layers.changes if item.entry in shown and _on_hidden(item, layers))


@contextmanager
def following_requirements(actor: Viewer, sheet: Sheet) -> Iterator[None]:
    """An entry is written on top of what it requires, so bind again where that changes."""
    before = Layers(sheet.game)
    entries = list(sheet.entries.filter(deleted_at=None).select_related("mod"))
    required = {entry.pk: before.required_by(entry) for entry in entries}
    yield
    after, shelf = Layers(sheet.game), Shelf(sheet.game)
    own = [item for item in after.changes if item.entry.pk in required]
    moved = {item.entry: required[item.entry.pk] ^ after.required_by(item.entry) for item in own}
    if any(moved.values()):
        _unbind(item for item in own if _meets(item, moved[item.entry], after))
        _cite_again(actor, shelf, [entry for entry, others in moved.items() if others])
        bind_changes(shelf)


def bind_afresh(sheet: Sheet) -> None:
    """For a sheet that has changed layer: official and house changes bind to different texts."""
    unbind_sheet(sheet)
    bind_changes(Shelf(sheet.game))


def unbind_sheet(sheet: Sheet) -> None:
    _unbind(item for item in Layers(sheet.game).changes if item.entry.sheet == sheet)


def _changes(revision: EntryRevision | None) -> list[Change]:
    return list(
        Change.objects.filter(revision=revision).select_related("rule").order_by("position")
    )


def _cite_again(actor: Viewer, shelf: Shelf, entries: list[ErrataEntry]) -> None:
    album = Album(actor)
    rewording = Rewording(shelf, album, actor)
    for entry in entries:
        changes = _changes(entry.live_revision)
        rules = [
            change.rule
            if (draft := draft_change(change)).instruction.adds_rule
            else rewording.rule_of(entry, draft, change.rule_id)
            for change in changes
        ]
        if rules != [change.rule for change in changes]:
            _store_again(entry, rules, shelf, album)


def _store_again(entry: ErrataEntry, rules: list[Rule], shelf: Shelf, album: Album) -> None:
    """Revisions never change, and pending ones must stay newer than the live one."""
    live = entry.live_revision
    assert live
    for revision in entry.revisions.filter(number__gte=live.number).order_by("number"):
        again = add_revision(
            entry,
            draft_wording(revision),
            rules if revision == live else [change.rule for change in _changes(revision)],
            shelf,
            album,
            is_imported=revision.is_imported,
            pending=revision != live,
            author=revision.author,
            like=revision,
        )
        carry_reviews(revision, again)


def _unbind(items: Iterable[Layered]) -> None:
    Binding.objects.filter(change__in=[item.change for item in items]).delete()


def _rules_of(item: Layered) -> set[int]:
    found = (binding.beside_id or binding.rule_id for binding in item.bindings.values())
    return {item.change.rule_id, *filter(None, found)}


def _meets(item: Layered, entry_ids: set[int], layers: Layers) -> bool:
    """Whether one of these entries touches the same rule."""
    others = (other for other in layers.changes if other.entry.pk in entry_ids)
    return bool(entry_ids) and any(_rules_of(item) & _rules_of(other) for other in others)


def _on_hidden(item: Layered, layers: Layers) -> bool:
    """A placement can hold words of what is beneath it, which must be as public as it is."""
    for key, binding in item.bindings.items():
        earlier = (binding.undecided or {}).get("placement")
        placements = (item.placement(key), earlier and PLACEMENT.load(earlier))
        needs = {need for each in placements if each for need in each.needs}
        if needs and binding.rule_id:
            beneath = layers.on_rule(binding.edition, binding.rule_id)
            public = {fingerprint(other, key) for other in beneath if not other.entry.is_hidden}
            if not public.issuperset(needs):
                return True
    return False
