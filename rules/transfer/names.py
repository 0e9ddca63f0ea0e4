"""What a game file calls things, in place of their ids."""

import re
from collections import defaultdict
from enum import StrEnum, auto

from django.utils.translation import gettext as _

_GONE = re.compile("~[1-9][0-9]{0,8}")


class Kind(StrEnum):
    GROUP = auto()
    BOOK = auto()
    EDITION = auto()
    RULE = auto()
    SHEET = auto()
    SECTION = auto()
    MOD = auto()
    ENTRY = auto()
    REVISION = auto()
    CHANGE = auto()
    PICTURE = auto()
    # What can be required or excluded. Its id is its `Switch`'s.
    PART = "entry or mod"

    def missing(self, name: object) -> str:
        return _("The file has no %(kind)s “%(name)s”.") % {"kind": self, "name": str(name)[:80]}


def edition_name(code: str, label: str) -> str:
    return f"{code}:{label}"


def revision_name(entry: str, number: int) -> str:
    return f"{entry}@{number}"


def entry_of(revision: str) -> str:
    return revision.partition("@")[0]


def change_name(revision: str, place: int) -> str:
    return f"{revision}.{place}"


def is_gone(name: str) -> bool:
    """Whether it stands for something that the file leaves out, and says nothing of."""
    return bool(_GONE.fullmatch(name))


class Names:
    """The name of each row that goes into a file."""

    def __init__(self) -> None:
        self._names = defaultdict[Kind, dict[int, str]](dict)
        self._gone = defaultdict[Kind, dict[int, str]](dict)

    def __getitem__(self, kind: Kind) -> dict[int, str]:
        return self._names[kind]

    def get(self, kind: Kind, pk: int | None) -> str | None:
        return None if pk is None else self._names[kind].get(pk)

    def or_gone(self, kind: Kind, pk: int) -> str:
        gone = self._gone[kind]
        return self.get(kind, pk) or gone.setdefault(pk, f"~{len(gone) + 1}")


class Ids:
    """The id of each row that has come out of a file."""

    def __init__(self) -> None:
        self._ids = defaultdict[Kind, dict[str, int]](dict)

    def __getitem__(self, kind: Kind) -> dict[str, int]:
        return self._ids[kind]

    def get(self, kind: Kind, name: str | None) -> int | None:
        return None if name is None else self._ids[kind][name]

    def or_gone(self, kind: Kind, name: object) -> int:
        """What is gone gets a negative id, which no row on this site will ever have."""
        if isinstance(name, str) and name in self._ids[kind]:
            return self._ids[kind][name]
        if isinstance(name, str) and is_gone(name) and kind is not Kind.RULE:
            return -int(name[1:])
        raise ValueError(kind.missing(name))
