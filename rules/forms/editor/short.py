"""The short form: a change in the words of an errata sheet, which needs no text on file."""

import re
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rules.actions.binding.aiming import Aimed
from rules.forms.base import offer
from rules.forms.editor.changes import NAME_INPUT
from rules.forms.editor.rows import ChangeRow
from rules.forms.fields import RuleTextField
from rules.importing.drafts import DraftChange
from rules.models.base import TITLE_LENGTH
from rules.models.books import NUMBER_LENGTH
from rules.text.changes import Action, Address, Citation, Instruction, Position, Step, Unit
from rules.text.wording import describe_address, ordinal

ASK, WHOLE, AS_WRITTEN = "ask", "rule", "kept"
_COUNTED = (Unit.PARAGRAPH, Unit.SENTENCE, Unit.BULLET)
_INDEXES = (*range(1, 21), -1)
_PAGES = re.compile(r"(\d{1,4})(?: ?[-–] ?(\d{1,4}))?")
_LONGEST_RUN = 50
_CITING = ("title", "number", "book", "pages")


def short_values(change: DraftChange) -> dict[str, Any]:
    """A change as the form's fields. A place that they can't spell out stays as written."""
    instruction, address = change.instruction, change.instruction.address
    part, index = WHOLE, 1
    if address == (Step(Unit.WORDS),):
        part = Unit.WORDS.value
    elif address:
        step = address[0]
        is_plain = step.unit in _COUNTED and step.index in _INDEXES
        part = AS_WRITTEN
        if is_plain and address == (Step(step.unit, step.index),):
            part, index = step.unit.value, step.index or 1
    return citing_values(change.citation) | {
        "action": _action_of(instruction),
        "part": part,
        "index": str(index),
        "old": instruction.old or "",
        "text": instruction.text,
    }


def citing_values(citation: Citation) -> dict[str, Any]:
    pages = ", ".join(map(str, citation.pages))
    return dict(zip(_CITING, (citation.title, citation.number, citation.book, pages), strict=True))


def _action_of(instruction: Instruction) -> str:
    if instruction.action is Action.INSERT:
        is_first = instruction.position in (Position.BEFORE, Position.START)
        return (Position.BEFORE if is_first else Position.AFTER).value
    is_empty_note = instruction.action is Action.NOTE and not instruction.text
    return ASK if is_empty_note else instruction.action.value


