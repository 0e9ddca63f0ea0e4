"""The whole editor: the entry's own fields and its rows, read as one wording."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from rules.actions.binding.aiming import Aimed
from rules.actions.entries.entry_editing import Writing
from rules.errors import InputError
from rules.forms.editor.changes import TextRow
from rules.forms.editor.details import DetailsForm
from rules.forms.editor.rows import ChangeRow, ExampleRow, QuestionRow, Row, Seed
from rules.forms.editor.seeds import ROWS, fresh_seeds
from rules.importing.drafts import DraftEntry
from rules.queries.authoring.bench import Bench
from rules.queries.excerpts import excerpt
from rules.text.changes import Action, Instruction
from rules.text.entries import Kind

_ROW_KEY = re.compile(r"r([0-9]{1,4})-mode")
_TITLE_FROM_TEXT = 60

MakeDetails = Callable[..., DetailsForm]


class Editor:
    """It opens with the rows in `seeds`, by origin. `stored` is the wording that they show."""

    def __init__(
        self,
        bench: Bench,
        make_details: MakeDetails,
        seeds: Mapping[str, Seed],
        data: QueryDict | None = None,
        stored: DraftEntry | None = None,
    ) -> None:
        self.bench, self._make_details, self._seeds, self.stored = (
            bench,
            make_details,
            seeds,
            stored,
        )
        self.details = make_details(data)
        self.rows: list[Row] = []
        if data is None:
            for origin, seed in seeds.items():
                self._append(seed, {**seed.values, "origin": origin})
        else:
            self.rows = list(self._sent(data))

    def _sent(self, data: QueryDict) -> Iterator[Row]:
        for number in sorted({int(found[1]) for found in map(_ROW_KEY.fullmatch, data) if found}):
            mode = str(data.get(f"r{number}-mode"))
            seed = self._seeds.get(str(data.get(f"r{number}-origin")))
            if mode in ROWS:
                seed = seed if seed and seed.mode == mode else Seed(mode, {})
                yield ROWS[mode](data, bench=self.bench, seed=seed, prefix=f"r{number}")

    def _append(self, seed: Seed, values: Mapping[str, Any], prefix: str | None = None) -> Row:
        taken = (int(str(row.prefix)[1:]) for row in self.rows)
        prefix = prefix or f"r{max(taken, default=-1) + 1}"
        initial = {**values, "mode": seed.mode}
        row = ROWS[seed.mode](None, bench=self.bench, seed=seed, prefix=prefix, initial=initial)
        self.rows.append(row)
        return row

    def unbind(self) -> None:
        """Keep all that is typed, but as a form that is still being filled in, with no errors."""
        self.details = self._make_details(None, initial=_typed(self.details))
        rows, self.rows = self.rows, []
        for row in rows:
            self._append(row.seed, _typed(row), row.prefix)

    def add(self, what: str) -> None:
        """Add a row to an unbound editor. A change is to the rule that `another` names."""
        if what in ("question", "example"):
            seeds = [Seed(what, {})]
        elif what in ("text", "note", "new"):
            name = self.details.initial.pop("another", None) or ""
            found = self.bench.named(name)
            seeds = fresh_seeds(self.bench, what, found[0] if len(found) == 1 else None, name)
        else:
            return
        row = self._append(seeds[0], seeds[0].values)
        first = next(field for field in row.visible_fields() if field.name != "remove")
        first.field.widget.attrs["autofocus"] = True

    @property
    def families(self) -> dict[str, list[Row]]:
        names = ("changes", "questions", "examples")
        return {name: [row for row in self.rows if row.family == name] for name in names}

    @property
    def media(self) -> forms.Media:
        return self.details.media

    @property
    def kept_rows(self) -> list[Row]:
        return [row for row in self.rows if not row.is_dropped]

    def is_valid(self) -> bool:
        return all([self.details.is_valid(), *(row.is_valid() for row in self.kept_rows)])

    def writing(self, *, is_errata: bool) -> Writing:
        """What the sound rows say: for a preview, others may be half filled in."""
        rows = [row for row in self.kept_rows if row.is_valid()]
        details = replace(
            self.stored or DraftEntry("", Kind.BALANCE, ()),
            questions=tuple(row.value() for row in rows if isinstance(row, QuestionRow)),
            examples=tuple(row.value() for row in rows if isinstance(row, ExampleRow)),
        )
        changes = self._changes(rows, explains=bool(details.questions or details.examples))
        self.details.is_valid()
        typed = self.details.cleaned_data
        if self.details.fields["rationale"].has_changed(
            details.rationale, self.details["rationale"].data
        ):
            details = replace(details, rationale=typed.get("rationale", ""))
        title = typed.get("title") or _default_title(changes, details)
        kind = Kind(typed.get("kind") or _default_kind(changes, is_errata=is_errata))
        return Writing(replace(details, title=title, kind=kind), tuple(changes))

    def _changes(self, rows: Sequence[Row], *, explains: bool) -> list[Aimed]:
        changes = [each for row in rows if isinstance(row, ChangeRow) for each in row.changes()]
        stored = self.stored.changes if self.stored else ()
        drafts = [aimed.change for aimed in changes]
        if len(drafts) == len(stored) and set(drafts) == set(stored) and stored:
            return [Aimed(change) for change in stored]
        texts = [row for row in rows if isinstance(row, TextRow)]
        if explains and texts and not changes:
            return [texts[0].aimed(Instruction(Action.NOTE))]
        if not explains and all(each.instruction == Instruction(Action.NOTE) for each in drafts):
            raise InputError(_nothing_yet(is_asking=bool(drafts), is_stored=bool(stored)))
        return changes

    def warnings(self) -> list[str]:
        rows = (row for row in self.kept_rows if isinstance(row, ChangeRow) and row.is_valid())
        return [warning for row in rows for warning in row.warnings()]

    def texts(self) -> dict[str, str]:
        """All that is typed, by label, to set against another editor's."""
        own = (self.details["title"], self.details["rationale"])
        texts = {str(field.label): [field.value() or ""] for field in own}
        for row in self.kept_rows:
            for label, text in row.texts().items():
                texts.setdefault(label, []).append(text)
        return {label: "\n\n".join(each).replace("\r\n", "\n") for label, each in texts.items()}


def _typed(form: forms.Form) -> dict[str, Any]:
    return {field.name: field.data for field in form}


def _nothing_yet(*, is_asking: bool, is_stored: bool) -> str:
    if is_asking:
        return _("Type a question and its answer.")
    if is_stored:
        return _("That would leave the entry with no change. Add one, or delete the entry.")
    return _("Nothing is changed yet. Edit the wording, and the difference shows here.")


def _default_title(changes: Sequence[Aimed], details: DraftEntry) -> str:
    first = changes[0].change
    if name := first.citation.title or first.citation.number:
        return name
    if first.citation.pages:
        return _("Page %s") % first.citation.pages[0]
    words = details.questions[0].question if details.questions else first.instruction.text
    return excerpt(words, _TITLE_FROM_TEXT) or _("General")


def _default_kind(changes: Sequence[Aimed], *, is_errata: bool) -> Kind:
    instructions = [aimed.change.instruction for aimed in changes]
    if all(each.adds_rule for each in instructions):
        return Kind.ADDITION
    if all(each.action is Action.NOTE for each in instructions):
        return Kind.CLARIFICATION
    return Kind.ERRATUM if is_errata else Kind.BALANCE
