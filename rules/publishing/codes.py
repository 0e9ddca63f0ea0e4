"""A packet's code: called out across a hall, typed on a phone, and too long to guess."""

import re
import secrets
import unicodedata

# No vowels, so no words; and none of the look-alikes 0/O, 1/I/L, 2/Z, 5/S and 8/B.
ALPHABET = "34679CDFGHJKMNPQRTVWXY"
LENGTH = 9
_LINK = re.compile(r"(?:^|/)p/([a-z0-9-]+)", re.IGNORECASE)


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def stored_code(typed: str) -> str:
    """A code as it is stored, whatever its case, spaces and hyphens; "" if it can't be one."""
    code = re.sub(r"[\s-]", "", typed)
    return code.upper() if code.isascii() and code.isalnum() else ""


def code_in(typed: str) -> str:
    """The code that someone typed, or that is in a link or a message that they pasted."""
    # Phones type full-width letters and long dashes, and chat apps add invisible marks.
    text = unicodedata.normalize("NFKC", typed)
    if link := _LINK.search(text):
        return stored_code(link[1])
    return stored_code("".join(filter(str.isalnum, text)))


def spoken_code(code: str) -> str:
    """In threes, as it would be read out."""
    return " ".join(code[start : start + 3] for start in range(0, len(code), 3))
