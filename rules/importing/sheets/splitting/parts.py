"""A sheet as a run of parts: something that opens one, and the chunks under it."""

from dataclasses import dataclass, field

from rules.importing.drafts import DraftChange
from rules.importing.sheets.citations.targets import Target
from rules.importing.sheets.instructions.clause import Clause
from rules.importing.sheets.lines.chunks import Chunk
from rules.importing.sheets.lines.markers import Aside, Field, Heading, Topic


@dataclass(slots=True)
class Item:
    """A citation with its instruction, if it has one.

    `follows` keeps it in the entry of the item before. `wording` is new text whose end is marked,
    and `preface` the reasons given before the instruction. It is `unsure` if the end of its
    wording is only a guess.
    """

    target: Target
    clause: Clause | None = None
    follows: bool = False
    wording: list[Chunk] | None = None
    preface: list[Chunk] = field(default_factory=list)
    exact: DraftChange | None = None
    unsure: bool = False

    @property
    def takes_text(self) -> bool:
        """Whether the unmarked text under it is its wording."""
        return self.wording is None and (self.clause is None or self.clause.text is None)


@dataclass(slots=True)
class Part:
    """`head` holds the chunks that `opener` was read from; a part with no opener is loose text.

    A `marked` part lies under an explicit heading, where nothing is guessed.
    """

    opener: Heading | Field | Aside | Item | None
    head: list[Chunk] = field(default_factory=list)
    body: list[Chunk] = field(default_factory=list)
    marked: bool = False

    @property
    def item(self) -> Item | None:
        return self.opener if isinstance(self.opener, Item) else None

    @property
    def heading(self) -> Heading | None:
        return self.opener if isinstance(self.opener, Heading) else None

    @property
    def topic(self) -> Topic | None:
        return self.opener.topic if isinstance(self.opener, Aside) else None

    @property
    def makes_entry(self) -> bool:
        return bool(self.item or self.topic is Topic.QUESTION)

    @property
    def chunks(self) -> list[Chunk]:
        inner = [*self.item.preface, *(self.item.wording or [])] if self.item else []
        return [*self.head, *inner, *self.body]

    @property
    def awaits_wording(self) -> bool:
        item = self.item
        return bool(item and (item.clause or item.exact) and item.takes_text and not self.body)
