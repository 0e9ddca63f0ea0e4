"""The editor, for somebody whose wording is sent to the sheet's editors instead of saved."""

import datetime
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from rules.actions.allowances import Allowance
from rules.actions.suggestions.sending import Proposal, try_out
from rules.forms.editor.editor import Editor
from rules.forms.editor.rows import Seed
from rules.forms.editor.seeds import stored_seeds
from rules.forms.suggestions import SuggestionForm
from rules.models import EntryRevision, Sheet, Suggestion
from rules.queries.authoring.bench import Bench
from rules.queries.wordings import draft_wording
from rules.views.editor.previews import Preview, preview_of
from rules.views.editor.workflow import Workflow
from rules.views.throttling import spend_or_refuse

_SUGGESTIONS = Allowance("suggestions", 30, datetime.timedelta(hours=1))
_NOT_KEPT = ("csrfmiddlewaretoken", "anyway", "note")


@dataclass(frozen=True)
class Draft:
    """A suggestion in the editor: for a new entry on `sheet`, or starting from `base`."""

    bench: Bench
    sheet: Sheet
    base: EntryRevision | None = None

    def editor(self, data: QueryDict | None, seeds: Mapping[str, Seed] | None = None) -> Editor:
        if (base := self.base) is None:
            return Editor(self.bench, SuggestionForm, seeds or {}, data)
        own = {"title": base.title, "kind": base.kind, "rationale": base.rationale}
        details = partial(SuggestionForm, initial=own | {"opened": base.number})
        return Editor(
            self.bench, details, stored_seeds(self.bench, base), data, draft_wording(base)
        )

    def respond(
        self,
        request: HttpRequest,
        editor: Editor,
        send: Callable[[Proposal], Suggestion],
        context: dict[str, Any],
    ) -> HttpResponse:
        def proposal() -> Proposal:
            writing, typed = editor.writing(is_errata=self.sheet.is_errata), request.POST.copy()
            for name in _NOT_KEPT:
                typed.pop(name, None)
            note = editor.details.cleaned_data.get("note", "")
            return Proposal(writing, self.base, typed.urlencode(), note)

        return _Suggesting(
            request,
            editor,
            store=lambda _is_rehearsal: try_out(self.bench.choices.viewer, self.sheet, proposal()),
            context=context | {"sheet": self.sheet},
            send=lambda: send(proposal()),
        ).respond()


@dataclass(frozen=True, kw_only=True)
class _Suggesting(Workflow):
    send: Callable[[], Suggestion]

    template = "suggestions/editor.html"

    def rehearsed(self) -> Preview:
        choices, saved = self.editor.bench.choices, self.store(True)
        if not choices.viewer.roles:
            # These are worded for the sheet's group, and can tell of its private books.
            saved = replace(saved, warnings=())
        return preview_of(self.request, saved, choices.asked, choices.viewer)

    def finish(self) -> HttpResponse:
        spend_or_refuse(self.request, _SUGGESTIONS)
        suggestion = self.send()
        messages.success(self.request, _("Sent to the editors. Their answer will be here."))
        return redirect(suggestion)
