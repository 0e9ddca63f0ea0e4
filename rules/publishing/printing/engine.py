"""The calls to Typst. They run in a subprocess, since Typst never gives its memory back.

Typst's source is only ever the files in `typst/`. People's words reach it as JSON, and the folder
that it may read holds nothing but the document's own pictures.
"""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

from rules.errors import InputError

_SOURCES = Path(__file__).with_name("typst")
# Unicode promises that this is never a character, so no font draws it.
_NO_CHARACTER = "\U0010ffff"


def set_pdf(layout: str, document: str, pictures: Path) -> bytes:
    pdf: bytes = _compile(layout, document, pictures, "pdf")
    return pdf


def missing_glyphs(characters: str) -> list[str]:
    """Each is set on a page of its own. One that no font has looks like a non-character."""
    data = json.dumps([_NO_CHARACTER, *characters])
    with TemporaryDirectory() as empty:
        blank, *pages = _compile("glyphs", data, Path(empty), "svg")
    return [character for character, page in zip(characters, pages, strict=True) if page == blank]


def _compile(layout: str, data: str, root: Path, kind: Literal["pdf", "svg"]) -> Any:
    # Imported here, so that the site's own processes never load it.
    import typst

    # Typst takes a mapping of source files too, though its annotations don't say so.
    project: Any = {path.name: path.read_bytes() for path in _SOURCES.glob("*.typ")}
    project["main.typ"] = project[f"{layout}.typ"]
    try:
        return typst.compile(project, root=root, format=kind, sys_inputs={"data": data})
    except typst.TypstError as error:
        raise InputError(error.diagnostic) from None
