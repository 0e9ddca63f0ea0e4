"""The steps from a book's files to its draft."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from rules.errors import InputError
from rules.importing.books.chapters import Chapter, arrange
from rules.importing.books.definitions import Footnotes
from rules.importing.books.document import Document
from rules.importing.books.files import find_files, read_document
from rules.importing.books.lines import read_lines
from rules.importing.books.links import Links
from rules.importing.books.marks import MARK, has_page_marks
from rules.importing.books.outline import outline
from rules.importing.collecting import PictureCollector
from rules.importing.drafts import Doubt, DraftBook, DraftPicture, DraftRule
from rules.importing.formats import Progress
from rules.text.structure.blocks import normalise

_DEAD_LINKS_NAMED = 10


def read_book(
    paths: Sequence[Path], progress: Progress | None = None, *, loose_pictures: bool = False
) -> DraftBook:
    """Read files and folders as one book. `progress` is told of each step as it starts."""
    report = progress or (lambda _: None)
    files = find_files(paths)
    chapters = list(_read_chapters(files.paths, report))
    title = arrange(chapters)
    count = sum(len(chapter.sections) for chapter in chapters)
    if not count:
        names = ", ".join(f"“{path.name}”" for path in paths)
        raise InputError(f"No rules were found in {names}. Check that it is the right file.")
    report(f"Laying out {count:,} rules")
    links, collector = Links(chapters), PictureCollector(files.folder, loose=loose_pictures)
    rules = tuple(_finish_rules(chapters, links, collector))
    documents = [chapter.document for chapter in chapters]
    problems = [*files.problems, *(p for document in documents for p in document.problems)]
    problems += [*collector.problems, *_explain_dead_links(links.dead)]
    return DraftBook(
        rules,
        title=title,
        edition=_first_field(documents, "edition", "version"),
        language=_first_field(documents, "language", "lang"),
        licence=_first_field(documents, "licence", "license"),
        aliases=_aliases(documents),
        pictures=_pictures(documents, collector),
        doubts=tuple(map(Doubt, problems)),
    )


def _read_chapters(paths: Sequence[Path], report: Progress) -> Iterator[Chapter]:
    page = None
    for count, path in enumerate(paths, 1):
        report(f"Reading {path.name} ({count} of {len(paths)})")
        document = read_document(path, report)
        # A file with no page marks of its own can't be trusted to fit on the last file's page.
        lines = read_lines(document.markdown, page if has_page_marks(document.markdown) else None)
        page = next((line.pages[-1] for line in reversed(lines) if line.pages), None)
        yield Chapter(document, outline(lines))


def _finish_rules(
    chapters: list[Chapter], links: Links, collector: PictureCollector
) -> Iterator[DraftRule]:
    for index, chapter in enumerate(chapters):
        footnotes = Footnotes(chapter.document.footnotes)
        folder = chapter.document.path.parent.resolve()
        for section in chapter.sections:
            text = MARK.sub("", footnotes.attach("\n".join(section.lines)))
            text = normalise(links.rewrite(collector.collect(text, folder), index))
            title = section.title or ("" if section.number else "Untitled")
            yield DraftRule(title, text, section.depth, section.number, section.pages)


def _pictures(documents: list[Document], collector: PictureCollector) -> tuple[DraftPicture, ...]:
    embedded = (picture for document in documents for picture in document.pictures)
    return tuple({p.digest: p for p in (*embedded, *collector.pictures)}.values())


def _first_field(documents: list[Document], *names: str) -> str:
    return next(filter(None, (document.field_text(*names) for document in documents)), "")


def _aliases(documents: list[Document]) -> tuple[str, ...]:
    value = next(filter(None, (document.fields.get("aliases") for document in documents)), "")
    names = value.split(",") if isinstance(value, str) else value
    return tuple(dict.fromkeys(filter(None, map(str.strip, names))))


def _explain_dead_links(targets: list[str]) -> list[str]:
    distinct = list(dict.fromkeys(targets))
    if not distinct:
        return []
    named = ", ".join(f"“{target[:80]}”" for target in distinct[:_DEAD_LINKS_NAMED])
    if len(distinct) > _DEAD_LINKS_NAMED:
        named += f" and {len(distinct) - _DEAD_LINKS_NAMED} more"
    return [f"Links that lead nowhere in this book were kept as plain words: {named}."]
