"""The text that an author writes on top of, and the changes that turn it into theirs."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from rules.text.authoring.deriving import derive
from rules.text.binding.binder import bind
from rules.text.changes import Action, Instruction
from rules.text.placement import ActiveChange, Placement
from rules.text.resolver import merge


@dataclass(frozen=True)
class Ground:
    """One rule's printed text with the changes `beneath`. Private wording is not for `quoting`."""

    printed: str | None
    beneath: tuple[ActiveChange, ...] = ()
    quoting: bool = True

    @cached_property
    def text(self) -> str | None:
        return merge(self.printed, self.beneath).text

    def place(self, instruction: Instruction) -> Placement | None:
        landing = bind(instruction, self.printed, self.beneath)
        return landing if isinstance(landing, Placement) else None

    def after(self, instructions: Sequence[Instruction]) -> str | None:
        """The text with these made to it, or `None` if one of them has no place."""
        ours = [
            ActiveChange(-index, "", instruction, placement=self.place(instruction))
            for index, instruction in enumerate(instructions, 1)
        ]
        fits = all(change.placement for change in ours)
        return merge(self.printed, [*self.beneath, *ours]).text if fits else None

    def changes_for(self, typed: str, earlier: Sequence[Instruction] = ()) -> list[Instruction]:
        """What makes the text read as typed. Those of `earlier` that still help are kept."""
        derived = self._derive(typed)
        if self.quoting and self.after(derived) != typed:
            return [Instruction(Action.REPLACE, text=typed)]
        for instruction in earlier:
            same = self._derive(self.after([instruction]))
            if same and all(each in derived for each in same):
                kept = [instruction if each == same[0] else each for each in derived]
                kept = [each for each in kept if each not in same[1:]]
                derived = kept if self.after(kept) == typed else derived
        return derived

    def _derive(self, typed: str | None) -> list[Instruction]:
        return [] if typed is None else list(derive(self.text or "", typed, quoting=self.quoting))
