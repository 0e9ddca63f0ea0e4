"""Draft sheet in, text out.

The reader is generous, so plain text can look like a marker or an instruction. Rather than keep a
second list of what it might mistake, the writer reads each piece back, and fences or spells out
those that don't come back the same.
"""

import base64
import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from rules.errors import InputError
from rules.importing.drafts import DraftChange, DraftEntry, DraftMod, DraftSection, DraftSheet
from rules.importing.sheets.details import write_details
from rules.importing.sheets.lines.markers import quoted
from rules.importing.sheets.outlining.holders import default_kind
from rules.importing.sheets.phrasing import phrasings
from rules.importing.sheets.reader import read_sheet
from rules.importing.sheets.splitting.exact import write_exact
from rules.text.entries import Example
from rules.text.structure.blocks import BlockKind, join_blocks, kind_of

_Labeller = Callable[[str, str], str]

_PICTURE = re.compile(r"\]\(/pictures/([0-9a-f]{64})\)")
_LETTERED = re.compile(r"Example [A-Z0-9]{1,2}")
_LABEL_LENGTH = 12
_ANY_ENTRY = "### Entry: Any\n\nAny: No change."


def write_sheet(draft: DraftSheet) -> str:
    pieces = [write_details(draft)]
    if draft.intro:
        pieces.append(_prose("Introduction", draft.intro, lambda sheet: sheet.intro))
    pieces += _Body(draft).pieces()
    if draft.closing:
        pieces.append(_prose("Closing", draft.closing, lambda sheet: sheet.closing))
    return _with_pictures(join_blocks(*pieces), draft) + "\n"


class _Body:
    """Headings go in as the entries reach them, and markers say what their order can't."""

    def __init__(self, draft: DraftSheet) -> None:
        self._draft = draft
        self._sections = self._mods = 0
        self._open_mod: int | None = None

    @property
    def _open_section(self) -> int | None:
        return self._sections - 1 if self._sections else None

    def pieces(self) -> Iterator[str]:
        for entry in self._draft.entries:
            yield from self._reach_mod(entry.mod)
            yield from self._reach_section(entry.section)
            if entry.mod != self._open_mod:
                self._open_mod = None
            fields = _placement("section", entry.section, self._open_section)
            fields += _placement("mod", entry.mod, self._open_mod)
            yield _entry(entry, "###" if self._open_mod is None else "####", fields)
        yield from self._reach_mod(len(self._draft.mods) - 1)
        yield from self._reach_section(len(self._draft.sections) - 1)

    def _reach_section(self, index: int | None) -> Iterator[str]:
        while index is not None and self._sections <= index:
            yield _section(self._draft.sections[self._sections])
            self._sections, self._open_mod = self._sections + 1, None

    def _reach_mod(self, index: int | None) -> Iterator[str]:
        while index is not None and self._mods <= index:
            mod = self._draft.mods[self._mods]
            yield from self._reach_section(mod.section)
            yield _mod(mod, _placement("section", mod.section, self._open_section))
            self._mods, self._open_mod = self._mods + 1, self._mods


def _placement(name: str, index: int | None, implied: int | None) -> list[str]:
    return [] if index == implied else [f"In {name}: {'none' if index is None else index + 1}"]


def _plain(label: str, text: str) -> str:
    inline = kind_of(text) is BlockKind.PARAGRAPH and not label.startswith("#")
    return f"{label} {text}".rstrip() if inline else f"{label}\n\n{text}"


def _fenced(label: str, text: str) -> str:
    fence = ":" * max([3, *(len(run) + 1 for run in re.findall(":{3,}", text))])
    return f"{label}\n\n{fence}\n{text}\n{fence}"


def _reads_back(text: str, is_right: Callable[[DraftSheet], bool]) -> bool:
    """Whether the text reads as it should, and leaves alone what comes after it."""
    try:
        sheet = read_sheet(f"{text}\n\n{_ANY_ENTRY}")
    except InputError:
        return False
    return sheet.entries[-1].title == "Any" and not sheet.pictures and is_right(sheet)


def _plain_or_fenced(
    write: Callable[[_Labeller], str], is_right: Callable[[DraftSheet], bool]
) -> str:
    plain = write(_plain)
    return plain if _reads_back(plain, is_right) else write(_fenced)


def _prose(heading: str, text: str, read: Callable[[DraftSheet], str]) -> str:
    return _plain_or_fenced(
        lambda label: label(f"## {heading}", text),
        lambda sheet: read(sheet) == text and len(sheet.entries) == 1,
    )


def _fields(*values: tuple[str, str]) -> list[str]:
    return [f"{key}: {quoted(value)}" for key, value in values if value]


