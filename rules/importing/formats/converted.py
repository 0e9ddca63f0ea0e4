"""What every format's reader returns."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.importing.drafts import Doubt, DraftPicture

PAGE_MARK = "<!-- page "

Progress = Callable[[str], None]


@dataclass(frozen=True, slots=True)
class Converted:
    """A file as Markdown.

    Pictures are referred to as `/pictures/<digest>`, and a printed page starts at a line
    `<!-- page N -->`. `title` is what the file calls itself, outside its text.
    """

    markdown: str
    pictures: tuple[DraftPicture, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    title: str = ""
