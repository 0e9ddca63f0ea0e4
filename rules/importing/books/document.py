"""One file of a book, between its conversion and its outline."""

from dataclasses import dataclass, field
from pathlib import Path

from rules.importing.drafts import DraftPicture
from rules.importing.front_matter import FrontMatter


@dataclass(frozen=True, slots=True)
class Document:
    """One file of a book, whatever its format, as Markdown with marks and without HTML."""

    path: Path
    markdown: str
    fields: FrontMatter = field(default_factory=dict)
    footnotes: dict[str, str] = field(default_factory=dict)
    problems: tuple[str, ...] = ()
    pictures: tuple[DraftPicture, ...] = ()

    def field_text(self, *names: str) -> str:
        """The first of these front matter fields that has a value, on one line."""
        value = next(filter(None, map(self.fields.get, names)), "")
        return " ".join((value if isinstance(value, str) else ", ".join(value)).split())
