"""Writing comments, and making a Q&A entry of one."""

import hashlib
from typing import Any

from django import forms
from django.utils.text import Truncator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rules.access import Viewer
from rules.actions.discussion.answers import Answer
from rules.actions.discussion.threads import Pointer
from rules.actions.entries.entry_editing import Home
from rules.forms.base import GuardedForm, offer
from rules.forms.fields import RuleTextField
from rules.models.base import TITLE_LENGTH
from rules.queries.authoring.bench import Bench
from rules.queries.authoring.sheets import writable_sheets
from rules.queries.discussion.subjects import Paragraph, Subject
from rules.queries.groups import writable_groups
from rules.text.changes import Citation
from rules.text.contents import Node
from rules.text.entries import Question

_LABEL_LENGTH = 70


def _comment_field(label: Any) -> forms.CharField:
    return forms.CharField(
        label=label,
        help_text=_("Markdown works. Write @name to tell someone."),
        error_messages={"required": _("Type your comment.")},
        widget=forms.Textarea({"rows": 4}),
        strip=False,
    )


class ReplyForm(forms.Form):
    text = _comment_field(_("Your reply"))


class EditForm(GuardedForm):
    text = _comment_field(_("Your comment"))


def paragraph_key(index: int, paragraph: Paragraph) -> str:
    """Holds its words too, so that an edit made meanwhile can't put another in its place."""
    return f"{index}-{hashlib.sha256(paragraph.text.encode()).hexdigest()[:8]}"


class ThreadForm(forms.Form):
    paragraph = forms.ChoiceField(
        label=_("Which paragraph"),
        required=False,
        error_messages={
            "invalid_choice": _("The text changed while you were writing. Choose it again.")
        },
    )
    words = forms.CharField(
        label=_("Which words"),
        help_text=_("As they stand in the text."),
        required=False,
        widget=forms.Textarea({"rows": 2}),
    )
    before = forms.CharField(widget=forms.HiddenInput, required=False)
    text = _comment_field(_("Your comment or question"))
    is_question = forms.BooleanField(label=_("This is a rules question"), required=False)

    def __init__(self, *args: Any, subject: Subject, **options: Any) -> None:
        super().__init__(*args, **options)
        paragraphs = [
            (paragraph_key(i, each), f"{i + 1}. {Truncator(each.text).chars(_LABEL_LENGTH)}")
            for i, each in enumerate(subject.paragraphs)
        ]
        offer(self.fields["paragraph"], [("", gettext("No one paragraph")), *paragraphs])

    @property
    def pointer(self) -> Pointer:
        typed = self.cleaned_data
        index = int(typed["paragraph"].partition("-")[0]) if typed["paragraph"] else None
        return Pointer(index, typed["words"], typed["before"])


class AnswerForm(forms.Form):
    """`node` is the thread's rule. Without one, the form asks which rule it is."""

    question = RuleTextField(label=_("Question"), rows=3)
    answer = RuleTextField(label=_("Answer"), rows=4)
    title = forms.CharField(label=_("Title of the entry"), max_length=TITLE_LENGTH)
    rule = forms.CharField(
        label=_("Which rule is it about?"),
        help_text=_("Its name in the book. It needn't be on file."),
        max_length=TITLE_LENGTH,
    )
    sheet = forms.ChoiceField(label=_("On which sheet?"))
    reveal = forms.BooleanField(
        label=_("The sheet's readers may see these words, though the thread is private"),
        required=False,
    )

    def __init__(
        self, *args: Any, bench: Bench, node: Node | None, is_private: bool, **options: Any
    ) -> None:
        super().__init__(*args, **options)
        self.bench, self.node = bench, node
        self.homes = _homes(bench.choices.viewer, bench)
        offer(self.fields["sheet"], [(key, label) for key, (label, _home) in self.homes.items()])
        if node:
            del self.fields["rule"]
        if not is_private:
            del self.fields["reveal"]

    def clean_rule(self) -> str:
        name: str = self.cleaned_data["rule"]
        found = self.bench.named(name)
        if len(found) > 1:
            names = ", ".join(f"“{self.bench.full_name(node)}”" for node in found[:5])
            raise forms.ValidationError(gettext("That fits several rules. Type one: %s.") % names)
        self.node = next(iter(found), None)
        return name

    @property
    def home(self) -> Home:
        return self.homes[self.cleaned_data["sheet"]][1]

    def written(self) -> Answer:
        typed = self.cleaned_data
        rule = self.bench.open(self.node) if self.node else Citation(typed["rule"])
        return Answer(typed["title"], Question(typed["question"], typed["answer"]), rule)


def _homes(viewer: Viewer, bench: Bench) -> dict[str, tuple[str, Home]]:
    homes = {}
    sheets = writable_sheets(viewer, bench.choices.game)
    for sheet in sheets:
        layer = gettext("official") if sheet.is_official else gettext("house")
        private = gettext(", private") if sheet.is_private else ""
        homes[sheet.slug] = f"{sheet.title} ({layer}{private})", Home(sheet)
    for group in writable_groups(viewer):
        if all(sheet.group_id != group.pk for sheet in sheets):
            label = gettext("A new house sheet for %s") % group.name
            homes[f"group:{group.slug}"] = label, Home(group=group)
    return homes
