"""A sheet's sections, mods and entries: all but an entry's wording."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rules.actions.sheets.arranging import Spot
from rules.actions.sheets.part_editing import EntrySettings, ModSettings
from rules.actions.sheets.relating import Relations
from rules.forms.base import GuardedForm, offer
from rules.forms.fields import RuleTextField
from rules.forms.sheets import FoldedForm
from rules.importing.drafts import DraftSection
from rules.models import Edition, ErrataEntry, GameMod, Section
from rules.models.approvals import REASON_LENGTH
from rules.models.base import TITLE_LENGTH
from rules.models.sheets import Relation
from rules.models.values import EXAMPLES
from rules.queries.authoring.relatives import (
    absorbing_editions,
    absorbing_entries,
    related_to,
    relatives,
)
from rules.queries.authoring.sheet_outline import Outline, Row, title_of
from rules.text.entries import Example, Status

STATUSES = {
    Status.ACCEPTED: _("Accepted: we play it"),
    Status.DRAFT: _("Draft: only our group sees it"),
    Status.PROPOSED: _("Proposed: off until a reader tries it"),
    Status.PLAYTESTING: _("Playtesting: off until a reader tries it"),
    Status.REJECTED: _("Rejected: kept on record, never on"),
    Status.WITHDRAWN: _("Withdrawn: we no longer play it"),
    Status.NOW_OFFICIAL: _("Now official: the publisher says it too"),
}
_RELATIONS = {
    Relation.REQUIRES: (_("It needs"), _("It only works with")),
    Relation.EXCLUDES: (_("It rules out"), _("It can't be used with")),
}
_WHY = _("Why")


class SectionForm(FoldedForm, GuardedForm):
    """Has room for one more example than the section holds."""

    title = forms.CharField(label=_("Title"), max_length=TITLE_LENGTH)
    rationale = RuleTextField(
        label=_WHY, required=False, rows=3, help_text=_("Said once, for all its entries.")
    )

    up_front = ("title", "rationale")
    more = _("Examples")

    def __init__(self, data: Any, section: Section | None) -> None:
        examples = EXAMPLES.load(section.examples) if section else ()
        stored = {"title": section.title, "rationale": section.rationale} if section else {}
        for n, example in enumerate(examples, 1):
            stored |= {f"name{n}": example.title, f"after{n}": example.after}
            stored |= {f"before{n}": example.before or ""}
        super().__init__(data, initial=stored)
        self._numbers = range(1, len(examples) + 2)
        while data and f"after{self._numbers.stop}" in data:
            self._numbers = range(1, self._numbers.stop + 1)
        for n in self._numbers:
            self._add_example(n, is_stored=n <= len(examples))

    def _add_example(self, n: int, *, is_stored: bool) -> None:
        hint = _("To remove this example, empty its boxes.") if is_stored else ""
        self.fields[f"name{n}"] = forms.CharField(
            label=_("Example %d: title") % n, required=False, max_length=TITLE_LENGTH
        )
        self.fields[f"before{n}"] = RuleTextField(
            label=_("Example %d: as printed") % n, required=False, rows=2
        )
        self.fields[f"after{n}"] = RuleTextField(
            label=_("Example %d: with these changes") % n, required=False, rows=2, help_text=hint
        )

    def clean(self) -> dict[str, Any] | None:
        for n, example in self._examples():
            if not example.after:
                self.add_error(f"after{n}", _("Say how it plays with these changes."))
        return super().clean()

    def _examples(self) -> Iterator[tuple[int, Example]]:
        for n in self._numbers:
            typed = (self.cleaned_data.get(f"{key}{n}", "") for key in ("name", "before", "after"))
            title, before, after = typed
            if title or before or after:
                yield n, Example(title, before or None, after)

    def draft(self) -> DraftSection:
        typed, examples = self.cleaned_data, tuple(example for _n, example in self._examples())
        return DraftSection(typed["title"], "", typed["rationale"], examples)


class _PartForm(FoldedForm, GuardedForm):
    """What it needs or rules out now can be unticked, and a list offers one more of each."""

    section = forms.ChoiceField(label=_("Section"), required=False)

    more = _("What it needs or rules out")

    def __init__(
        self, data: Any, outline: Outline, part: ErrataEntry | GameMod | None, **stored: Any
    ) -> None:
        row = outline.find(part.slug) if part else None
        section = outline.chapter_of(row).slug if row else ""
        related = {each.value: related_to(part, each) if part else [] for each in Relation}
        super().__init__(data, initial={**stored, **related, "section": section})
        self._offer("section", _("No section"), [(r.slug, r.title) for r in outline.sections.rows])
        known = relatives(outline.sheet)
        names = {
            slug: _("%s (mod)") % each.title if each.is_mod else each.title
            for slug, each in known.items()
        }
        by_sheet = defaultdict(list)
        for slug in (slug for slug in known if not part or slug != part.slug):
            by_sheet[known[slug].sheet].append((slug, names[slug]))
        for relation, (held, more) in _RELATIONS.items():
            if slugs := related[relation]:
                self.fields[relation.value] = forms.MultipleChoiceField(
                    label=held,
                    required=False,
                    choices=[(s, names.get(s, _("Something deleted or private"))) for s in slugs],
                    widget=forms.CheckboxSelectMultiple,
                )
            self.fields[f"also_{relation}"] = forms.ChoiceField(label=more, required=False)
            self._offer(f"also_{relation}", _("Nothing else"), list(by_sheet.items()))

    def _offer(self, name: str, nothing: Any, choices: list[Any]) -> None:
        """With nothing to choose from, there is no such question."""
        if choices:
            offer(self.fields[name], [("", nothing), *choices])
        else:
            del self.fields[name]

    def _relations(self) -> Relations:
        typed = self.cleaned_data
        requires, excludes = (
            list(filter(None, [*typed.get(each, ()), typed.get(f"also_{each}")]))
            for each in Relation
        )
        return Relations(requires, excludes)


class ModForm(_PartForm):
    title = forms.CharField(label=_("Title"), max_length=TITLE_LENGTH)
    rationale = RuleTextField(label=_WHY, required=False, rows=3)
    parts = forms.MultipleChoiceField(
        label=_("Its parts"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("These entries are off until a reader chooses the mod."),
    )

    field_order = ["title", "rationale", "parts", "section"]
    up_front = tuple(field_order)

    def __init__(self, data: Any, outline: Outline, mod: GameMod | None) -> None:
        row = outline.find(mod.slug) if mod else None
        parts = row.rows if row else []
        stored = {"title": mod.title, "rationale": mod.rationale} if mod else {}
        super().__init__(data, outline, mod, parts=[part.slug for part in parts], **stored)
        free = [row for chapter in outline.chapters for row in chapter.rows if row.is_entry]
        choices = [(row.slug, row.title) for row in (*parts, *free)]
        offer(self.fields["parts"], choices)
        if not choices:
            del self.fields["parts"]

    def settings(self) -> ModSettings:
        typed = self.cleaned_data
        section, parts = typed.get("section", ""), tuple(typed.get("parts", ()))
        return ModSettings(typed["title"], typed["rationale"], section, parts, self._relations())


def absorbers_of(entry: ErrataEntry) -> tuple[dict[str, Edition | ErrataEntry], list[Any]]:
    """What could make an entry now official, by its value in a menu, and that menu's choices."""
    editions, entries = absorbing_editions(entry), absorbing_entries(entry)
    absorbers: dict[str, Edition | ErrataEntry] = {
        **{str(edition): edition for edition in editions},
        **{other.slug: other for other in entries},
    }
    groups = [
        (_("Editions"), [(str(each), f"{each.book}, {each.label}") for each in editions]),
        (_("Official errata"), [(other.slug, title_of(other)) for other in entries]),
    ]
    return absorbers, [group for group in groups if group[1]]


