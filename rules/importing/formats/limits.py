"""How much a file may hold."""

from rules.errors import InputError
from rules.importing.decoding import MEGABYTE

MAX_DOCUMENT_BYTES = 100 * MEGABYTE
MAX_NESTING = 150


def too_deep(name: str) -> InputError:
    return InputError(
        f"“{name}” is nested more than {MAX_NESTING} levels deep, as no document needs to be. "
        "Copy its text into a new file."
    )
