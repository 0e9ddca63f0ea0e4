"""Rows for changes to a rule that the author has open, and for new rules."""

import hashlib
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rules.actions.binding.aiming import Aimed
from rules.forms.editor.rows import ChangeRow
from rules.forms.fields import RuleTextField
from rules.importing.drafts import DraftChange, Place
from rules.models.base import TITLE_LENGTH
from rules.queries.authoring.bench import OpenRule
from rules.text.authoring.repeats import repeated_words
from rules.text.changes import Action, Citation, Instruction, Position, Unit

NAME_INPUT = forms.TextInput({"list": "rule-names", "autocomplete": "off"})
_MOST_NAMED = 3


def digest_of(text: str | None) -> str:
    return hashlib.sha256((text or "").encode()).hexdigest()[:16]


class OnRuleRow(ChangeRow):
    def clean(self) -> None:
        if self.opened is None:
            raise forms.ValidationError(
                gettext(
                    "This rule is no longer here. Copy your words, remove this change, and add "
                    "another."
                )
            )

    @property
    def at(self) -> OpenRule:
        assert self.opened
        return self.opened

    def aimed(self, instruction: Instruction) -> Aimed:
        """A stored change goes on citing its rule in its author's words."""
        stored = {change.instruction: change for change in self.seed.changes}
        citation = self.seed.changes[0].citation if stored else self.at.citation
        return Aimed(stored.get(instruction) or DraftChange(citation, instruction), self.at)


class TextRow(OnRuleRow):
    """The rule's whole text. `ground` is a digest of what it read when it was opened."""

    ground = forms.CharField(widget=forms.HiddenInput, required=False)
    text = RuleTextField(
        label=_("The rule's text"),
        error_messages={"required": _("Type the rule's text. To remove a rule, choose Delete.")},
    )

    def changes(self) -> list[Aimed]:
        if not self.differs("text") and self.seed.changes:
            return [Aimed(change) for change in self.seed.changes]
        return list(map(self.aimed, self._instructions))

    def warnings(self) -> Iterator[str]:
        ground, name = self.at.ground, self.at.node.name
        if self.cleaned_data["ground"] not in ("", digest_of(ground.text)):
            message = gettext(
                "The official text of %s changed while you were editing. Check that the preview "
                "doesn't undo that by accident."
            )
            yield message % name
        if not self.differs("text"):
            return
        typed, changes = self.cleaned_data["text"], self._instructions
        if ground.after(changes) != typed:
            yield gettext("%s won't read exactly as you typed it. Check the preview.") % name
        if not ground.quoting and (count := repeated_words(ground.text or "", typed, changes)):
            message = gettext(
                "%(rule)s is private, but this change repeats %(count)d of its words that you "
                "didn't alter, and anyone who can read the entry will see them. To keep them "
                "private, say what changes in a note instead."
            )
            yield message % {"rule": name, "count": count}

    @cached_property
    def _instructions(self) -> list[Instruction]:
        earlier = [change.instruction for change in self.seed.changes]
        return self.at.ground.changes_for(self.cleaned_data["text"], earlier)


class NoteRow(OnRuleRow):
    text = RuleTextField(
        label=_("Note"),
        help_text=_("It stands on top of the rule. Where they differ, the note wins."),
        error_messages={"required": _("Type the note.")},
    )

    def changes(self) -> list[Aimed]:
        return [self.aimed(Instruction(Action.NOTE, text=self.kept("text")))]


class AskRow(OnRuleRow):
    """Only says which rule the entry's questions and examples are about."""

    def changes(self) -> list[Aimed]:
        return [self.aimed(Instruction(Action.NOTE))]


class DeleteRow(OnRuleRow):
    def changes(self) -> list[Aimed]:
        return [self.aimed(Instruction(Action.DELETE))]


class NewRuleRow(ChangeRow):
    title = forms.CharField(
        label=_("Name of the new rule"),
        max_length=TITLE_LENGTH,
        error_messages={"required": _("Name the new rule.")},
    )
    text = RuleTextField(label=_("Its text"), error_messages={"required": _("Type its text.")})
    position = forms.ChoiceField(
        label=_("Where it goes"),
        choices=[
            (Position.AFTER.value, _("After the rule named below")),
            (Position.BEFORE.value, _("Before it")),
            (Position.END.value, _("Inside it, at the end")),
            (Position.START.value, _("Inside it, at the start")),
        ],
    )
    beside = forms.CharField(
        label=_("Next to which rule"),
        help_text=_("Start typing its name. Left empty, the new rule comes after the books."),
        required=False,
        widget=NAME_INPUT,
    )

    def __init__(self, data: Any, **options: Any) -> None:
        super().__init__(data, **options)
        if self.seed.changes:
            self.fields["title"].required = bool(self.seed.values["title"])
            self.fields["text"].required = bool(self.seed.values["text"])

    def clean_beside(self) -> str:
        name: str = self.cleaned_data["beside"]
        if self._is_moved and not self._is_as_opened and len(found := self.bench.named(name)) > 1:
            message = gettext("Several rules have that name. Type one in full, as in: %s")
            names = (f"“{self.bench.full_name(node)}”" for node in found[:_MOST_NAMED])
            raise forms.ValidationError(message % ", ".join(names))
        return name

    def changes(self) -> list[Aimed]:
        blank = Instruction(Action.INSERT, position=Position.END, adds=Unit.RULE)
        stored = self.seed.changes[0] if self.seed.changes else DraftChange(Citation(), blank)
        place, anchor = stored.place, None
        if self._is_moved:
            anchor, name = self._anchor(), self.cleaned_data["beside"]
            cited = anchor.citation if anchor else Citation(name)
            place = Place(Position.AFTER, cited) if name else None
        change = DraftChange(
            replace(stored.citation, title=self.kept("title")),
            replace(stored.instruction, text=self.kept("text")),
            place and replace(place, position=Position(self.cleaned_data["position"])),
        )
        return [Aimed(change, anchor)]

    @property
    def _is_moved(self) -> bool:
        return not self.seed.changes or self.differs("beside")

    @property
    def _is_as_opened(self) -> bool:
        opened = self.opened
        return opened is not None and self["beside"].data == self.bench.full_name(opened.node)

    def _anchor(self) -> OpenRule | None:
        if self._is_as_opened:
            return self.opened
        return next(map(self.bench.open, self.bench.named(self.cleaned_data["beside"])), None)
