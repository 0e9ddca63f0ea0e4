"""One small form for each thing that an author can say about how their post was read."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

from django import forms
from django.utils.text import Truncator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rules.access import Viewer
from rules.actions.pictures.uploads import upload_picture
from rules.forms.base import offer
from rules.forms.pictures import UploadForm
from rules.importing.corrections import Source, values
from rules.importing.corrections.values import Correction, LineRole, Stance, fingerprint
from rules.models import Book, SheetImport
from rules.models.base import TITLE_LENGTH
from rules.queries.authoring.review import OpenDoubt, Review, ReviewedEntry
from rules.queries.books import visible_books
from rules.text.entries import Kind

STANCES = [
    (Stance.REPLACES.value, _("Replaces a rule")),
    (Stance.ON_TOP.value, _("Stands on top")),
    (Stance.NEW.value, _("Is new")),
]
_SHOWN_OF_A_LINE = 60


@dataclass(frozen=True)
class Reviewing:
    """A draft as it stands, and who is looking at it."""

    viewer: Viewer
    draft: SheetImport
    review: Review

    @cached_property
    def source(self) -> Source:
        return Source(self.draft.source)

    @cached_property
    def books(self) -> list[Book]:
        return list(visible_books(self.viewer, self.draft.game))

    def around(self, entry: ReviewedEntry) -> list[int]:
        """An entry's own lines, and those between it and its neighbours."""
        own = self.source.written(entry.said.lines)
        used = {n for each in self.review.entries for n in self.source.written(each.said.lines)}
        first = max((number for number in used if number < entry.line), default=0) + 1
        last = min((n for n in used if n > entry.line and n not in own), default=0)
        near = self.source.written(((first, last - 1 if last else max(self.source.keys)),))
        return sorted({*own, *near})


class CorrectionForm(forms.Form):
    """`about` is the key of an entry or a doubt. If that has gone, it raises LookupError."""

    verb: ClassVar[str]
    heading: ClassVar[Any]
    submit: ClassVar[Any] = _("Save")
    subject = ""

    def __init__(self, data: Any, files: Any, at: Reviewing, about: str) -> None:
        super().__init__(data, files, auto_id=f"{self.verb}-{about}-%s")
        self.at, self.about = at, about
        self.prepare()

    def prepare(self) -> None:
        """Find what the form is about, and fit the fields to it."""

    def correction(self) -> Correction:
        raise NotImplementedError


def entry_at(at: Reviewing, key: str) -> ReviewedEntry:
    if entry := at.review.entry(key):
        return entry
    raise LookupError(key)


def naming(at: Reviewing, entry: ReviewedEntry) -> dict[str, Any]:
    """The fields by which a correction names its entry."""
    return {"line": at.source.anchor(entry.line), "rank": entry.rank}


class _EntryForm(CorrectionForm):
    def prepare(self) -> None:
        self.entry = entry_at(self.at, self.about)
        self.named, self.subject = naming(self.at, self.entry), self.entry.wording.title

    def lines(self, numbers: list[int]) -> list[tuple[int, str]]:
        return [
            (n, f"{n}: {Truncator(self.at.source.line(n)).chars(_SHOWN_OF_A_LINE)}")
            for n in numbers
        ]


class DescribeForm(_EntryForm):
    verb, heading = "describe", _("Change its title or kind")

    title = forms.CharField(label=_("Title"), max_length=TITLE_LENGTH)
    kind = forms.TypedChoiceField(
        label=_("Kind"),
        coerce=Kind,
        choices=[
            (Kind.ERRATUM.value, _("Erratum: mends a mistake")),
            (Kind.CLARIFICATION.value, _("Clarification: explains a rule")),
            (Kind.BALANCE.value, _("Balance: makes it fairer")),
            (Kind.ADDITION.value, _("Addition: something new")),
        ],
    )

    def prepare(self) -> None:
        super().prepare()
        self.initial = {"title": self.entry.wording.title, "kind": self.entry.wording.kind.value}

    def correction(self) -> Correction:
        changed = {name: self.cleaned_data[name] for name in self.changed_data}
        return values.Describe(**self.named, **changed)


class StanceForm(_EntryForm):
    verb, heading = "stance", _("What does it do to the book?")

    stance = forms.TypedChoiceField(
        label=_("It"),
        coerce=Stance,
        widget=forms.RadioSelect,
        choices=STANCES,
    )

    def correction(self) -> Correction:
        return values.TakeStance(**self.named, stance=self.cleaned_data["stance"])


