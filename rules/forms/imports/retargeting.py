"""The editor's short form, for saying which rule an imported change is about and what it does."""

from dataclasses import replace
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rules.forms.editor.rows import Seed
from rules.forms.editor.short import ShortRow, short_values
from rules.forms.imports.corrections import Reviewing, entry_at, naming
from rules.importing.corrections.applying import NEW_RULE
from rules.importing.corrections.values import Correction, Retarget
from rules.queries.authoring.bench import Bench
from rules.queries.choices import Choices
from rules.text.changes import Instruction
from rules.text.rulesets import Ruleset

_NEW = "new"
_MOST_SUGGESTED = 500


class RetargetForm(ShortRow):
    """`about` is an entry's key and the index of one of its changes, as in `15.0`."""

    verb, heading, submit = "retarget", _("Change which rule, or what it does"), _("Save")
    template_name = "imports/_retarget.html"

    def __init__(self, data: Any, files: Any, at: Reviewing, about: str) -> None:
        key, _dot, index = about.partition(".")
        entry = entry_at(at, key)
        self._index = {str(i): i for i in range(len(entry.said.changes))}[index]
        self._named, self._before = naming(at, entry), entry.said.changes[self._index]
        self.about = about
        values = short_values(self._before) | {"mode": "short"}
        if self._before.instruction.adds_rule:
            values["action"] = _NEW
        super().__init__(
            data,
            bench=Bench(Choices(at.viewer, at.draft.game, Ruleset())),
            seed=Seed("short", values, (self._before,)),
            initial=values,
            auto_id=f"retarget-{key}-{index}-%s",
        )
        del self.fields["remove"]
        self.fields["action"].choices += [(_NEW, gettext("Add it as a new rule"))]  # type: ignore[attr-defined]

    def suggestions(self) -> list[str]:
        """Names of rules for the browser to offer, those on the cited pages first."""
        pages = set(self._before.citation.pages)
        nodes = sorted(self.bench.contents.walk(), key=lambda node: pages.isdisjoint(node.pages))
        return [self.bench.full_name(node) for node in nodes[:_MOST_SUGGESTED]]

    def correction(self) -> Correction:
        after = replace(self._before, citation=self._citation(), instruction=self._instruction())
        return Retarget(**self._named, index=self._index, before=self._before, after=after)

    def _instruction(self) -> Instruction:
        if self.cleaned_data["action"] == _NEW:
            return replace(NEW_RULE, text=self.kept("text"))
        return super()._instruction()
