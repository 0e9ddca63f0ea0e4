"""What games and books are called."""

from typing import Any

from django import forms
from django.core.validators import URLValidator
from django.utils.translation import gettext_lazy as _

from rules.actions.books.naming import BookNames
from rules.forms.base import GuardedForm
from rules.forms.for_group import ForGroupForm
from rules.models import Book, Game
from rules.models.base import TITLE_LENGTH
from rules.models.books import CODE_LENGTH
from rules.queries.books import similar_games
from rules.text.structure.blocks import normalise

_LONGEST_ABOUT = 5000


class NewGameForm(ForGroupForm):
    """Games with a similar title are offered once. Sending the same title again goes through."""

    title = forms.CharField(label=_("The game's title"), max_length=TITLE_LENGTH)
    offered_for = forms.CharField(widget=forms.HiddenInput, required=False)

    def games_to_offer(self) -> list[Game]:
        title = self.cleaned_data["title"]
        if self.cleaned_data["offered_for"] == title:
            return []
        self.data = self.data.copy()  # type: ignore[attr-defined]
        self.data["offered_for"] = title
        return similar_games(title)


class GameForm(GuardedForm):
    title = forms.CharField(label=_("Title"), max_length=TITLE_LENGTH)
    about = forms.CharField(
        label=_("About"),
        help_text=_("A few lines for the game's front page."),
        required=False,
        max_length=_LONGEST_ABOUT,
        widget=forms.Textarea({"rows": 4}),
    )

    def clean_about(self) -> str:
        return normalise(self.cleaned_data["about"])


def code_field() -> forms.CharField:
    return forms.CharField(
        label=_("Short code"),
        help_text=_("What errata call it, as in “RB p. 20”. Leave it empty and we'll make one."),
        required=False,
        max_length=CODE_LENGTH,
    )


class BookNamesForm(forms.Form):
    tucked_away = ("code", "aliases")

    title = forms.CharField(label=_("The book's title"), max_length=TITLE_LENGTH)
    publisher_url = forms.URLField(
        label=_("The publisher's link"),
        help_text=_("Where players can buy or download it. Shown to those with no text to read."),
        required=False,
        max_length=500,
        assume_scheme="https",
    )
    code = code_field()
    aliases = forms.CharField(
        label=_("Other names"),
        help_text=_("What else people call it, one name to a line."),
        required=False,
        max_length=2000,
        widget=forms.Textarea({"rows": 2}),
    )

    def clean_publisher_url(self) -> str:
        link: str = self.cleaned_data["publisher_url"]
        if link:
            URLValidator(["http", "https"])(link)
        return link

    def names(self) -> BookNames:
        told = self.cleaned_data
        aliases = tuple(filter(None, map(str.strip, told["aliases"].splitlines())))
        return BookNames(told["title"], told["code"], aliases, told["publisher_url"])


class NewBookForm(ForGroupForm, BookNamesForm):
    pass


class BookForm(GuardedForm, BookNamesForm):
    def __init__(self, *args: Any, book: Book) -> None:
        stored = {"title": book.title, "code": book.code, "publisher_url": book.publisher_url}
        super().__init__(*args, initial=stored | {"aliases": "\r\n".join(book.aliases)})
        self.fields["code"].help_text = _("What errata call it, as in “RB p. 20”.")
