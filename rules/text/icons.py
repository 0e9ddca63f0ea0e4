"""A game's symbols, which text names in braces: `{bomb}`."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from html import escape

from rules.text.citing.references import Linker, Reference

LONGEST_NAME = 40
NAME = re.compile(rf"[^\W_](?:[^\W_]|-){{0,{LONGEST_NAME - 1}}}+")
ICON = re.compile(rf"\{{(?P<name>{NAME.pattern})\}}")

# Control characters never survive parsing, so no author can type one of these.
_SLOT = re.compile("\x02([^\x03]*)\x03")


@dataclass(frozen=True, slots=True)
class IconInfo:
    """`label` is what a screen reader says for it."""

    name: str
    label: str
    url: str
    width: int
    height: int

    @property
    def html(self) -> str:
        label = escape(self.label)
        return (
            f'<img class="icon" src="{escape(self.url)}" alt="{label}" title="{label}" '
            f'width="{self.width}" height="{self.height}">'
        )


IconFinder = Callable[[str], IconInfo | None]
"""Takes a name in small letters."""


@dataclass(frozen=True, slots=True)
class IconLinker:
    """A `Linker` that knows icons too. With any other, their names stay as typed."""

    find_icon: IconFinder
    link: Linker | None = None

    def __call__(self, reference: Reference) -> str | None:
        return self.link(reference) if self.link else None


def icon_names(text: str) -> set[str]:
    return {name.lower() for name in ICON.findall(text)}


def slot(name: str) -> str:
    """Holds an icon's place in HTML that every game and packet shares."""
    return f"\x02{name}\x03"


def slot_name(html: str) -> str | None:
    found = _SLOT.fullmatch(html)
    return found[1] if found else None


def fill_slots(html: str, link: Linker | None) -> str:
    return _SLOT.sub(lambda found: _shown(found[1], link), html) if "\x02" in html else html


def with_icons(text: str, link: Linker | None) -> str:
    """Plain text as HTML in which only icons are markup."""
    return ICON.sub(lambda found: _shown(found["name"], link), escape(text))


def _shown(name: str, link: Linker | None) -> str:
    icon = link.find_icon(name.lower()) if isinstance(link, IconLinker) else None
    return icon.html if icon else f"{{{name}}}"
