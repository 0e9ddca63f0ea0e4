"""Where a change's words went, and what a change makes of a text."""

from dataclasses import dataclass
from functools import lru_cache

from rules.text.binding.binder import bind
from rules.text.changes import Instruction
from rules.text.placement import ActiveChange, Placement
from rules.text.resolver import merge


@dataclass(frozen=True, slots=True)
class Trail:
    """A change aimed at its words in another text, or unless `is_intact` at what they became."""

    instruction: Instruction
    is_intact: bool


@lru_cache(maxsize=256)
def applied(instruction: Instruction, text: str) -> str | None:
    placement = bind(instruction, text)
    if not isinstance(placement, Placement):
        return None
    return merge(text, [ActiveChange(0, "", instruction, placement=placement)]).text
