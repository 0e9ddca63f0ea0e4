"""The kinds of value in a game file, and what is wrong with one that can't be stored."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from typing import Annotated, Any

from django.utils.translation import gettext as _
from pydantic import AfterValidator, AwareDatetime, Field, StringConstraints, ValidationInfo

from rules.importing.decoding import MAX_TEXT_BYTES
from rules.models.base import SLUG_LENGTH, TITLE_LENGTH
from rules.models.books import CODE_LENGTH
from rules.models.sheets import SWITCH_SLUG_LENGTH
from rules.publishing.event import CONTROLS, LONGEST_LINK
from rules.text.changes import Citation, Instruction
from rules.text.citing.slugs import is_slug
from rules.text.icons import NAME
from rules.transfer.names import Kind, is_gone

_YEARS = range(1970, 9000)


def _must(holds: Callable[[Any], object], fault: Callable[[], str]) -> AfterValidator:
    def check(value: Any) -> Any:
        if not holds(value):
            raise ValueError(fault())
        return value

    return AfterValidator(check)


def _matching(pattern: str, fault: Callable[[], str]) -> AfterValidator:
    return _must(re.compile(pattern).fullmatch, fault)


def at_most(characters: int) -> StringConstraints:
    return StringConstraints(max_length=characters)


def unique(key: Callable[[Any], Hashable]) -> AfterValidator:
    """For a list whose items must differ in `key`."""

    def check(items: tuple[Any, ...]) -> tuple[Any, ...]:
        refuse_repeats(map(key, items))
        return items

    return AfterValidator(check)


def refuse_repeats(names: Iterable[Hashable]) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise ValueError(_("“%s” is there twice.") % str(name)[:80])


def _naming(kind: Kind, *, may_be_gone: bool = False) -> AfterValidator:
    """Checked only where the validation's context holds the file's names, by kind."""

    def check(name: str, info: ValidationInfo) -> str:
        if info.context and name not in info.context[kind] and not (may_be_gone and is_gone(name)):
            raise ValueError(kind.missing(name))
        return name

    return AfterValidator(check)


def _not_a_slug() -> str:
    return _("A slug has small letters, digits and single hyphens.")


def _unprintable() -> str:
    return _("This has a character that can't be shown.")


_SLUG = _must(is_slug, _not_a_slug)
_PRINTABLE = _must(lambda text: not CONTROLS.search(text), _unprintable)

Slug = Annotated[str, at_most(SLUG_LENGTH), _SLUG]
SwitchSlug = Annotated[str, at_most(SWITCH_SLUG_LENGTH), _SLUG]
RuleSlug = Annotated[
    str,
    at_most(SWITCH_SLUG_LENGTH),
    _must(lambda slug: all(map(is_slug, slug.split("--"))), _not_a_slug),
]
Code = Annotated[
    str,
    at_most(CODE_LENGTH),
    _matching(r"\w[\w.&+-]*", lambda: _("A book's code is a few letters or digits.")),
]
Label = Annotated[
    str,
    at_most(60),
    _matching(r"\w+(?:[.-]\w+)*", lambda: _("A label has letters, digits, dots and hyphens.")),
]
Language = Annotated[
    str, _matching(r"[a-z]{2,3}(?:-[a-z0-9]{2,8})?", lambda: _("Give a code such as “pt-br”."))
]
IconName = Annotated[
    str, _must(NAME.fullmatch, lambda: _("An icon's name is a few letters, digits and hyphens."))
]
PacketCode = Annotated[
    str, _matching("[0-9A-Z]{8,20}", lambda: _("A packet's code is 8 to 20 capitals and digits."))
]
PicturePath = Annotated[
    str, _matching("/pictures/[0-9a-f]{64}", lambda: _("Give /pictures/ and a picture's digest."))
]
WebAddress = Annotated[
    str,
    at_most(LONGEST_LINK),
    _PRINTABLE,
    _matching(r"(?i)(?:https?://\S+)?", lambda: _("Give a web address that starts with https://.")),
]
Line = Annotated[str, _PRINTABLE]
Title = Annotated[str, at_most(TITLE_LENGTH), _PRINTABLE]
Text = Annotated[str, at_most(MAX_TEXT_BYTES)]
Count = Annotated[int, Field(ge=1, le=999_999_999)]
Moment = Annotated[
    AwareDatetime,
    _must(lambda moment: moment.year in _YEARS, lambda: _("This year can't be right.")),
]
Cited = Annotated[
    Citation,
    _must(
        lambda it: max(map(len, (it.title, it.number, it.book, *it.path))) <= TITLE_LENGTH,
        lambda: _("A cited name may have %d characters.") % TITLE_LENGTH,
    ),
]
Instructed = Annotated[
    Instruction, _must(lambda it: not CONTROLS.search(it.text + (it.old or "")), _unprintable)
]

GroupName = Annotated[str, _naming(Kind.GROUP)]
BookName = Annotated[str, _naming(Kind.BOOK)]
EditionName = Annotated[str, _naming(Kind.EDITION)]
RuleName = Annotated[str, _naming(Kind.RULE)]
SheetName = Annotated[str, _naming(Kind.SHEET)]
EntryName = Annotated[str, _naming(Kind.ENTRY)]
RevisionName = Annotated[str, _naming(Kind.REVISION)]
PictureName = Annotated[str, _naming(Kind.PICTURE)]
PartName = Annotated[str, _naming(Kind.PART)]
NeededName = Annotated[str, _naming(Kind.PART, may_be_gone=True)]