class MarkForm(_EntryForm):
    verb, heading = "mark", _("Mark lines as rule text, rationale or noise")

    lines_ticked = forms.TypedMultipleChoiceField(
        label=_("Lines"),
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Tick at least one line.")},
    )
    role = forms.TypedChoiceField(
        label=_("They are"),
        coerce=LineRole,
        widget=forms.RadioSelect,
        choices=[
            (LineRole.TEXT.value, _("Rule text")),
            (LineRole.RATIONALE.value, _("Rationale")),
            (LineRole.NOISE.value, _("Noise")),
        ],
    )
    owner = forms.ChoiceField(label=_("Of which entry?"), required=False)

    def prepare(self) -> None:
        super().prepare()
        self.numbers = self.at.around(self.entry)
        offer(self.fields["lines_ticked"], self.lines(self.numbers))
        owners = [(each.key, each.wording.title) for each in self.at.review.entries]
        offer(self.fields["owner"], owners)
        self.initial = {"owner": self.about}

    def correction(self) -> Correction:
        typed = self.cleaned_data
        owner = entry_at(self.at, typed["owner"] or self.about)
        lines = tuple(map(self.at.source.anchor, typed["lines_ticked"]))
        return values.Mark(**naming(self.at, owner), lines=lines, role=typed["role"])


class SplitForm(_EntryForm):
    verb, heading, submit = (
        "split",
        _("Split it, or start another entry"),
        _("Start an entry there"),
    )

    line = forms.TypedChoiceField(
        label=_("The line that starts the new entry"),
        coerce=int,
        error_messages={
            "invalid_choice": _("Nothing was split: line %(value)s is in another entry by now.")
        },
    )

    def prepare(self) -> None:
        super().prepare()
        self.numbers = [n for n in self.at.around(self.entry) if n != self.entry.line]
        offer(self.fields["line"], self.lines(self.numbers))
        self.initial = {"line": next((n for n in self.numbers if n > self.entry.line), None)}

    def correction(self) -> Correction:
        return values.Split(line=self.at.source.anchor(self.cleaned_data["line"]))


class MergeForm(_EntryForm):
    verb, heading, submit = "merge", _("Merge it with the entry before"), _("Merge them")

    def clean(self) -> None:
        if self.entry is self.at.review.entries[0]:
            raise forms.ValidationError(gettext("This is the first entry. Merge the next with it."))

    def correction(self) -> Correction:
        return values.Merge(**self.named)


class LeaveOutForm(_EntryForm):
    verb, heading, submit = "leave-out", _("Leave this entry out"), _("Leave it out")

    def correction(self) -> Correction:
        return values.LeaveOut(**self.named)


class _DoubtForm(CorrectionForm):
    doubt: OpenDoubt
    named: dict[str, Any]

    def prepare(self) -> None:
        doubt = self.at.review.doubt(self.about)
        if doubt is None:
            raise LookupError(self.about)
        self.doubt, self.subject = doubt, doubt.message
        line = self.at.source.first_anchor(doubt.lines)
        self.named = {"line": line, "doubt": fingerprint(doubt.message)}


class AcceptForm(_DoubtForm):
    verb, heading, submit = "accept", _("Accept it as it is"), _("It's fine as it is")

    def correction(self) -> Correction:
        return values.Accept(**self.named)


class PictureForm(_DoubtForm, UploadForm):
    verb, heading, submit = "picture", _("Upload the picture"), _("Add the picture")

    def correction(self) -> Correction:
        picture = upload_picture(self.at.viewer, *self.cleaned_data["picture"])
        alt = self.cleaned_data["alt"]
        return values.AddPicture(**self.named, digest=picture.digest, description=alt)


class BookForm(_DoubtForm):
    verb, heading, submit = "book", _("Name the book"), _("Name the book")

    title = forms.CharField(
        label=_("The book's title"),
        max_length=TITLE_LENGTH,
        widget=forms.TextInput({"list": "book-names", "autocomplete": "off"}),
    )

    def prepare(self) -> None:
        super().prepare()
        if not self.doubt.book:
            raise LookupError(self.about)
        if books := ", ".join(f"“{book}”" for book in self.at.books):
            self.fields["title"].help_text = gettext("This game has %s. Or name another.") % books

    def correction(self) -> Correction:
        return values.NameBook(name=self.doubt.book, title=self.cleaned_data["title"])
