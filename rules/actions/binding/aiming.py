"""Landing changes on the very rules, and the very text, that their author had open."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.actions.binding.citations import Targets
from rules.actions.binding.requirements import Requirements
from rules.actions.binding.shelf import Shelf
from rules.actions.entries.revisions import earlier_additions
from rules.importing.drafts import DraftChange
from rules.models import Binding, Change, EntryRevision, ErrataEntry, Rule
from rules.models.values import PLACEMENT
from rules.queries.authoring.bench import OpenRule
from rules.queries.wordings import draft_change
from rules.text.changes import Action


@dataclass(frozen=True, slots=True)
class Aimed:
    """A change, with the rule that was open for it: for a new rule, the one that it goes beside."""

    change: DraftChange
    at: OpenRule | None = None


def rules_for(entry: ErrataEntry, changes: Sequence[Aimed], shelf: Shelf) -> list[Rule]:
    """The rule of each change. Books and rules that are new are made."""
    drafts = [aimed.change for aimed in changes]
    for draft in drafts:
        if draft.citation.book and shelf.book_named(draft.citation.book) is None:
            shelf.add_book(draft.citation.book)
    targets, earlier = Targets(shelf), earlier_additions(entry, drafts)
    targets.forget_additions(entry)
    added = {}
    for index, draft in enumerate(drafts):
        if draft.instruction.adds_rule:
            added[index] = targets.new_rule(draft.citation, entry, earlier.get(index))
            targets.note_addition(added[index], entry, draft)
    live = entry.live_revision.changes.select_related("rule") if entry.live_revision else ()
    before = {draft_change(change): change.rule for change in live}
    needed = Requirements(shelf.game).of(entry) if before or entry.mod else set()
    return [
        added.get(index)
        or _known(aimed, before.get(aimed.change), entry)
        or targets.rule_for(aimed.change.citation, entry, needed)
        for index, aimed in enumerate(changes)
    ]


def _known(aimed: Aimed, before: Rule | None, entry: ErrataEntry) -> Rule | None:
    """An unchanged change keeps its rule. A private rule is only ever reached by its citation."""
    if before and (entry.is_hidden or not before.has_private_slug):
        return before
    if aimed.at is None or not _may_build_on(aimed.at, entry):
        return None
    rule = Rule.objects.get(pk=aimed.at.node.key)
    return rule if rule.added_by_id or not rule.has_private_slug else None


def _may_build_on(rule: OpenRule, entry: ErrataEntry) -> bool:
    """A placement holds words of what is beneath it, which so must be no more private."""
    return all(entry.is_hidden and other.sheet.id == entry.sheet_id for other in rule.hidden)


def pin(revision: EntryRevision, changes: Sequence[Aimed]) -> None:
    """Bind where the author was looking. `bind_changes` then does the other editions."""
    for change, aimed in zip(revision.changes.order_by("position"), changes, strict=True):
        binding = _binding(change, aimed)
        if binding and not change.bindings.filter(edition=binding.edition_id).exists():
            binding.save()


def _binding(change: Change, aimed: Aimed) -> Binding | None:
    at, instruction = aimed.at, aimed.change.instruction
    if at is None or not _may_build_on(at, change.revision.entry):
        return None
    binding = Binding(change=change, edition_id=at.edition_id, rule_id=at.node.key)
    if instruction.adds_rule:
        binding.rule_id, binding.beside_id = change.rule_id, at.node.key
        return binding if at.edition_id else None
    if at.edition_id is None and change.rule_id != at.node.key:
        return None
    if placement := at.ground.place(instruction):
        binding.placement = PLACEMENT.dump(placement)
        return binding
    return binding if at.edition_id and instruction.action is Action.NOTE else None