class ShortRow(ChangeRow):
    title = forms.CharField(
        label=_("Rule"),
        help_text=_("Its heading in the book."),
        max_length=TITLE_LENGTH,
        required=False,
        widget=NAME_INPUT,
    )
    book = forms.CharField(
        label=_("Book"),
        max_length=TITLE_LENGTH,
        required=False,
        widget=forms.TextInput({"list": "book-names", "autocomplete": "off"}),
    )
    pages = forms.CharField(label=_("Page"), max_length=400, required=False)
    number = forms.CharField(label=_("Rule no."), max_length=NUMBER_LENGTH, required=False)
    action = forms.ChoiceField(
        label=_("What to do"),
        choices=[
            (Action.REPLACE.value, _("Replace")),
            (Position.AFTER.value, _("Add after")),
            (Position.BEFORE.value, _("Add before")),
            (Action.DELETE.value, _("Delete")),
            (Action.NOTE.value, _("Put a note on top")),
            (ASK, _("Only answer a question")),
        ],
    )
    part = forms.ChoiceField(label=_("Which part"))
    index = forms.ChoiceField(
        label=_("Which one"), choices=[(str(i), capfirst(ordinal(i))) for i in _INDEXES]
    )
    old = forms.CharField(label=_("The words as printed"), required=False)
    text = RuleTextField(label=_("New wording"), rows=4, required=False)

    def __init__(self, data: Any, **options: Any) -> None:
        super().__init__(data, **options)
        self._stored = self.seed.changes[0] if self.seed.changes else None
        parts = [
            (Unit.PARAGRAPH.value, gettext("A paragraph")),
            (Unit.SENTENCE.value, gettext("A sentence")),
            (Unit.BULLET.value, gettext("A bullet")),
            (Unit.WORDS.value, gettext("A few words")),
            (WHOLE, gettext("The whole rule")),
        ]
        if self._stored and self.seed.values["part"] == AS_WRITTEN:
            parts.insert(
                0, (AS_WRITTEN, capfirst(describe_address(self._stored.instruction.address)))
            )
        offer(self.fields["part"], parts)

    def clean_pages(self) -> tuple[int, ...]:
        typed = self.cleaned_data["pages"]
        runs = [(int(first), int(last or first)) for first, last in _PAGES.findall(typed)]
        is_sound = all(0 < first <= last < first + _LONGEST_RUN for first, last in runs)
        has_more = _PAGES.sub("", typed).lower().strip("pages.,&nd ")
        if self.differs("pages") and typed and (has_more or not runs or not is_sound):
            raise forms.ValidationError(gettext("Give page numbers, as in “20” or “10-11”."))
        return tuple(dict.fromkeys(page for a, b in runs for page in range(a, b + 1)))

    def clean(self) -> None:
        if self.errors or (self._stored and not self.differs(*self.seed.values)):
            return
        typed = self.cleaned_data
        action, is_edit = typed["action"], typed["action"] not in (ASK, Action.NOTE)
        is_cited = typed["title"] or typed["number"] or typed["pages"]
        if is_edit and not is_cited and (not self._stored or self.differs(*_CITING)):
            self.add_error("title", gettext("Say which rule: give its heading, page or number."))
        if action not in (ASK, Action.DELETE) and not typed["text"]:
            self.add_error("text", gettext("Type the new wording."))
        if is_edit and typed["part"] == Unit.WORDS and not typed["old"]:
            self.add_error("old", gettext("Type the words that this change is about."))

    def changes(self) -> list[Aimed]:
        opened = self.opened
        if opened and citing_values(opened.citation) == {n: self[n].data or "" for n in _CITING}:
            return [Aimed(DraftChange(opened.citation, self._instruction()), opened)]
        return [Aimed(DraftChange(self._citation(), self._instruction()))]

    def _citation(self) -> Citation:
        stored = self._stored.citation if self._stored else Citation()
        citation = replace(stored, **{n: self.cleaned_data[n] for n in _CITING if self._is_new(n)})
        if self._is_new("title"):
            *path, title = (name.strip() for name in citation.title.split("›"))
            # A suggested name has every heading above its rule, and those may be private.
            if path and len(found := self.bench.named(citation.title)) == 1:
                path = list(self.bench.cite(found[0]).path)
            citation = replace(citation, title=title, path=tuple(filter(None, path)))
        return citation

    def _is_new(self, *names: str) -> bool:
        return self._stored is None or self.differs(*names)

    def _instruction(self) -> Instruction:
        action, part = self.cleaned_data["action"], self.cleaned_data["part"]
        text = "" if action in (ASK, Action.DELETE) else self.kept("text")
        if self._stored and not self.differs("action", "part", "index"):
            stored = self._stored.instruction
            old = (self.cleaned_data["old"] or None) if self.differs("old") else stored.old
            return replace(stored, text=text if self.differs("text") else stored.text, old=old)
        if action in (ASK, Action.NOTE):
            return Instruction(Action.NOTE, text=text)
        is_quoted = part == Unit.WORDS or self.seed.values.get("old")
        old = (self.kept("old") or None) if is_quoted else None
        address = self._address(part)
        if action in (Action.REPLACE, Action.DELETE):
            return Instruction(Action(action), address, text, old)
        if not address:
            edge = Position.START if action == Position.BEFORE else Position.END
            return Instruction(
                Action.INSERT, (Step(Unit.PARAGRAPH),), text, None, edge, Unit.PARAGRAPH
            )
        return Instruction(Action.INSERT, address, text, old, Position(action), address[-1].unit)

    def _address(self, part: str) -> Address:
        if part == AS_WRITTEN and self._stored:
            return self._stored.instruction.address
        if part == WHOLE:
            return ()
        return (Step(Unit(part), None if part == Unit.WORDS else int(self.cleaned_data["index"])),)
