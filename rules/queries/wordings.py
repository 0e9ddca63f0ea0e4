"""An entry's stored wordings, as the drafts that would write them."""

from rules.importing.drafts import (
    DraftChange,
    DraftEntry,
    Place,
)
from rules.models import Change, EntryRevision, ErrataEntry
from rules.models.values import CITATION, EXAMPLES, INSTRUCTION, QUESTIONS
from rules.text.changes import Position
from rules.text.entries import Kind


def draft_change(change: Change) -> DraftChange:
    place = None
    if change.place_position:
        place = Place(Position(change.place_position), CITATION.load(change.place_citation))
    return DraftChange(CITATION.load(change.citation), INSTRUCTION.load(change.instruction), place)


def draft_wording(revision: EntryRevision) -> DraftEntry:
    changes = sorted(revision.changes.all(), key=lambda change: change.position)
    return DraftEntry(
        revision.title,
        Kind(revision.kind),
        tuple(map(draft_change, changes)),
        rationale=revision.rationale,
        questions=QUESTIONS.load(revision.questions),
        examples=EXAMPLES.load(revision.examples),
        version_mark=revision.version_mark,
    )


def live_wording(entry: ErrataEntry) -> DraftEntry:
    assert entry.live_revision
    return draft_wording(entry.live_revision)
