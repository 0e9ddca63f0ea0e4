"""Bringing the wording of a sheet's entries into line with an imported document."""

from dataclasses import replace

from django.utils.translation import gettext as _

from rules.access import Viewer
from rules.actions.binding.citations import Targets, cited_as
from rules.actions.binding.layers import UNUSABLE
from rules.actions.binding.requirements import Requirements
from rules.actions.binding.shelf import Shelf
from rules.actions.entries.revisions import add_revision, earlier_additions, wording_of
from rules.actions.entries.statuses import must_wait
from rules.actions.pictures.storing import Album
from rules.importing.drafts import Doubt, DraftChange, DraftEntry
from rules.models import EntryRevision, ErrataEntry, Rule
from rules.queries.wordings import draft_change, draft_wording
from rules.text.changes import Action, Instruction, Step, Unit
from rules.text.entries import Kind


class Rewording:
    def __init__(self, shelf: Shelf, album: Album, actor: Viewer) -> None:
        self._actor = actor
        self._shelf, self._album = shelf, album
        self._targets, self._requirements = Targets(shelf), Requirements(shelf.game)
        self.doubts: list[Doubt] = []

    def store(self, entries: list[ErrataEntry], drafts: list[DraftEntry]) -> list[EntryRevision]:
        """The revision that has each draft's wording, which is new only where it must be."""
        cited = {
            cited_as(change.citation)
            for draft in drafts
            for change in draft.changes
            if not change.instruction.adds_rule and change.citation.pages
        }
        pairs = [(e, self._decided(e, d, cited)) for e, d in zip(entries, drafts, strict=True)]
        # Every new rule is made first, since a change may cite one from further down the sheet.
        added = [self._add_rules(entry, draft) for entry, draft in pairs]
        return [self._revise(*both, rules) for both, rules in zip(pairs, added, strict=True)]

    def _decided(self, entry: ErrataEntry, draft: DraftEntry, cited: set[str]) -> DraftEntry:
        """A bare name and some text is a note if the game has such a rule, and else a new rule."""
        changes = tuple(
            self._as_note(change, draft) if self._names_a_rule(change, entry, cited) else change
            for change in draft.changes
        )
        if changes != draft.changes and not any(c.instruction.adds_rule for c in changes):
            draft = replace(
                draft, kind=Kind.CLARIFICATION if draft.kind is Kind.ADDITION else draft.kind
            )
        return replace(draft, changes=tuple(self._in_its_rule(self._as_value(c)) for c in changes))

    def _as_value(self, change: DraftChange) -> DraftChange:
        """Unquoted, "Change Range to Touch" sets the value where the rule has such a label."""
        label = change.instruction.old
        if not (change.tentative and label and self._targets.has_label(change.citation, label)):
            return change
        cell = (Step(Unit.CELL, name=label),)
        return replace(change, instruction=replace(change.instruction, address=cell, old=None))

    def _in_its_rule(self, change: DraftChange) -> DraftChange:
        """Only the book shows whether a named "section" of a rule is a sub-rule or a sub-entry."""
        citation, instruction = change.citation, change.instruction
        if not citation.path or instruction.adds_rule or instruction.action is Action.NOTE:
            return change
        outer = replace(citation, title=citation.path[-1], path=citation.path[:-1])
        if not self._targets.is_subentry(citation) or not self._targets.is_printed(outer):
            return change
        address = (Step(Unit.SUBENTRY, name=citation.title), *instruction.address)
        return replace(change, citation=outer, instruction=replace(instruction, address=address))

    def _names_a_rule(self, change: DraftChange, entry: ErrataEntry, cited: set[str]) -> bool:
        if not (change.tentative and change.instruction.adds_rule):
            return False
        citation, name = change.citation, cited_as(change.citation)
        if self._targets.is_printed(citation):
            return True
        # Others' citations come and go, which mustn't turn an entry from one thing to the other.
        for before in draft_wording(entry.live_revision).changes if entry.live_revision else ():
            if cited_as(before.citation) == name:
                return not before.instruction.adds_rule
        return name in cited or self._targets.is_cited(citation, entry)

    def _as_note(self, change: DraftChange, draft: DraftEntry) -> DraftChange:
        message = _(
            "“%s” is already a rule, so this was kept as a note on top of it. If that is wrong, "
            "say that it replaces the rule or is new: in a file, write “Replace with:” or "
            "“New rule:” after the name."
        )
        self.doubts.append(Doubt(message % change.citation.title, draft.lines))
        return DraftChange(change.citation, Instruction(Action.NOTE, text=change.instruction.text))

    def _add_rules(self, entry: ErrataEntry, draft: DraftEntry) -> dict[int, Rule]:
        earlier = earlier_additions(entry, draft.changes)
        self._targets.forget_additions(entry)
        rules = {
            index: self._targets.new_rule(change.citation, entry, earlier.get(index))
            for index, change in enumerate(draft.changes)
            if change.instruction.adds_rule
        }
        if entry.status not in UNUSABLE and not entry.deleted_at:
            for index, rule in rules.items():
                self._targets.note_addition(rule, entry, draft.changes[index])
        return rules

    def _revise(
        self, entry: ErrataEntry, draft: DraftEntry, added: dict[int, Rule]
    ) -> EntryRevision:
        live, wording = entry.live_revision, wording_of(draft)
        before = {draft_change(c): c.rule_id for c in live.changes.all()} if live else {}
        rules = [
            added.get(index) or self.rule_of(entry, change, before.get(change))
            for index, change in enumerate(wording.changes)
        ]
        is_edited = live is not None and not live.is_imported
        if live and draft_wording(live) == wording:
            same_rules = all(before[c] == r.pk for c, r in zip(wording.changes, rules, strict=True))
            if same_rules or is_edited:
                return live
        is_held = bool(live and draft_wording(live) != wording and must_wait(self._actor, entry))
        waits = is_edited or is_held
        last = entry.revisions.filter(is_imported=True).order_by("number").last() if waits else None
        if not last or draft_wording(last) != wording:
            last = add_revision(
                entry,
                wording,
                rules,
                self._shelf,
                self._album,
                is_imported=True,
                pending=waits,
                author=self._actor.user,
            )
        if live is None or not waits:
            return last
        if last.number < live.number:
            return live
        message = _(
            "“%s” was edited on the site. That wording stays live, and this one is pending."
        )
        if not is_edited:
            message = _("The new wording of “%s” is pending until your group approves it.")
        self.doubts.append(Doubt(message % draft.title, draft.lines))
        return last

    def rule_of(self, entry: ErrataEntry, change: DraftChange, before: int | None) -> Rule:
        """An unchanged change keeps its rule, unless it named nothing until an entry added that."""
        targets, needed = self._targets, self._requirements.of(entry)
        if before is None:
            return targets.rule_for(change.citation, entry, needed)
        added = targets.added(change.citation, entry, needed)
        if added and not targets.is_printed(change.citation):
            return added
        rule = Rule.objects.get(pk=before)
        is_revealed = rule.has_private_slug and not entry.is_hidden
        return targets.rule_for(change.citation, entry, needed) if is_revealed else rule
