"""Where else a book's or a sheet's words stand. It finds private copies too: filter to show."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Q, QuerySet

from rules.models import Book, Change, Edition, EntryRevision, ErrataEntry, PrintedRule, Sheet
from rules.queries.takedowns.targets import Thing
from rules.text.citing.names import fold_words
from rules.text.structure.plain import plain_text

# Fewer words than this in a row only say where a change goes, as they do for any printed book.
PASSAGE_WORDS = 12


@dataclass(frozen=True)
class Copies:
    """Ids. `entries` are outside `sheets`."""

    sheets: set[int] = field(default_factory=set)
    entries: set[int] = field(default_factory=set)

    def __bool__(self) -> bool:
        return bool(self.sheets or self.entries)


def copies_of(thing: Thing) -> Copies:
    match thing:
        case Sheet():
            return _of_sheet(thing)
        case Edition():
            return _repeating(thing.book, PrintedRule.objects.filter(edition=thing))
        case Book():
            return _repeating(thing, PrintedRule.objects.filter(edition__book=thing))
    return Copies()


def _of_sheet(sheet: Sheet) -> Copies:
    """Copies of copies too."""
    sheets, entries = {sheet.pk}, set[int]()
    while more := _ids(Sheet.objects.filter(copied_from__in=sheets)) - sheets:
        sheets |= more
    others = ErrataEntry.objects.exclude(sheet__in=sheets)
    while True:
        is_copy = Q(copied_from__entry__sheet__in=sheets) | Q(copied_from__entry__in=entries)
        if not (more := _ids(others.filter(is_copy)) - entries):
            return Copies(sheets - {sheet.pk}, entries)
        entries |= more


def _ids(rows: QuerySet[Any]) -> set[int]:
    return set(rows.values_list("pk", flat=True))


def _repeating(book: Book, printed: QuerySet[PrintedRule]) -> Copies:
    """In any of their wordings, since history and packets show the old ones."""
    changes = Change.objects.filter(revision__entry__sheet__game=book.game_id)
    revisions = EntryRevision.objects.filter(entry__sheet__game=book.game_id)
    said: list[tuple[Any, ...]] = [
        *changes.values_list("revision__entry", "instruction"),
        *revisions.values_list("entry", "rationale", "questions", "examples"),
    ]
    sayers = defaultdict[tuple[str, ...], set[int]](set)
    for entry, *values in said:
        for text in _strings(values):
            for passage in _passages(text):
                sayers[passage].add(entry)
    texts = printed.values_list("text", flat=True).iterator() if sayers else ()
    found = (sayers.get(passage, ()) for text in texts for passage in _passages(text))
    return Copies(entries={entry for entries in found for entry in entries})


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _strings(each)


def _passages(text: str) -> Iterator[tuple[str, ...]]:
    words = list(fold_words(plain_text(text)))
    return zip(*(words[start:] for start in range(PASSAGE_WORDS)), strict=False)
