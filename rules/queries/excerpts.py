"""The start of a text, for a list or a title."""

from django.utils.text import Truncator

from rules.text.structure.plain import plain_text


def excerpt(markdown: str, length: int) -> str:
    """Plain words on one line, with an ellipsis if they had to be cut."""
    return Truncator(" ".join(plain_text(markdown).split())).chars(length)
