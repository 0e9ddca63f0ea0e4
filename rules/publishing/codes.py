"""A packet's code: called out across a hall, typed on a phone, and too long to guess."""

import re
import secrets

# No vowels, so no words; and none of the look-alikes 0/O, 1/I/L, 2/Z, 5/S and 8/B.
ALPHABET = "34679CDFGHJKMNPQRTVWXY"
LENGTH = 9


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def stored_code(typed: str) -> str:
    """A code as it is stored, whatever its case, spaces and hyphens; "" if it can't be one."""
    code = re.sub(r"[\s-]", "", typed)
    return code.upper() if code.isascii() and code.isalnum() else ""
