"""PDFs that are harder than the corpus's: without their bookmarks, and set in two columns."""

import json
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2
import typst

from benchmarks.formats.fidelity import TWINS, fidelity
from benchmarks.report import Figure
from rules.importing.books import read_book
from rules.text.structure.blocks import BlockKind, split_blocks
from rules.text.structure.plain import plain_text
from rules.text.structure.tables import parse_table

_BOOKS = {
    "two-column-fate.pdf": "fate-condensed/fate-condensed.md",
    "two-column-german.pdf": "black-hack/german-1.1.md",
}
_TEMPLATE = """
#set page(paper: "us-letter", columns: 2, margin: 2cm, header: context {
  let folio = counter(page).display()
  text(8pt, if calc.even(here().page()) [#folio #h(1em) RULEBOOK] else [#h(1fr) Core #folio])
})
#set text(10pt)
#set par(justify: true)
#set heading(bookmarked: false)
#show heading: it => block(sticky: true, par(justify: false, text(
  (20pt, 15pt, 12pt, 10pt).at(calc.min(it.level, 4) - 1), it.body)))
#for (kind, body) in json(bytes(sys.inputs.blocks)) {
  if kind == "heading" { heading(level: body.at(0), body.at(1)) }
  else if kind == "list" { list(..body) }
  else if kind == "table" { table(columns: body.at(0).len(), ..body.flatten()) }
  else if kind == "box" { block(fill: luma(230), inset: 7pt, width: 100%, body.map(par).join()) }
  else { par(body.join(" ")) }
}
"""


def unmarked_fidelity(corpus: Path, wanted: str, show_missing: bool) -> Iterator[Figure]:
    for name, twin in TWINS.items():
        source = corpus / name
        if source.suffix == ".pdf" and wanted in f"unmarked/{name}":
            with TemporaryDirectory() as folder, pypdfium2.PdfDocument.new() as copy:
                copy.import_pages(pypdfium2.PdfDocument(source))
                copy.save(path := Path(folder) / f"unmarked-{source.name}")
                yield from fidelity(path, source.with_name(twin), show_missing)


def typeset_fidelity(corpus: Path, wanted: str, show_missing: bool) -> Iterator[Figure]:
    for name, source in _BOOKS.items():
        if wanted in name:
            with TemporaryDirectory() as folder:
                path, blocks = Path(folder) / name, json.dumps(list(_blocks(corpus / source)))
                path.write_bytes(typst.compile(_TEMPLATE.encode(), sys_inputs={"blocks": blocks}))
                yield from fidelity(path, corpus / source, show_missing)


def _blocks(book: Path) -> Iterator[tuple[str, object]]:
    for rule in read_book([book]).rules:
        yield "heading", [rule.depth + 1, f"{rule.number} {rule.title}".strip()]
        for block in split_blocks(rule.text):
            if block.kind is BlockKind.TABLE:
                yield "table", [list(map(plain_text, row)) for row in parse_table(block.text)]
            elif lines := plain_text(block.text).splitlines():
                yield block.kind.name.lower(), lines
