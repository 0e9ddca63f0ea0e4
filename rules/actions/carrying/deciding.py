"""Settling an entry's verdict, for one edition or, with None, for the books as they are read.

Each acts on the entry's open changes, or on the one that `change_id` names.
"""

from collections.abc import Iterator
from dataclasses import replace

from django.db import transaction
from django.db.models import Q
from django.http import Http404
from django.utils.translation import gettext as _

from rules.access import Viewer
from rules.actions.binding.binder import bind_changes
from rules.actions.binding.layers import Layers
from rules.actions.binding.shelf import Shelf
from rules.actions.carrying.undoing import as_undecided, restore
from rules.actions.entries.history import open_entry
from rules.actions.entries.statuses import must_wait
from rules.actions.entries.timeline import event
from rules.actions.sheets.part_editing import Move, move_entry
from rules.errors import InputError
from rules.models import Binding, Edition, ErrataEntry, PrintedRule
from rules.models.approvals import IN_FORCE, EventKind
from rules.models.values import CITATION, INSTRUCTION, PLACEMENT
from rules.queries.authoring.relatives import absorbing_editions, absorbing_entries
from rules.queries.landing import Landed
from rules.queries.verdicts import ChangeVerdict, Decision, Verdict
from rules.queries.verdicts.judging import Judge
from rules.text.binding.binder import bind
from rules.text.carrying.carry import reattached
from rules.text.carrying.layers import text_under
from rules.text.changes import Address, Instruction
from rules.text.entries import Status
from rules.text.placement import ActiveChange, Miss, Placement


@transaction.atomic
def keep_ours(
    actor: Viewer, entry: ErrataEntry, edition: Edition | None, change_id: int | None = None
) -> None:
    """Put the house wording over the new words. Other editions are as they were."""
    case = _Case(actor, entry, edition)
    for ours, verdict, binding in case.open(change_id):
        if not verdict.can_keep:
            raise InputError(_("It isn't clear which words this would replace. Edit or attach it."))
        if trouble := case.judge.trouble(ours):
            binding.passed = [*binding.passed, trouble.erratum.revision_id]
            if binding.edition_id and trouble.carried.instruction:
                _bind(binding, trouble.carried.instruction, list(trouble.after))
        else:
            _bind(binding, INSTRUCTION.load(binding.instruction), case.official(binding))
        case.settle(binding, Decision.KEPT)
    case.close(_("Kept over the new wording"))


@transaction.atomic
def take_theirs(
    actor: Viewer, entry: ErrataEntry, edition: Edition | None, change_id: int | None = None
) -> None:
    """Stop applying it in this edition, or wherever the erratum behind its verdict is on."""
    case = _Case(actor, entry, edition)
    for _ours, verdict, binding in case.open(change_id):
        binding.erratum_id = verdict.erratum.id if verdict.erratum else None
        case.settle(binding, Decision.YIELDED)
    case.close(_("Gave way to the official wording"))


@transaction.atomic
def attach_elsewhere(
    actor: Viewer,
    entry: ErrataEntry,
    edition: Edition,
    change_id: int,
    rule_id: int,
    address: Address | None = None,
) -> None:
    """Put a change on another rule of this edition, or a new rule beside it.

    With no `address`, it goes on the words most like those that it was written for.
    """
    case = _Case(actor, entry, edition)
    if must_wait(actor, entry):
        raise InputError(
            _("Moving an accepted entry needs your group's approval. Edit it to cite the new rule.")
        )
    rule = PrintedRule.objects.filter(edition=edition, rule=rule_id).first()
    if rule is None:
        raise InputError(_("This edition has no such rule. Choose another."))
    for ours, verdict, found in case.open(change_id):
        binding = found
        if found.edition_id != edition.pk:
            binding = case.binding_in(edition, found)
        instruction = ours.change.instruction
        if instruction.adds_rule:
            binding.rule_id, binding.beside_id = binding.change.rule_id, rule_id
        else:
            binding.rule_id = rule_id
            beneath = case.official(binding)
            if address is not None:
                instruction = replace(instruction, address=address)
            elif verdict.old:
                now = text_under(rule.text, beneath)
                instruction = reattached(instruction, verdict.old.text, now)
            _bind(binding, instruction, beneath)
            pages = tuple(rule.pages) if ours.citation.pages else ()
            cited = replace(
                ours.citation, title=rule.title, number=rule.number, pages=pages, path=()
            )
            binding.citation = CITATION.dump(cited)
        binding.verdict, binding.erratum = Verdict.MOVED, None
        case.settle(binding, Decision.ATTACHED)
    case.close(_("Attached to another rule"))


@transaction.atomic
def confirm_official(actor: Viewer, entry: ErrataEntry, edition: Edition | None) -> None:
    """Retire it in favour of the edition or erratum that says it. Elsewhere it stays on."""
    case = _Case(actor, entry, edition)
    changes = list(case.open(None))
    if case.verdict.verdict is not Verdict.NOW_OFFICIAL:
        raise InputError(_("The official text doesn't say all that this entry does."))
    erratum = case.verdict.erratum
    absorber = (
        absorbing_entries(entry).filter(pk=erratum.id).first()
        if erratum
        else absorbing_editions(entry).filter(pk=changes[0][2].edition_id or 0).first()
    )
    if absorber and entry.status in IN_FORCE:
        move = Move(Status.NOW_OFFICIAL, entry.status, entry.live_revision_id, "", absorber)
        move_entry(actor, entry, move)
        return
    # A status is for all to see and puts an entry in force: neither suits a private edition, nor
    # an entry that was only on trial.
    for _ours, verdict, binding in changes:
        binding.erratum_id = verdict.erratum.id if verdict.erratum else None
        case.settle(binding, Decision.CONFIRMED)
    case.close(_("Confirmed as now official"))