def _relations(holder: DraftMod | DraftEntry) -> list[str]:
    pairs = (("Requires", holder.requires), ("Excludes", holder.excludes))
    return [f"{key}: {'; '.join(quoted(n, ';') for n in names)}" for key, names in pairs if names]


def _why(rationale: str, label: _Labeller) -> str:
    return label("Why:", rationale) if rationale else ""


def _examples(examples: tuple[Example, ...], label: _Labeller) -> Iterator[str]:
    for example in examples:
        name = example.title or "Example"
        if example.title and not _LETTERED.fullmatch(name):
            name = f"Example ({quoted(name, '()')})"
        if example.before is None:
            yield label(f"{name}:", example.after)
        else:
            yield label(f"{name}, as printed:", example.before)
            yield label(f"{name}, with this change:", example.after)


def _section(section: DraftSection) -> str:
    top = [f"## Section: {quoted(section.title)}", *_fields(("Slug", section.slug))]
    return _plain_or_fenced(
        lambda label: join_blocks(
            *top, _why(section.rationale, label), *_examples(section.examples, label)
        ),
        lambda sheet: sheet.sections == (section,) and len(sheet.entries) == 1,
    )


def _mod(mod: DraftMod, placement: list[str]) -> str:
    heading = f"### Mod: {quoted(mod.title)}"
    why = _plain_or_fenced(
        lambda label: join_blocks(heading, _why(mod.rationale, label)),
        lambda sheet: (
            [m.rationale for m in sheet.mods] == [mod.rationale] and len(sheet.entries) == 1
        ),
    )
    fields = [*_fields(("Slug", mod.slug)), *_relations(mod), *placement]
    return join_blocks(heading, "\n".join(fields), why.removeprefix(heading).lstrip())


def _entry(entry: DraftEntry, hashes: str, placement: list[str]) -> str:
    fields = _fields(
        ("Slug", entry.slug),
        ("Kind", "" if entry.kind is default_kind(entry.changes) else entry.kind),
        ("Status", entry.status or ""),
        ("Absorbed by", entry.absorbed_by),
        ("Version", entry.version_mark),
        ("Copied from", entry.credit),
    )
    markers = "\n".join([*fields, *_relations(entry), *placement])
    return join_blocks(f"{hashes} Entry: {quoted(entry.title)}", markers, _entry_body(entry))


def _entry_body(entry: DraftEntry) -> str:
    """The plainest that reads back whole: one piece's text may swallow or alter the next piece."""
    plain = [_change(change) for change in entry.changes]
    for label in (_plain, _fenced):
        body = join_blocks(*plain, *_explanations(entry, label))
        if _says(body, entry):
            return body
    exact = [_exact(change) for change in entry.changes]
    return join_blocks(*exact, *_explanations(entry, _fenced))


def _says(body: str, entry: DraftEntry) -> bool:
    def content(entry: DraftEntry) -> tuple[object, ...]:
        return entry.changes, entry.rationale, entry.questions, entry.examples

    def is_right(sheet: DraftSheet) -> bool:
        read = sheet.entries[0]
        return len(sheet.entries) == 2 and content(read) == content(entry) and _is_bare(read)

    return _reads_back(f"### Entry: {quoted(entry.title)}\n\n{body}", is_right)


def _is_bare(entry: DraftEntry) -> bool:
    """Whether no text of the entry was taken for a one-line marker."""
    bare = DraftEntry(entry.title, default_kind(entry.changes), entry.changes)
    return replace(entry, rationale="", questions=(), examples=(), lines=()) == bare


def _explanations(entry: DraftEntry, label: _Labeller) -> Iterator[str]:
    yield _why(entry.rationale, label)
    for question in entry.questions:
        pair = label("Q:", question.question), label("A:", question.answer)
        yield ("\n\n" if "\n" in pair[0] else "\n").join(pair)
    yield from _examples(entry.examples, label)


def _change(change: DraftChange) -> str:
    text = change.instruction.text
    alone = DraftEntry("Any", default_kind((change,)), (change,))
    for line in phrasings(change):
        ways = (f"{line}\n\n{text}", _fenced(line, text)) if line.endswith(":") else (line,)
        for way in ways:
            if _says(way, alone):
                return way
    return _exact(change)


def _exact(change: DraftChange) -> str:
    text = change.instruction.text
    return _fenced(write_exact(change), text) if text else write_exact(change)


def _with_pictures(text: str, draft: DraftSheet) -> str:
    labels = {picture.digest: picture.digest[:_LABEL_LENGTH] for picture in draft.pictures}
    text = _PICTURE.sub(lambda m: f"][{labels[m[1]]}]" if m[1] in labels else m[0], text)
    definitions = (
        f"[{labels[picture.digest]}]: data:{picture.content_type};base64,"
        + base64.b64encode(picture.data).decode()
        for picture in draft.pictures
    )
    return join_blocks(text, *definitions)
