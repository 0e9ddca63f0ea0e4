"""What the editor does with a request: show, add a row, preview, or save."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from rules.access import Viewer
from rules.actions.entries.entry_editing import Saved, StaleError, rehearsal
from rules.actions.entries.statuses import may_accept, must_wait
from rules.errors import InputError
from rules.forms.editor.editor import Editor
from rules.text.entries import Status
from rules.views.editor.previews import Preview, landing_url, preview_of
from rules.views.limits import ENTRIES
from rules.views.requests import wants_fragment, way_back
from rules.views.throttling import spend_or_refuse


@dataclass(frozen=True)
class Workflow:
    """`store` takes whether this is a rehearsal. `compare` shows a stale save both texts."""

    request: HttpRequest
    editor: Editor
    store: Callable[[bool], Saved]
    context: dict[str, Any]
    compare: Callable[[], None] | None = None

    template: ClassVar[str] = "editor/editor.html"

    def respond(self) -> HttpResponse:
        sent = self.request.POST
        if self.request.method != "POST":
            return self._page(None)
        if "add" in sent:
            self.editor.unbind()
            self.editor.add(sent["add"])
            return self._page(None)
        if "preview" not in sent:
            return self._save()
        preview = self._preview()
        if wants_fragment(self.request):
            return render(self.request, "editor/_preview.html", {"preview": preview})
        self.editor.unbind()
        return self._page(preview, is_previewing=True)

    def rehearsed(self) -> Preview:
        """It is called inside a rehearsal."""
        return preview_of(self.request, self.store(True), self.editor.bench.choices.asked)

    def finish(self) -> HttpResponse:
        """Save for good, or refuse with `InputError`."""
        spend_or_refuse(self.request, ENTRIES)
        saved = self.store(False)
        messages.success(self.request, _outcome(self.editor.bench.choices.viewer, saved))
        back = way_back(self.request.GET)
        return redirect(back or landing_url(self.request, saved, self.editor.bench.choices.asked))

    def _preview(self) -> Preview:
        try:
            return self._rehearse()
        except InputError as error:
            unsound = (row for row in self.editor.families["changes"] if row.errors)
            reasons = [str(each[0]) for row in unsound for each in row.errors.values()]
            return Preview(hint=" ".join(dict.fromkeys(reasons)) or str(error))

    def _rehearse(self) -> Preview:
        with rehearsal():
            preview = self.rehearsed()
        return replace(preview, warnings=(*self.editor.warnings(), *preview.warnings))

    def _save(self) -> HttpResponse:
        if not self.editor.is_valid():
            return self._page(self._preview(), has_errors=True)
        preview = None
        try:
            preview = self._rehearse()
            if preview.warnings and self.request.POST.get("anyway") != preview.heeded:
                return self._page(preview, anyway=preview.heeded)
            return self.finish()
        except InputError as error:
            self.editor.details.add_error(None, str(error))
            if isinstance(error, StaleError) and self.compare:
                self.compare()
            return self._page(preview, has_errors=True)

    def _page(self, preview: Preview | None, **state: Any) -> HttpResponse:
        editor = self.editor
        context = {
            "editor": editor,
            "form": editor.details,
            "rows": editor.families,
            "books": editor.bench.reading.books,
            "game": editor.bench.reading.game,
            "preview": preview,
            "added": self.request.POST.get("add"),
        }
        return render(self.request, self.template, context | self.context | state)


def _outcome(viewer: Viewer, saved: Saved) -> str:
    if not saved.is_new:
        return _("The entry already reads like that, so there was nothing more to save.")
    entry = saved.entry
    if entry.live_revision_id != saved.revision.pk and must_wait(viewer, entry):
        return _("Saved as pending. Readers keep the present wording until this one is approved.")
    if entry.status == Status.PROPOSED and not may_accept(viewer, entry.sheet.group):
        return _("Saved as a proposal. It can be accepted once your group has approved it.")
    if entry.live_revision_id != saved.revision.pk:
        return _("Saved as pending. Readers keep the present wording until you make it live.")
    return _("Saved on %s.") % saved.entry.sheet.title
