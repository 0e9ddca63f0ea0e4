"""Reading a sheet's verdicts from its bindings, and from the errata that are on."""

from collections import defaultdict
from dataclasses import replace
from functools import cached_property

from django.db.models import Q
from django.http import Http404

from rules import access
from rules.access import Viewer
from rules.models import Binding, Edition, PrintedRule, Sheet
from rules.models.values import INSTRUCTION
from rules.queries.choices import Choices
from rules.queries.landing import Landed, binding_of, in_play
from rules.queries.sheets import SheetEntry
from rules.queries.verdicts.errata import Errata, Trouble
from rules.queries.verdicts.values import ChangeVerdict, EntryVerdict, Printing
from rules.text.binding.splices import ALREADY_APPLIED
from rules.text.carrying.carry import SAID
from rules.text.carrying.layers import text_under
from rules.text.carrying.trails import applied
from rules.text.carrying.verdicts import GIVEN_UP, Decision, Verdict
from rules.text.changes import Instruction
from rules.text.entries import Status
from rules.text.rulesets import Ruleset


def verdicts(viewer: Viewer, sheet: Sheet, edition: Edition | None = None) -> list[EntryVerdict]:
    """A verdict for each entry in use that this viewer may read, in the sheet's order.

    Other books, or with no `edition` all of them, are read as the viewer reads them by default:
    that is how to ask about official errata, and about a game with no text on file.
    """
    judge = Judge(viewer, sheet, edition)
    return [judge.entry(entry) for entry in judge.entries]