class EntrySettingsForm(_PartForm):
    status = forms.ChoiceField(label=_("Status"), choices=STATUSES, widget=forms.RadioSelect)
    absorbed_by = forms.ChoiceField(
        label=_("If it is now official, what says it?"),
        required=False,
        help_text=_("Your entry is off for anyone who is reading that, and on for everyone else."),
    )
    mod = forms.ChoiceField(
        label=_("Part of a mod"), required=False, help_text=_("A part goes where its mod is.")
    )

    reason = forms.CharField(
        label=_("If the status changes, why?"),
        help_text=_("It goes on the entry's timeline, for everyone who can then read the entry."),
        required=False,
        max_length=REASON_LENGTH,
    )

    field_order = ["status", "absorbed_by", "reason", "section", "mod"]
    up_front = tuple(field_order)

    def __init__(self, data: Any, entry: ErrataEntry) -> None:
        outline, absorber = (
            Outline(entry.sheet),
            entry.absorbed_by_edition or entry.absorbed_by_entry,
        )
        stored = {"absorbed_by": str(absorber or ""), "mod": str(entry.mod or "")}
        super().__init__(data, outline, entry, status=entry.status, **stored)
        self._absorbers, choices = absorbers_of(entry)
        self._offer("absorbed_by", _("Nothing yet"), choices)
        if not self._absorbers:
            usable = [(key, text) for key, text in STATUSES.items() if key != Status.NOW_OFFICIAL]
            offer(self.fields["status"], usable)
        mods = [(part.slug, part.title) for part in outline.parts if isinstance(part, GameMod)]
        self._offer("mod", _("No mod"), mods)

    def settings(self) -> EntrySettings:
        typed = self.cleaned_data
        return EntrySettings(
            Status(typed["status"]),
            self._absorbers.get(typed.get("absorbed_by", "")),
            typed.get("section", ""),
            typed.get("mod", ""),
            self._relations(),
            typed["reason"],
        )


class MoveForm(forms.Form):
    to = forms.ChoiceField(label=_("Put it"))

    def __init__(self, data: Any, outline: Outline, row: Row) -> None:
        holder = outline.holder_of(row)
        above = holder.rows[: holder.rows.index(row)]
        super().__init__(data, initial={"to": f"{holder.slug}:{above[-1].slug if above else ''}"})
        choices = []
        for home in outline.homes_for(row):
            first = _("First in “%s”") % home.title if home.part else _("At the top")
            choices.append((f"{home.slug}:", first))
            others = (other for other in home.rows if other is not row)
            choices += [(f"{home.slug}:{o.slug}", _("After “%s”") % o.title) for o in others]
        offer(self.fields["to"], choices)

    def spot(self) -> Spot:
        return Spot(*self.cleaned_data["to"].split(":"))
