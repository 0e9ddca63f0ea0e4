"""What the pages of a game and of a packet have in common: a reading, links, and a frame."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rules.queries.choices import Choices
from rules.queries.reading import Reading
from rules.queries.values import BookInfo
from rules.views.links import Links
from rules.views.requests import wants_fragment

# A template takes several times longer over a name that is missing than over one that is None.
_ABSENT = dict.fromkeys(["node", "ancestors", "packet", "version", "is_one_file"])


@dataclass(frozen=True)
class Desk:
    """A reading laid out for one request. A packet has no `choices`: its switches are fixed."""

    request: HttpRequest
    title: str
    reading: Reading
    links: Links
    choices: Choices | None = None
    frame: dict[str, Any] | None = None

    def render(self, template: str, context: dict[str, Any], status: int = 200) -> HttpResponse:
        shared = {
            "desk": self,
            "links": self.links,
            **_ABSENT,
            "layout": "_fragment.html" if wants_fragment(self.request) else "base.html",
        }
        return render(self.request, template, shared | (self.frame or {}) | context, status=status)

    @property
    def parameters(self) -> dict[str, str]:
        """The ruleset, for forms to carry."""
        return self.choices.ruleset.parameters() if self.choices else {}

    @property
    def switch_count(self) -> int:
        ruleset = self.choices.ruleset if self.choices else None
        return len(ruleset.sheets) + len(ruleset.on) + len(ruleset.off) if ruleset else 0

    @property
    def edition_choices(self) -> list[tuple[BookInfo, list[BookInfo]]]:
        """Each book as it is being read, where there is another edition to choose."""
        shelves = self.choices.catalogue.books if self.choices else []
        return [
            (book, editions)
            for book, shelved in zip(self.reading.books, shelves, strict=False)
            if (editions := list(shelved.editions.values())) not in ([], [book])
        ]
