"""Text in, draft sheet out."""

import re
from pathlib import Path

from rules.errors import InputError
from rules.importing.drafts import DraftNote, DraftSheet
from rules.importing.front_matter import split_front_matter
from rules.importing.sheets.details import with_details
from rules.importing.sheets.lines.chunks import Chunk, Shape, split_chunks
from rules.importing.sheets.lines.markers import Role
from rules.importing.sheets.lines.noise import without_noise
from rules.importing.sheets.lines.tidying import tidy_lines
from rules.importing.sheets.outlining.guessing import guess_structure
from rules.importing.sheets.outlining.holders import (
    Numbering,
    draft_entry,
    draft_mod,
    draft_section,
)
from rules.importing.sheets.outlining.outline import Outline
from rules.importing.sheets.outlining.strays import stray_doubts
from rules.importing.sheets.outlining.texts import Texts, lines_of
from rules.importing.sheets.splitting.run_ons import part_run_ons
from rules.importing.sheets.splitting.splitter import split_parts

_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f\ufeff\ud800-\udfff]")
_MARKED = re.compile(r"^(?:#{1,6} +(?:entry|section|mod):|:::)", re.IGNORECASE | re.MULTILINE)


def read_sheet(text: str, folder: Path | None = None) -> DraftSheet:
    """Read a sheet, marked up or not. Its pictures are looked for in `folder`."""
    source = _CONTROL.sub("", re.sub("\r\n?", "\n", text))
    fields, body = split_front_matter(source)
    texts = Texts(folder)
    chunks, noise = _read_chunks(body)
    definitions = [chunk for chunk in chunks if chunk.shape is Shape.DEFINITION]
    chunks = [chunk for chunk in chunks if chunk.shape is not Shape.DEFINITION]
    outline = Outline(texts)
    if fields:
        blanked = len(body) - len(body.lstrip("\n"))
        outline.notes.append(DraftNote("heading", ((1, max(blanked, 1)),)))
    parts = guess_structure(split_parts(texts.resolve_references(chunks, definitions)))
    for part in parts:
        outline.add(part)
    outline.finish()
    doubted = {n for doubt in outline.doubts for a, b in doubt.lines for n in range(a, b + 1)}
    outline.doubts += [doubt for doubt in stray_doubts(parts) if doubt.lines[0][0] not in doubted]
    if definitions or noise:
        outline.notes.append(DraftNote("caption", lines_of([*definitions, *noise])))
    sheet = with_details(_draft(outline, texts), fields, source)
    if not sheet.entries:
        last = source.rstrip().count("\n") + 1
        where = "Line 1 holds" if last == 1 else f"Lines 1 to {last} hold"
        raise InputError(
            f"{where} no entries. Start each with the rule that it changes, as in "
            "“Tacking (p.20RB): Delete the last sentence.”"
        )
    return sheet


def _read_chunks(body: str) -> tuple[list[Chunk], list[Chunk]]:
    """The text, and the lines left out as noise. A sheet written with markers has none."""
    written = list(enumerate(body.split("\n"), 1))
    if _MARKED.search(body):
        return split_chunks(written), []
    lines = without_noise(tidy_lines(body))
    kept = {number for number, line in lines if line.strip()}
    noise = [
        Chunk(Shape.PROSE, line, n, n) for n, line in written if line.strip() and n not in kept
    ]
    return part_run_ons(split_chunks(lines)), noise


def _draft(outline: Outline, texts: Texts) -> DraftSheet:
    sections = Numbering(Role.SECTION, outline.sections)
    mods = Numbering(Role.MOD, outline.mods)
    return DraftSheet(
        entries=tuple(draft_entry(entry, sections, mods) for entry in outline.entries),
        title=outline.title,
        intro=outline.intro.prose,
        closing=outline.closing.prose,
        sections=tuple(map(draft_section, outline.sections)),
        mods=tuple(draft_mod(mod, sections) for mod in outline.mods),
        notes=tuple(outline.notes),
        doubts=tuple(sorted([*outline.doubts, *texts.doubts], key=lambda doubt: doubt.lines)),
        pictures=texts.pictures,
    )
