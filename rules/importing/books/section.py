"""A heading or numbered paragraph, and the lines under it."""

from dataclasses import dataclass, field

from rules.importing.books.numbering import Parts


@dataclass(slots=True)
class Section:
    """A rule in the making. `level` is its heading's, and 0 when it has none."""

    title: str = ""
    number: str = ""
    parts: Parts = ()
    level: int = 0
    depth: int = 0
    heading: str = ""
    lines: list[str] = field(default_factory=list)
    stated_pages: tuple[int, ...] = ()
    marked_pages: set[int] = field(default_factory=set)
    anchors: list[str] = field(default_factory=list)

    @property
    def pages(self) -> tuple[int, ...]:
        return self.stated_pages or tuple(sorted(self.marked_pages))

    @property
    def has_text(self) -> bool:
        return any(self.lines)

    @property
    def is_preamble(self) -> bool:
        return not self.level and not self.number
