"""What a stretch of prose points at: a rule, a part of it and perhaps some of its words."""

from dataclasses import dataclass, field, replace

from rules.text.changes import Address, Citation, Step, Unit

_DEPTH = {
    Unit.SUBENTRY: 0,
    Unit.TABLE: 1,
    Unit.PARAGRAPH: 1,
    Unit.BULLET: 2,
    Unit.ROW: 2,
    Unit.SENTENCE: 3,
    Unit.CELL: 3,
}


@dataclass
class Target:
    """Filled in as phrases are read. Each group of `pages` is a place of its own.

    `others` holds the further units of "the second and fifth sentences", and `above` the names
    that a line above has cited.
    """

    names: list[str] = field(default_factory=list)
    number: str = ""
    other_numbers: list[str] = field(default_factory=list)
    book: str = ""
    pages: list[tuple[int, ...]] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    others: list[Step] = field(default_factory=list)
    words: str | None = None
    every: bool = False
    occurrence: int | None = None
    whole: bool = False
    old: str | None = None
    tag: str = ""
    version_mark: str = ""
    label: str = ""
    above: list[str] = field(default_factory=list)
    doubt: str = ""

    @property
    def located(self) -> bool:
        return bool(self.pages or self.number)

    @property
    def cites(self) -> bool:
        return self.located or bool(self.names or self.book)

    @property
    def is_text(self) -> bool:
        """Whether this is surely a piece of text, and not a thing on the table."""
        return bool(self.steps or self.words or self.whole or self.located)

    @property
    def address(self) -> Address:
        steps = sorted(self.steps, key=lambda step: _DEPTH[step.unit])
        words = [] if self.words is None else [Step(Unit.WORDS, self.occurrence, every=self.every)]
        return (*steps, *words)

    @property
    def citations(self) -> list[Citation]:
        *path, title = self.names or [""]
        places = self.pages or [()]
        return [
            Citation(title, number, self.book, pages, tuple(path))
            for number in (self.number, *self.other_numbers)
            for pages in places
        ]

    @property
    def each_unit(self) -> list["Target"]:
        return [self, *(self.narrowed(Target(steps=[step])) for step in self.others)]

    def inside(self, outer: list[Step]) -> "Target":
        """This target within those of some steps that are large enough to hold it."""
        depth = min((_DEPTH[step.unit] for step in self.steps), default=len(_DEPTH))
        return replace(self, steps=[s for s in outer if _DEPTH[s.unit] < depth] + self.steps)

    def rule_only(self) -> "Target":
        return Target(
            list(self.names), self.number, list(self.other_numbers), self.book, list(self.pages)
        )

    def quoting(self, old: str) -> "Target":
        """With old wording: a check on the part that is named, or else the very words meant."""
        whole_part = self.steps and self.tag != "words follow"
        return replace(self, old=old) if whole_part else replace(self, words=old)

    def narrowed(self, inner: "Target") -> "Target":
        """This target with what a later phrase adds to it."""
        known = {name.casefold() for name in self.names}
        # After "3rd paragraph", "the paragraph" is that one.
        own = {Step(step.unit) for step in self.steps}
        steps = [step for step in inner.steps if step not in own]
        units = {step.unit for step in steps}
        return replace(
            self,
            names=self.names + [name for name in inner.names if name.casefold() not in known],
            number=inner.number or self.number,
            other_numbers=inner.other_numbers or self.other_numbers,
            book=inner.book or self.book,
            pages=list(inner.pages or self.pages),
            steps=[step for step in self.steps if step.unit not in units] + steps,
            others=inner.others or [step for step in self.others if step.unit not in units],
            words=inner.words or self.words,
            every=inner.every or self.every,
            occurrence=inner.occurrence or self.occurrence,
            whole=inner.whole or self.whole,
            old=inner.old or self.old,
            tag=inner.tag or self.tag,
            version_mark=inner.version_mark or self.version_mark,
            doubt=inner.doubt or self.doubt,
        )
