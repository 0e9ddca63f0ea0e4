"""Sending a post, and confirming the sheet that it makes."""

from typing import Any

from django import forms
from django.forms.widgets import Script
from django.utils.translation import gettext_lazy as _

from rules.access import Viewer
from rules.actions.checks import quote
from rules.errors import InputError
from rules.forms.for_group import ForGroupForm
from rules.forms.sheets import NewSheetForm
from rules.importing.decoding import MAX_TEXT_BYTES
from rules.importing.drafts import DraftSheet
from rules.importing.formats.kinds import SUFFIXES
from rules.importing.formats.limits import MAX_DOCUMENT_BYTES
from rules.importing.posts import read_file, read_paste
from rules.models import Game, Group, Sheet, SheetImport
from rules.queries.authoring.imports import editable_sheets


class PostForm(ForGroupForm):
    """Cleans to a `post` and its `reading`. `rich` is the clipboard's HTML for what was pasted."""

    most_bytes, most_text = MAX_DOCUMENT_BYTES, MAX_TEXT_BYTES

    pasted = forms.CharField(
        label=_("Paste the post"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 9, "data-paste": True}),
    )
    rich = forms.CharField(required=False, widget=forms.HiddenInput)
    chosen = forms.FileField(
        label=_("Or choose its file"),
        help_text=_("Word (.docx), PDF, a saved web page, text or Markdown."),
        required=False,
        widget=forms.FileInput({"accept": ",".join(SUFFIXES)}),
        error_messages={"empty": _("That file is empty. Choose another.")},
    )

    class Media:
        js = [Script("js/paste.js", defer=True), Script("js/sending.js", defer=True)]

    def __init__(self, *args: Any, game: Game, sheet: Sheet | None, **options: Any) -> None:
        super().__init__(*args, **options)
        self._sheet = sheet
        sheets = editable_sheets(self.viewer, game)
        if sheet is None and sheets:
            self.fields["sheet"] = forms.ModelChoiceField(
                sheets,
                label=_("Is it the next version of a sheet?"),
                required=False,
                to_field_name="slug",
                empty_label=_("No, make a new sheet"),
            )
            self.fields["sheet"].label_from_instance = lambda row: row.title  # type: ignore[attr-defined]
        for name in self.fields.keys() & {"group", "group_name"}:
            if sheet:
                del self.fields[name]
            elif self.data.get("sheet"):
                self.fields[name].required = False

    def clean(self) -> None:
        if self.has_error("pasted") or self.has_error("chosen"):
            return
        file, pasted = self.cleaned_data["chosen"], self.cleaned_data["pasted"]
        if bool(file) == bool(pasted.strip()):
            both = _("There is both pasted text and a file. Send one of them.")
            raise forms.ValidationError(both if file else _("Paste the post, or choose its file."))
        try:
            if file:
                data = file.read(MAX_DOCUMENT_BYTES + 1)
                self.post, self.reading = read_file(data, quote(file.name))
            else:
                self.post, self.reading = read_paste(pasted, self.cleaned_data.get("rich", ""))
        except InputError as error:
            self.add_error("chosen" if file else "pasted", str(error))

    def acting_owner(self) -> tuple[Viewer, Group | Sheet]:
        """It may make a group, so call it in the action's transaction."""
        sheet = self._sheet or self.cleaned_data.get("sheet")
        return (self.viewer, sheet) if sheet else self.acting_group()


class ConfirmForm(NewSheetForm):
    """A new sheet's details, starting from what its post says of itself."""

    more = _("The publisher's errata? Source and credit")

    def __init__(self, data: Any, viewer: Viewer, draft: SheetImport, said: DraftSheet) -> None:
        super().__init__(data, viewer, draft.game)
        for name in self.fields.keys() & {"group", "group_name"}:
            del self.fields[name]
        is_link = said.source.startswith(("http://", "https://"))
        self.initial = {
            "title": draft.title,
            "private": said.private,
            "is_errata": said.official or said.entered,
            "source": said.source if is_link else "",
            "credit": said.credit if is_link else f"{said.credit} {said.source}".strip(),
        }