@transaction.atomic
def dismiss_flag(
    actor: Viewer, entry: ErrataEntry, edition: Edition | None, change_id: int | None = None
) -> None:
    """Say that a change which is still in force is right as it stands."""
    case = _Case(actor, entry, edition)
    for ours, verdict, binding in case.open(change_id):
        if not verdict.is_flag:
            raise InputError(_("This doesn't apply as it stands. Keep it, edit it or give it up."))
        if verdict.erratum:
            while trouble := case.judge.trouble(ours):
                binding.passed = [*binding.passed, trouble.erratum.revision_id]
        else:
            binding.verdict = Verdict.APPLIES
        case.settle(binding, Decision.DISMISSED)
    case.close(_("Checked, and left as it is"))


@transaction.atomic
def undo_decision(
    actor: Viewer, entry: ErrataEntry, edition: Edition | None, change_id: int | None = None
) -> None:
    """Put it back as it was before anything was decided for this edition."""
    case = _Case(actor, entry, edition)
    for binding in case.decided(change_id):
        restore(binding)
    case.close(_("A decision was undone"))


class _Case:
    """One entry's verdict as it stands under the game's lock."""

    def __init__(self, actor: Viewer, entry: ErrataEntry, edition: Edition | None) -> None:
        open_entry(actor, entry)
        self._actor, self._entry, self._edition = actor, entry, edition
        self.judge = Judge(actor, entry.sheet, edition)
        found = next((each for each in self.judge.entries if each.info.id == entry.pk), None)
        if found is None:
            raise Http404
        self._changes, self.verdict = found.changes, self.judge.entry(found)
        self._settled: list[Binding] = []
        # What has just been read is cached under the counter, and is about to be out of date.
        entry.sheet.game.raise_counter()

    def open(self, change_id: int | None) -> Iterator[tuple[Landed, ChangeVerdict, Binding]]:
        found = [
            (ours, verdict)
            for ours, verdict in zip(self._changes, self.verdict.changes, strict=True)
            if verdict in self.verdict.open_changes and change_id in (None, verdict.change_id)
        ]
        if not found:
            raise InputError(_("That has been settled or reworded. This is how things stand now."))
        for ours, verdict in found:
            binding = self.judge.binding_for(ours)
            binding.undecided = as_undecided(binding)
            yield ours, verdict, binding

    def decided(self, change_id: int | None) -> list[Binding]:
        self._settled = [
            self.judge.binding_for(ours)
            for ours, verdict in zip(self._changes, self.verdict.changes, strict=True)
            if verdict.can_undo and change_id in (None, verdict.change_id)
        ]
        if not self._settled:
            raise InputError(_("There is no decision to undo. This is how things stand now."))
        return self._settled

    def binding_in(self, edition: Edition, other: Binding) -> Binding:
        """For a change whose verdict came from another book, or from no book."""
        own = Binding.objects.filter(change=other.change_id, edition=edition).first()
        binding = own or Binding(change_id=other.change_id, edition=edition)
        binding.undecided = as_undecided(binding)
        return binding

    def official(self, binding: Binding) -> list[ActiveChange]:
        """What a change lands on in this edition: the errata before it."""
        layers, key = Layers(self._entry.sheet.game), binding.edition_id
        rank = next(item.rank for item in layers.changes if item.change.pk == binding.change_id)
        items = layers.on_rule(binding.edition, binding.rule_id or 0)
        return [
            item.active(key) for item in items if item.rank < rank and item.is_official_text(key)
        ]

    def settle(self, binding: Binding, decision: Decision) -> None:
        binding.decision = decision
        binding.save()
        self._settled.append(binding)

    def close(self, what: str) -> None:
        """Record it, and carry again whatever stood on it or was carried past it."""
        editions = {each.edition for each in self._settled if each.edition}
        shown = sorted(str(e) for e in editions if not (e.private_to_id or e.is_waiting))
        reason = f"{what} ({', '.join(shown)})." if shown else f"{what}."
        line = event(self._entry, self._actor, EventKind.NOTE, reason)
        line.is_private = line.is_private or len(shown) < len(editions)
        line.save()
        Binding.objects.filter(
            Q(rule__in=[each.rule_id for each in self._settled])
            | Q(change__in=[each.change_id for each in self._settled]),
            verdict__in=[verdict for verdict in Verdict if verdict.is_open],
            decision="",
        ).exclude(pk__in=[each.pk for each in self._settled if each.pk]).delete()
        bind_changes(Shelf(self._entry.sheet.game))


def _bind(binding: Binding, instruction: Instruction, beneath: list[ActiveChange]) -> None:
    printed = PrintedRule.objects.get(edition=binding.edition_id, rule=binding.rule_id)
    landing = bind(instruction, printed.text, beneath)
    if isinstance(landing, Miss):
        raise InputError(landing.reason)
    binding.placement = PLACEMENT.dump(landing) if isinstance(landing, Placement) else None
    binding.instruction, binding.reason, binding.remark = INSTRUCTION.dump(instruction), "", ""
    binding.verdict, binding.candidates = Verdict.APPLIES, []
