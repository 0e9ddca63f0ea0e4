"""What a sheet says of itself in its front matter."""

import datetime
import json
import re
from dataclasses import replace

from rules.errors import InputError
from rules.importing.drafts import DraftSheet
from rules.importing.front_matter import FrontMatter, split_front_matter
from rules.importing.sheets.lines.markers import quoted, unquoted

_TEXTS = ("title", "slug", "source", "credit")
_ANSWERS = {"yes": True, "true": True, "no": False, "false": False}
_BOOK = re.compile(r'("(?>[^"\\]|\\.)*+"|[^=:]*+)\s*(?:[=:](.*))?', re.DOTALL)


def with_details(sheet: DraftSheet, fields: FrontMatter, source: str) -> DraftSheet:
    try:
        return replace(
            sheet,
            title=_text(fields, "title") or sheet.title,
            slug=_text(fields, "slug"),
            source=_text(fields, "source"),
            credit=_text(fields, "credit"),
            date=_date(fields),
            official=_answer(fields, "official"),
            entered=_answer(fields, "entered"),
            private=_answer(fields, "private"),
            books=_books(fields),
        )
    except _BadValueError as error:
        key, advice = error.args
        lines = enumerate(source.lower().split("\n"), 1)
        number = next((number for number, line in lines if line.startswith(key)), 1)
        raise InputError(
            f"Line {number}: “{_text(fields, key)[:40]}” won't do for “{key}”. {advice}"
        ) from None


class _BadValueError(Exception):
    """A key of the front matter, and what to put there."""


def _text(fields: FrontMatter, key: str) -> str:
    value = fields.get(key, "")
    return value if isinstance(value, str) else ", ".join(value)


def _date(fields: FrontMatter) -> datetime.date | None:
    try:
        return datetime.date.fromisoformat(text) if (text := _text(fields, "date")) else None
    except ValueError:
        raise _BadValueError("date", "Write the year, month and day, as 2025-03-01.") from None


def _answer(fields: FrontMatter, key: str) -> bool | None:
    text = _text(fields, key).lower()
    if text and text not in _ANSWERS:
        raise _BadValueError(key, "Write yes or no.")
    return _ANSWERS.get(text)


def _books(fields: FrontMatter) -> tuple[tuple[str, str], ...]:
    value = fields.get("books") or []
    books = []
    for item in value.split(";") if isinstance(value, str) else value:
        match = _BOOK.fullmatch(item.strip())
        if not match or match[2] is None or not match[1]:
            raise _BadValueError("books", "List each on its own line, as “- RB = Rulebook”.")
        books.append((unquoted(match[1]), unquoted(match[2])))
    return tuple(books)


def write_details(sheet: DraftSheet) -> str:
    lines = [f"{key}: {_value(text)}" for key in _TEXTS if (text := getattr(sheet, key))]
    if sheet.date:
        lines.append(f"date: {sheet.date.isoformat()}")
    for key in ("official", "entered", "private"):
        if (answer := getattr(sheet, key)) is not None:
            lines.append(f"{key}: {'yes' if answer else 'no'}")
    if sheet.books:
        lines.append("books:")
        books = (f"{quoted(code, '=:')} = {quoted(title)}" for code, title in sheet.books)
        lines += [f"  - {_value(book)}" for book in books]
    return "\n".join(["---", *lines, "---"]) if lines else ""


def _value(text: str) -> str:
    """Quoted only where it would otherwise be read as something else."""
    read, _ = split_front_matter(f"---\nkey: {text}\n---")
    return text if read == {"key": text} else json.dumps(text, ensure_ascii=False)
