"""The calls to Typst. They run in a subprocess, since Typst never gives its memory back.

Typst's source is only ever the files in `typst/`. People's words reach it as JSON, and it has no
folder to read from.
"""

import json
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from rules.errors import InputError

_SOURCES = Path(__file__).with_name("typst")
# Unicode promises that this is never a character, so no font draws it.
_NO_CHARACTER = "\U0010ffff"


def set_pdf(layout: str, document: str, files: Mapping[str, bytes]) -> bytes:
    pdf: bytes = _compile(layout, document, files, "pdf")
    return pdf


def missing_glyphs(characters: str) -> list[str]:
    """Each is set on a page of its own. One that no font has looks like a non-character."""
    blank, *pages = _compile("glyphs", json.dumps([_NO_CHARACTER, *characters]), {}, "svg")
    return [character for character, page in zip(characters, pages, strict=True) if page == blank]


def _compile(layout: str, data: str, files: Mapping[str, bytes], kind: str) -> Any:
    # Imported here, so that the site's own processes never load it.
    import typst

    project = {path.name: path.read_bytes() for path in _SOURCES.glob("*.typ")}
    project["main.typ"] = project[f"{layout}.typ"]
    with TemporaryDirectory() as empty:
        try:
            return typst.compile(  # type: ignore[call-overload]
                {**files, **project}, root=empty, format=kind, sys_inputs={"data": data}
            )
        except typst.TypstError as error:
            raise InputError(error.diagnostic) from None