class Judge:
    """One sheet against one choice of editions, in a fixed number of queries."""

    def __init__(self, viewer: Viewer, sheet: Sheet, edition: Edition | None) -> None:
        self._viewer, self._sheet = viewer, sheet
        editions = ((edition.book.code, edition.name),) if edition else ()
        self._choices = Choices(viewer, sheet.game, Ruleset((sheet.slug,), editions=editions))
        self._editions = [book.edition_id for book in self._choices.books if book.edition_id]
        if edition and edition.pk not in self._editions:
            raise Http404
        own = (each for each in self._choices.sheets if each.info.id == sheet.pk)
        self.entries = [e for each in own for e in each.entries if not e.switch.is_retired]

    def entry(self, entry: SheetEntry) -> EntryVerdict:
        changes = tuple(map(self._change, entry.changes))
        is_confirmed = {each.decision for each in changes} == {Decision.CONFIRMED}
        is_retired = is_confirmed or entry.info.slug in self._choices.board.absorbed
        return EntryVerdict(entry.info, changes, is_retired)

    def binding(self, ours: Landed) -> Binding | None:
        return binding_of(
            self._bindings[ours.change.key],
            self._choices.books,
            adds_rule=ours.change.instruction.adds_rule,
            names_book=bool(ours.citation.book),
        )

    def binding_for(self, ours: Landed) -> Binding:
        """For a decision to be written on. A change that is only cited may have had none."""
        if self.binding(ours) is None:
            self._bindings[ours.change.key].append(
                Binding(change_id=ours.change.key, rule_id=ours.key)
            )
        binding = self.binding(ours)
        assert binding
        return binding

    def trouble(self, ours: Landed) -> Trouble | None:
        """What an erratum has done to a change that the printing itself leaves alone."""
        binding, printed = self.binding(ours), self._now(ours.key)
        is_settled = ours.is_off or ours.yields or ours.entry.status is Status.NOW_OFFICIAL
        if self._sheet.is_errata or is_settled or _stored(binding):
            return None
        return self._errata.trouble(
            ours, printed.text if printed else None, binding.passed if binding else ()
        )

    def _change(self, ours: Landed) -> ChangeVerdict:
        binding = self.binding(ours)
        found = ChangeVerdict(
            ours.change.key,
            Verdict.MOVED if binding and binding.verdict == Verdict.MOVED else Verdict.APPLIES,
            ours.citation,
            ours.change.instruction,
            old=self._before(binding),
            new=self._now(ours.key),
            decision=Decision(binding.decision) if binding and binding.decision else None,
            can_undo=bool(binding and (binding.undecided or binding.decision in GIVEN_UP)),
        )
        if trouble := self.trouble(ours):
            return self._troubled(found, ours, trouble)
        if binding and (verdict := _stored(binding)):
            return self._carried(replace(found, verdict=verdict), ours, binding)
        if found.decision is Decision.CONFIRMED or (
            ours.change.unmatched == ALREADY_APPLIED and not found.decision
        ):
            return replace(found, verdict=Verdict.NOW_OFFICIAL, reason=SAID)
        if ours.change.unmatched and not found.decision:
            return replace(found, verdict=Verdict.NEEDS_REVIEW, reason=ours.change.unmatched)
        return found

    def _carried(self, found: ChangeVerdict, ours: Landed, binding: Binding) -> ChangeVerdict:
        found = replace(
            found,
            reason=binding.remark,
            candidates=tuple(filter(None, map(self._now, binding.candidates))),
            is_flag=found.verdict is Verdict.NEEDS_REVIEW and not binding.reason,
        )
        if found.verdict is not Verdict.NEEDS_REVIEW or not found.new or not binding.instruction:
            return found
        return _keeping(found, INSTRUCTION.load(binding.instruction))

    def _troubled(self, found: ChangeVerdict, ours: Landed, trouble: Trouble) -> ChangeVerdict:
        verdict = trouble.carried.verdict
        found = replace(
            found,
            verdict=verdict,
            reason=trouble.carried.reason,
            erratum=trouble.erratum,
            is_flag=verdict is Verdict.NEEDS_REVIEW and not ours.change.unmatched,
        )
        if (rule := found.new) is None:
            return replace(found, old=None, can_keep=found.is_flag)
        after = trouble.after or self._errata.changes_of(trouble.erratum, ours.key)
        old, new = (replace(rule, text=text_under(rule.text, c)) for c in (trouble.before, after))
        return _keeping(replace(found, old=old, new=new), trouble.carried.instruction)

    def _now(self, key: int) -> Printing | None:
        found = (self._printings.get((edition, key)) for edition in self._editions)
        return next(filter(None, found), None)

    def _before(self, binding: Binding | None) -> Printing | None:
        if binding is None or binding.carried_from_id is None:
            return None
        source = self._sources.get((binding.change_id, binding.carried_from_id))
        return self._printings.get((binding.carried_from_id, source or 0))

    @cached_property
    def _errata(self) -> Errata:
        choices, sheet = self._choices, self._sheet
        official = [choices.entries[slug] for slug in choices.board.on]
        official = [entry for entry in official if entry.info.is_official]
        # Until the publisher adopts them, a group's own copy of the errata is all that there is.
        sheets = choices.catalogue.sheets.values()
        entered = [each for each in sheets if each.is_entered and each.group_id == sheet.group_id]
        for content in choices.contents_of(*entered):
            official += [each for each in content.entries if each.info.status is Status.ACCEPTED]
        own = [change for entry in self.entries for change in entry.changes]
        return Errata(in_play([change for entry in official for change in entry.changes]), own)

    @cached_property
    def _rows(self) -> list[Binding]:
        readable = Edition.objects.filter(access.readable_editions(self._viewer))
        rows = Binding.objects.filter(
            Q(edition=None) | access.refers_to("edition", readable),
            change__revision__live_in__sheet=self._sheet,
        )
        return list(rows.order_by("pk"))

    @cached_property
    def _bindings(self) -> dict[int, list[Binding]]:
        found = defaultdict(list)
        for row in self._rows:
            if row.edition_id in (None, *self._editions):
                found[row.change_id].append(row)
        return found

    @cached_property
    def _sources(self) -> dict[tuple[int, int | None], int | None]:
        return {(row.change_id, row.edition_id): row.beside_id or row.rule_id for row in self._rows}

    @cached_property
    def _printings(self) -> dict[tuple[int, int], Printing]:
        keys = {key for row in self._rows for key in (row.rule_id, row.beside_id, *row.candidates)}
        editions = {row.edition_id for row in self._rows}
        names = {
            info.edition_id: name
            for book in self._choices.catalogue.books
            for name, info in book.editions.items()
        }
        rows = PrintedRule.objects.filter(
            edition__in=editions & names.keys(), rule__in=keys - {None}
        )
        columns = ("edition", "rule", "rule__slug", "title", "number", "pages", "text")
        return {
            (edition, key): Printing(key, slug, title, number, tuple(pages), text, names[edition])
            for edition, key, slug, title, number, pages, text in rows.values_list(*columns)
        }


def _stored(binding: Binding | None) -> Verdict | None:
    """The verdict that carrying it gave, while that is still open."""
    if binding is None or not binding.verdict or not Verdict(binding.verdict).is_open:
        return None
    is_settled = binding.decision and binding.decision != Decision.CONFIRMED
    return None if is_settled else Verdict(binding.verdict)


def _keeping(found: ChangeVerdict, instruction: Instruction | None) -> ChangeVerdict:
    if found.verdict is not Verdict.NEEDS_REVIEW or not (instruction and found.new):
        return found
    return replace(found, can_keep=True, kept_text=applied(instruction, found.new.text))
