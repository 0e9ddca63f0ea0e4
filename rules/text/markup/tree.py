"""A parsed block: elements whose leaves are flat runs of formatted text."""

from dataclasses import dataclass, replace
from enum import Enum
from typing import NamedTuple

from rules.text.citing.references import Reference


class Mark(Enum):
    CHANGED = "changed"
    INSERTED = "inserted"
    DELETED = "deleted"


class Style(NamedTuple):
    """An inline element. A link has a `url`, or a `rule` whose URL depends on the reader."""

    tag: str
    url: str = ""
    rule: Reference | None = None
    outside: bool = False


class Run(NamedTuple):
    """Text in one set of styles, outermost first.

    A line break, a picture or an icon is one character of `text`, and is written as its `html`.
    """

    text: str
    styles: tuple[Style, ...] = ()
    html: str = ""
    mark: Mark | None = None


@dataclass(frozen=True, slots=True)
class Node:
    """An element: its own text, then the elements inside it.

    `number` is an ordered list item's. `mark` is set where the whole element came or went.
    """

    tag: str
    runs: tuple[Run, ...] = ()
    children: tuple["Node", ...] = ()
    number: int | None = None
    mark: Mark | None = None

    @property
    def text(self) -> str:
        own = "".join(run.html or run.text for run in self.runs)
        return " ".join([own, *(child.text for child in self.children)])

    def marked(self, mark: Mark) -> "Node":
        return replace(
            self,
            runs=tuple(run._replace(mark=mark) for run in self.runs),
            children=tuple(child.marked(mark) for child in self.children),
            mark=mark,
        )
