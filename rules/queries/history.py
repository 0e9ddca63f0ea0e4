"""An entry's wordings over time, and how two of them differ."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.importing.drafts import DraftChange, DraftEntry
from rules.models import EntryRevision, ErrataEntry
from rules.models.entries import Fate
from rules.queries.prose import examples_text, joined, literal, questions_text
from rules.queries.wordings import draft_wording
from rules.text.changes import Citation
from rules.text.diff import BlockDiff, diff_texts
from rules.text.wording import describe, new_wording


class Standing(StrEnum):
    LIVE = "live"
    PENDING = "pending"
    SET_ASIDE = "set-aside"
    EARLIER = "earlier"


@dataclass(frozen=True, slots=True)
class Moment:
    """A revision, and the one that it is compared with: the last that wasn't only proposed."""

    revision: EntryRevision
    standing: Standing
    was_public: bool
    before: EntryRevision | None


@dataclass(frozen=True, slots=True)
class Difference:
    label: str
    blocks: tuple[BlockDiff, ...]


def visible_revisions(viewer: Viewer, entry: ErrataEntry) -> QuerySet[EntryRevision]:
    return entry.revisions.filter(access.readable_revisions(viewer))


def pending_revisions(viewer: Viewer) -> QuerySet[EntryRevision]:
    newer = EntryRevision.objects.filter(number__gt=F("entry__live_revision__number"))
    return newer.filter(access.readable_revisions(viewer))


def history_of(viewer: Viewer, entry: ErrataEntry) -> list[Moment]:
    """Newest first. A wording that was only stored again is one moment, not two."""
    revisions = visible_revisions(viewer, entry).select_related("author", "outcome")
    moments: dict[EntryRevision, Moment] = {}
    before = None
    for revision in revisions.prefetch_related("changes").order_by("number"):
        fate = revision.outcome.fate if hasattr(revision, "outcome") else None
        standing, was_public = _standing(entry, revision, fate), fate == Fate.PUBLIC
        is_adopted = standing in (Standing.LIVE, Standing.EARLIER)
        if before and is_adopted and _is_repeat(before, revision):
            was_public |= moments[before].was_public
            moments[before] = replace(moments[before], standing=standing, was_public=was_public)
        else:
            moments[revision] = Moment(revision, standing, was_public, before)
            before = revision if is_adopted else before
    return list(reversed(moments.values()))


def _standing(entry: ErrataEntry, revision: EntryRevision, fate: str | None) -> Standing:
    assert entry.live_revision
    if revision.number < entry.live_revision.number:
        return Standing.SET_ASIDE if fate == Fate.SET_ASIDE else Standing.EARLIER
    return Standing.LIVE if revision == entry.live_revision else Standing.PENDING


def _is_repeat(first: EntryRevision, second: EntryRevision) -> bool:
    return first.author_id == second.author_id and draft_wording(first) == draft_wording(second)


def differences(old: DraftEntry | None, new: DraftEntry) -> list[Difference]:
    """The parts in which two wordings differ. With no `old`, all that `new` says, unmarked."""
    found = []
    for (label, before), (_label, after) in zip(_parts(old or new), _parts(new), strict=True):
        if before != after or (after and not old):
            found.append(Difference(label, diff_texts(before, after)))
    return found


def _parts(wording: DraftEntry) -> Iterator[tuple[str, str]]:
    """Each part of a wording, as Markdown."""
    yield _("Title"), literal(wording.title)
    yield _("Kind"), wording.kind.capitalize()
    yield _("Changes"), joined([text for each in wording.changes for text in _change(each)])
    yield _("Why"), wording.rationale
    yield _("Questions"), questions_text(wording.questions)
    yield _("Examples"), examples_text(wording.examples)
    yield _("Version mark"), literal(wording.version_mark)


def _change(change: DraftChange) -> Iterator[str]:
    instruction, name = change.instruction, _cited(change.citation)
    if change.place:
        places = {
            "before": _("%(rule)s, before %(other)s"),
            "after": _("%(rule)s, after %(other)s"),
            "start": _("%(rule)s, at the start of %(other)s"),
            "end": _("%(rule)s, at the end of %(other)s"),
        }
        name = places[change.place.position] % {"rule": name, "other": _cited(change.place.rule)}
    lead = f"**{literal(name)}** · " if name else ""
    yield lead + literal(describe(instruction))
    yield new_wording(instruction)


def _cited(citation: Citation) -> str:
    pages = _("p. %s") % ", ".join(map(str, citation.pages)) if citation.pages else ""
    name = " › ".join([*citation.path, f"{citation.number} {citation.title}".strip()])
    place = f"{citation.book} {pages}".strip()
    return f"{name} ({place})" if name and place else name or place
