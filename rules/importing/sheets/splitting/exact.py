"""A change as JSON, for the few that no sentence can say. Its wording stays below it, as text."""

import json
from dataclasses import replace

from pydantic import TypeAdapter, ValidationError

from rules.errors import InputError
from rules.importing.drafts import DraftChange
from rules.importing.sheets.lines.chunks import Chunk

_MARKER = "Exactly: {"
_CHANGE = TypeAdapter(DraftChange)


def read_exact(chunk: Chunk) -> DraftChange | None:
    if not chunk.text.startswith(_MARKER):
        return None
    try:
        return _CHANGE.validate_json(chunk.text[len(_MARKER) - 1 :])
    except ValidationError as error:
        problem = error.errors()[0]
        where = ".".join(map(str, problem["loc"])) or "JSON"
        raise InputError(
            f"Line {chunk.first}: this exact change can't be read ({where}: {problem['msg']}). "
            "Export the sheet again, or say the change in words."
        ) from None


def write_exact(change: DraftChange) -> str:
    wordless = replace(change, instruction=replace(change.instruction, text=""))
    fields = _CHANGE.dump_python(wordless, mode="json", exclude_defaults=True)
    line = json.dumps(fields, ensure_ascii=False)
    return _MARKER[:-1] + (line if line.isprintable() else json.dumps(fields))
