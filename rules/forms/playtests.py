"""A playtest report, and a player's feedback on an event."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django import forms
from django.utils.formats import date_format
from django.utils.timezone import localdate
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rules.access import Viewer
from rules.actions.playtests.reports import Playtest
from rules.forms.base import offer
from rules.models import EntryRevision, ErrataEntry, PacketVersion, PlaytestReport
from rules.models.playtests import LONGEST_NOTES, LONGEST_REMARK, MOST_GAMES, Verdict, Wish
from rules.publishing.codes import code_in
from rules.publishing.feedback import HouseRule
from rules.publishing.uses import known_uses, use_by_code
from rules.queries.playtests.reports import playable_revisions

_PACKETS_OFFERED = 12
_VERSION_IN_LINK = re.compile(r"/v([1-9]\d{0,8})(?:/|$)")


class _Notes(forms.CharField):
    def to_python(self, value: Any) -> str:
        # A browser counts a line break as one character, and sends two.
        return (super().to_python(value) or "").replace("\r\n", "\n")


class PlaytestForm(forms.Form):
    """Only the verdict needs a tap. A packet, chosen or typed, decides the wording."""

    verdict = forms.ChoiceField(
        label=_("How did it play?"),
        choices=Verdict,
        widget=forms.RadioSelect,
        error_messages={"required": _("Choose one of the four.")},
    )
    games = forms.IntegerField(
        label=_("Games played"),
        min_value=1,
        max_value=MOST_GAMES,
        initial=1,
        widget=forms.NumberInput({"inputmode": "numeric"}),
    )
    notes = _Notes(
        label=_("Notes"),
        help_text=_("What happened at the table? Whoever can read the entry can read this."),
        max_length=LONGEST_NOTES,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )
    packet = forms.TypedChoiceField(
        label=_("At which event?"),
        coerce=int,
        empty_value=None,
        required=False,
        error_messages={"invalid_choice": _("That packet is no longer there. Choose again.")},
    )
    code = forms.CharField(
        label=_("A packet's code or link"),
        help_text=_("Unless it is public, only you and its group see which packet it was."),
        max_length=500,
        required=False,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "characters"}),
    )
    revision = forms.TypedChoiceField(
        label=_("Which wording?"),
        help_text=_("If you name a packet, its wording counts instead."),
        coerce=int,
        empty_value=None,
        required=False,
        error_messages={"invalid_choice": _("That wording is no longer there. Choose again.")},
    )

    def __init__(
        self, data: Any, viewer: Viewer, entry: ErrataEntry, report: PlaytestReport | None = None
    ) -> None:
        super().__init__(data)
        self._viewer, self._entry = viewer, entry
        self._revisions = {each.number: each for each in playable_revisions(viewer, entry)}
        self._versions: dict[int, PacketVersion] = {}
        played = report.revision if report else entry.live_revision
        assert played
        self._revisions.setdefault(played.number, played)
        # Sent even when there is no choice, so a rewording meanwhile can't claim the report.
        self.initial = {"revision": played.number}
        if report:
            self.initial |= {name: getattr(report, name) for name in ("verdict", "games", "notes")}
            self.initial["packet"] = report.version_id
        self._offer("revision", [(n, self._wording(each)) for n, each in self._revisions.items()])
        self._offer("packet", [("", gettext("None of these")), *self._packets(report).items()])

    def clean_code(self) -> PacketVersion | None:
        if not (typed := self.cleaned_data["code"]):
            return None
        number = int(found[1]) if (found := _VERSION_IN_LINK.search(typed)) else None
        if use := use_by_code(self._viewer, self._entry, code_in(typed), number):
            return use.version
        raise forms.ValidationError(
            gettext("No packet with that code has this entry. Check the code, or leave it out.")
        )

    def playtest(self) -> Playtest:
        typed = self.cleaned_data
        version = typed["code"] or self._versions.get(typed["packet"])
        revision = self._revisions.get(typed["revision"])
        return Playtest(typed["games"], typed["verdict"], typed["notes"], version, revision)

    def _offer(self, name: str, choices: Sequence[tuple[Any, str]]) -> None:
        field = self.fields[name]
        offer(field, choices)
        # A choice that has gone meanwhile must be seen, or it couldn't be put right.
        if len(choices) == 1 and self.data.get(name, "") in ("", str(choices[0][0])):
            field.widget = forms.HiddenInput()

    def _wording(self, revision: EntryRevision) -> str:
        if revision.pk == self._entry.live_revision_id:
            return gettext("Revision %d, in force now") % revision.number
        written = date_format(localdate(revision.created_at), "j M Y")
        return gettext("Revision %(number)d, of %(date)s") % {
            "number": revision.number,
            "date": written,
        }

    def _packets(self, report: PlaytestReport | None) -> dict[int, str]:
        """Their own groups' packets first, then the latest public ones."""
        uses = known_uses(self._viewer, self._entry)
        own = uses.filter(version__packet__group__in=list(self._viewer.roles))
        offered = [*own[:_PACKETS_OFFERED], *uses[:_PACKETS_OFFERED]]
        self._versions = {use.version_id: use.version for use in offered}
        packets = [version.packet_id for version in self._versions.values()]
        labels = {
            pk: _event(version, is_numbered=packets.count(version.packet_id) > 1)
            for pk, version in self._versions.items()
        }
        if report and report.version and report.version.pk not in labels:
            self._versions[report.version.pk] = report.version
            labels[report.version.pk] = gettext("The packet that you named before")
        return labels


def _event(version: PacketVersion, *, is_numbered: bool) -> str:
    number = gettext("version %d") % version.number if is_numbered else ""
    date = date_format(version.date, "j M Y") if version.date else ""
    return " · ".join(filter(None, [version.title, number, date, version.packet.group.name]))


class FeedbackForm(forms.Form):
    """A question for each house rule. Any of them may be left unanswered."""

    remark = forms.CharField(
        label=_("Anything else?"),
        max_length=LONGEST_REMARK,
        required=False,
        widget=forms.Textarea({"rows": 2}),
    )

    def __init__(
        self, data: Any, rules: Sequence[HouseRule], wishes: Mapping[int, str], remark: str
    ) -> None:
        super().__init__(data, initial={"remark": remark})
        self._rules = {f"entry-{rule.entry.id}": rule for rule in rules}
        for name, rule in self._rules.items():
            self.fields[name] = forms.ChoiceField(
                label=rule.entry.title,
                choices=[*Wish.choices, ("", gettext("Skip"))],
                initial=wishes.get(rule.entry.id, ""),
                required=False,
                widget=forms.RadioSelect,
            )

    def clean_remark(self) -> str:
        return " ".join(self.cleaned_data["remark"].split())

    def questions(self) -> Iterator[tuple[HouseRule, forms.BoundField]]:
        return ((rule, self[name]) for name, rule in self._rules.items())

    def wishes(self) -> dict[int, str]:
        return {rule.entry.id: self.cleaned_data[name] for name, rule in self._rules.items()}
