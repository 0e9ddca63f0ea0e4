"""A change's binding in one edition, made from its binding in another."""

from dataclasses import replace

from django.utils.translation import gettext as _

from rules.actions.binding.layers import Layered, Layers
from rules.actions.binding.shelf import Shelf
from rules.actions.carrying.family import Family
from rules.models import Binding, Edition
from rules.models.values import CITATION, INSTRUCTION, PLACEMENT
from rules.text.binding.binder import bind
from rules.text.carrying.carry import SAID, Carried, carry_among
from rules.text.carrying.citing import followed, has_moved
from rules.text.carrying.layers import bases_of, text_under, wording_over
from rules.text.carrying.statements import contains
from rules.text.carrying.substance import holds, terms
from rules.text.carrying.verdicts import GIVEN_UP, Decision, Verdict
from rules.text.changes import Action, Citation
from rules.text.citing.names import title_key
from rules.text.placement import ActiveChange, Placement
from rules.text.structure.blocks import normalise

_MOST_CANDIDATES = 5


class Carrier:
    """Carries changes from `source` to `target`, each after those that it stands on."""

    def __init__(
        self, shelf: Shelf, family: Family, layers: Layers, source: Edition, target: Edition
    ) -> None:
        self._family, self._layers, self._source, self._target = family, layers, source, target
        self._text = shelf.text_of(target)
        self._old, self._new = shelf.text_of(source).rules, self._text.rules

    def bases(self, item: Layered) -> list[Layered]:
        key = self._source.pk
        others = {o.change.pk: o for o in self._beside(item) if o.is_live or o.entry == item.entry}
        active = bases_of(item.active(key), [other.active(key) for other in others.values()])
        return [others[change.key] for change in active]

    def carry(self, item: Layered) -> Binding:
        key = item.bindings[self._source.pk].rule_id or 0
        bases = self.bases(item)
        if self._is_untouched(key, bases):
            placement = item.placement(self._source.pk)
            carried = Carried(Verdict.APPLIES, item.active(self._source.pk).instruction, rule=key)
            return self._binding(item, key, carried, placement)
        heirs = self._family.heirs(key, self._source, self._target)
        carried = self._judge(item, key, bases, heirs)
        if carried.verdict.is_open and (placement := item.placement(self._source.pk)):
            moved = self._family.holders(placement.expected, self._source, self._target)
            if more := [each for each in moved if each not in heirs]:
                heirs += more
                carried = self._judge(item, key, bases, heirs)
        if carried.verdict is Verdict.NEEDS_REVIEW and (errata := self._with_errata(item, bases)):
            # A printing that only takes in errata says nothing that wasn't official already.
            again = self._judge(item, key, errata, heirs)
            if not again.verdict.is_open:
                carried, bases = again, errata
        binding = self._binding(item, key, carried, self._placement(carried, bases))
        if binding.verdict in (Verdict.NEEDS_REVIEW, Verdict.RULE_REMOVED):
            binding.candidates = self._candidates(key, heirs, binding.rule_id)
        return self._as_decided(item, binding)

    def place(self, item: Layered) -> Binding:
        """For a new rule: its place, unless this edition prints the rule itself."""
        binding = self._blank(item, item.change.rule_id, Verdict.APPLIES)
        if printed := self._printing_of(item):
            binding.rule_id, binding.verdict, binding.remark = printed, Verdict.NOW_OFFICIAL, SAID
            return self._as_decided(item, binding)
        before = item.bindings.get(self._source.pk)
        if before is None or before.beside_id not in self._old:
            return binding
        heirs = self._family.heirs(before.beside_id, self._source, self._target)
        if heirs:
            binding.beside_id = heirs[0]
            if has_moved(self._old[before.beside_id], self._new[heirs[0]]):
                binding.verdict = Verdict.MOVED
        else:
            binding.verdict = Verdict.NEEDS_REVIEW
            binding.candidates = self._candidates(before.beside_id, [], None)
            binding.remark = _(
                "The rule that this was placed beside isn't in this edition, so it comes after "
                "the book."
            )
        return self._as_decided(item, binding)

    def _beside(self, item: Layered) -> list[Layered]:
        rule_id = item.bindings[self._source.pk].rule_id or 0
        return [o for o in self._layers.on_rule(self._source, rule_id) if o is not item]

    def _with_errata(self, item: Layered, bases: list[Layered]) -> list[Layered]:
        def is_beneath(other: Layered) -> bool:
            is_official = other.rank < item.rank and other.is_official_text(self._source.pk)
            return is_official or other in bases

        found = list(filter(is_beneath, self._beside(item)))
        return found if found != bases else []

    def _is_untouched(self, key: int, bases: list[Layered]) -> bool:
        if key not in self._new or self._new[key].text != self._old[key].text:
            return False
        return len(self._active(bases, key)) == len(bases) and all(
            base.placement(self._source.pk) == base.placement(self._target.pk) for base in bases
        )

    def _active(self, bases: list[Layered], key: int) -> list[ActiveChange]:
        here = self._layers.on_rule(self._target, key)
        return [base.active(self._target.pk) for base in bases if base in here]

    def _judge(self, item: Layered, key: int, bases: list[Layered], heirs: list[int]) -> Carried:
        printed, ours = self._old[key].text, item.active(self._source.pk)
        beneath = [base.active(self._source.pk) for base in bases]
        texts = {
            each: text_under(self._new[each].text, self._active(bases, each)) for each in heirs
        }
        if instruction := wording_over(ours, printed, beneath):
            return carry_among(instruction, text_under(printed, beneath), key, texts)
        reason = _("This was written on top of another change, which has since been reworded.")
        return Carried(Verdict.NEEDS_REVIEW, reason=reason, rule=next(iter(heirs), key))

    def _placement(self, carried: Carried, bases: list[Layered]) -> Placement | None:
        if carried.verdict.is_open or not carried.instruction or not carried.rule:
            return None
        beneath = self._active(bases, carried.rule)
        landing = bind(carried.instruction, self._new[carried.rule].text, beneath)
        return landing if isinstance(landing, Placement) else None

    def _blank(self, item: Layered, rule_id: int | None, verdict: Verdict) -> Binding:
        return Binding(
            change=item.change,
            edition=self._target,
            carried_from=self._source,
            rule_id=rule_id,
            verdict=verdict,
        )

    def _binding(
        self, item: Layered, key: int, carried: Carried, placement: Placement | None
    ) -> Binding:
        binding = self._blank(item, carried.rule or key, carried.verdict)
        binding.remark, binding.passed = carried.reason, item.bindings[self._source.pk].passed
        binding.placement = placement and PLACEMENT.dump(placement)
        if carried.instruction and carried.instruction != item.instruction:
            binding.instruction = INSTRUCTION.dump(carried.instruction)
        old, new = self._old[key], self._new.get(binding.rule_id or 0)
        cited = item.citation_in(self._source.pk)
        citation = followed(cited, old, new) if new else cited
        if citation != item.citation:
            binding.citation = CITATION.dump(citation)
        if (
            new
            and carried.verdict is Verdict.APPLIES
            and (has_moved(old, new) or citation != cited)
        ):
            binding.verdict = Verdict.MOVED
        if carried.verdict is Verdict.NOW_OFFICIAL:
            if new is None:
                binding.rule_id, binding.reason = None, carried.reason
        elif carried.verdict.is_open:
            binding.instruction = carried.instruction and INSTRUCTION.dump(carried.instruction)
            if new is None or item.instruction.action is not Action.NOTE:
                binding.reason = carried.reason
        return binding

    def _as_decided(self, item: Layered, binding: Binding) -> Binding:
        """What was given up for one edition isn't asked about again for the next."""
        before = item.bindings.get(self._target.previous_id or 0)
        if before and before.decision in GIVEN_UP:
            if Verdict(binding.verdict).is_open:
                binding.decision = before.decision
            elif before.erratum_id:
                binding.decision, binding.erratum_id = before.decision, before.erratum_id
        is_restored = not self._family.is_later(self._target, self._source)
        if binding.verdict == Verdict.NOW_OFFICIAL and is_restored:
            # An entry that brings back an older wording mustn't retire for it.
            binding.decision = Decision.DISMISSED
        return binding

    def _candidates(self, key: int, heirs: list[int], chosen: int | None) -> list[int]:
        old = self._old[key]
        titled = self._text.find(Citation(old.title)) if old.title else None
        above = None if key in self._new else old.parent
        found = dict.fromkeys([*heirs, titled, above])
        keys = [each for each in found if isinstance(each, int) and each in self._new]
        return [each for each in keys if each != chosen][:_MOST_CANDIDATES]

    def _printing_of(self, item: Layered) -> int | None:
        """The rule that newly prints all that an added one says."""
        text, title = normalise(item.instruction.text), title_key(item.citation.title)
        longest = max(filter(str.isalpha, text.split()), key=len, default="")
        for key, rule in self._new.items():
            before = self._old.get(key, replace(rule, text="")).text
            if rule.text == before or (longest not in rule.text and title_key(rule.title) != title):
                continue
            is_said = contains(rule.text, text) or terms(rule.text) == terms(text) != ()
            if is_said and not holds(terms(before), terms(text)):
                return key
        return None
