"""The parts of an entry that there can be any number of."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from django import forms
from django.utils.translation import gettext_lazy as _

from rules.actions.binding.aiming import Aimed
from rules.forms.fields import RuleTextField
from rules.importing.drafts import DraftChange
from rules.models.base import TITLE_LENGTH
from rules.queries.authoring.bench import Bench, OpenRule
from rules.text.entries import Example, Question


@dataclass(frozen=True)
class Seed:
    """What a row starts from: its kind and first values, and the stored changes that it shows."""

    mode: str
    values: Mapping[str, Any]
    changes: tuple[DraftChange, ...] = ()


class Row(forms.Form):
    """`origin` says which part of the stored entry it began as, if any."""

    family: ClassVar[str] = "changes"
    use_required_attribute = False

    mode = forms.CharField(widget=forms.HiddenInput)
    origin = forms.CharField(widget=forms.HiddenInput, required=False)
    remove = forms.BooleanField(label=_("Remove this"), required=False)

    def __init__(self, data: Any, *, bench: Bench, seed: Seed, **options: Any) -> None:
        super().__init__(data, **options)
        self.bench, self.seed = bench, seed

    @property
    def is_dropped(self) -> bool:
        return bool(self["remove"].value())

    def differs(self, *names: str) -> bool:
        """Whether any of these fields is not as the row began."""
        return any(
            self.fields[name].has_changed(self.seed.values.get(name), self[name].data)
            for name in names
        )

    def kept(self, name: str) -> Any:
        """A field's value. One that nobody touched is exactly what was stored."""
        is_same = name in self.seed.values and not self.differs(name)
        return self.seed.values[name] if is_same else self.cleaned_data[name]

    def texts(self) -> dict[str, str]:
        """What is typed in it, by label."""
        typed = (f for f in self.visible_fields() if isinstance(f.field, forms.CharField))
        return {str(field.label): field.value() or "" for field in typed}


class ChangeRow(Row):
    """`rule` is the slug of the rule that the row was opened on."""

    rule = forms.CharField(widget=forms.HiddenInput, required=False)

    @property
    def opened(self) -> OpenRule | None:
        node = self.bench.contents.find(self["rule"].value() or "")
        return self.bench.open(node) if node else None

    def changes(self) -> list[Aimed]:
        raise NotImplementedError

    def warnings(self) -> Iterable[str]:
        return ()


class ExtraRow(Row):
    """Left empty, it is as if it weren't there."""

    @property
    def is_dropped(self) -> bool:
        return super().is_dropped or not any(map(str.strip, self.texts().values()))


class QuestionRow(ExtraRow):
    family = "questions"

    question = RuleTextField(label=_("Question"), rows=2)
    answer = RuleTextField(label=_("Answer"), rows=3)

    def value(self) -> Question:
        return Question(self.kept("question"), self.kept("answer"))


class ExampleRow(ExtraRow):
    family = "examples"

    title = forms.CharField(label=_("Name of the example"), max_length=TITLE_LENGTH, required=False)
    after = RuleTextField(label=_("Example"), rows=3)
    before = RuleTextField(
        label=_("The same example, as printed"),
        help_text=_("Fill this in to show the two side by side."),
        rows=2,
        required=False,
    )

    def value(self) -> Example:
        before = self.seed.values.get("before")
        if self.differs("before"):
            before = self.cleaned_data["before"] or None
        return Example(self.kept("title"), before, self.kept("after"))
