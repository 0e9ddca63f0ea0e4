"""An entry's wording, and storing it as a revision."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from django.db.models import Max
from django.utils.translation import gettext as _

from rules.actions.binding.citations import cited_as
from rules.actions.binding.shelf import Shelf
from rules.actions.checks import checked_line
from rules.actions.pictures.storing import Album
from rules.importing.drafts import DraftChange, DraftEntry
from rules.models import Binding, Change, EntryRevision, ErrataEntry, Rule, User
from rules.models.values import CITATION, EXAMPLES, INSTRUCTION, QUESTIONS
from rules.queries.wordings import draft_change
from rules.text.changes import Citation
from rules.text.entries import Example

_VERSION_MARK_LENGTH = 60


def wording_of(draft: DraftEntry) -> DraftEntry:
    """Only what a revision holds, so that two wordings can be compared."""
    return DraftEntry(
        draft.title,
        draft.kind,
        tuple(replace(change, tentative=False) for change in draft.changes),
        rationale=draft.rationale,
        questions=draft.questions,
        examples=draft.examples,
        version_mark=draft.version_mark,
    )


def texts_of(draft: DraftEntry) -> Iterator[str]:
    yield draft.rationale
    yield from (change.instruction.text for change in draft.changes)
    yield from (text for item in draft.questions for text in (item.question, item.answer))
    yield from example_texts(draft.examples)


def example_texts(examples: Sequence[Example]) -> Iterator[str]:
    return (text for example in examples for text in (example.before or "", example.after))


def add_revision(
    entry: ErrataEntry,
    draft: DraftEntry,
    rules: Sequence[Rule],
    shelf: Shelf,
    album: Album,
    *,
    is_imported: bool = False,
    pending: bool = False,
    author: User | None = None,
    like: EntryRevision | None = None,
) -> EntryRevision:
    """Store a wording, given the rule of each change. Follow it with `bind_changes`.

    Its changes land where the same ones of `like` do, or else those of the live revision.
    """
    before = entry.live_revision
    last = entry.revisions.aggregate(last=Max("number"))["last"] if before else 0
    revision = entry.revisions.create(
        number=last + 1,
        title=checked_line(draft.title, _("title")),
        kind=draft.kind,
        rationale=draft.rationale,
        questions=QUESTIONS.dump(draft.questions),
        examples=EXAMPLES.dump(draft.examples),
        version_mark=checked_line(draft.version_mark, _("version mark"), _VERSION_MARK_LENGTH),
        is_imported=is_imported,
        author=author,
    )
    changes = Change.objects.bulk_create(
        _change(revision, position, change, rule, shelf)
        for position, (change, rule) in enumerate(zip(draft.changes, rules, strict=True))
    )
    album.show_new(texts_of(draft), revision=revision)
    if model := like or before:
        _carry_bindings(model, changes)
    if not pending:
        entry.live_revision = revision
        entry.save(update_fields=["live_revision"])
    return revision


def earlier_additions(entry: ErrataEntry, changes: Sequence[DraftChange]) -> dict[int, Rule]:
    """The rules that an entry added before, by the index of the change that now adds each.

    They are paired by name, and then in order, so that a rule survives being renamed.
    """
    wanted = {i: cited_as(c.citation) for i, c in enumerate(changes) if c.instruction.adds_rule}
    if not wanted or entry.live_revision_id is None:
        return {}
    past = Change.objects.filter(revision__entry=entry, instruction__adds="rule")
    rows = list(past.select_related("rule").order_by("-revision__number", "position"))
    found: dict[int, Rule] = {}
    for by_name in (True, False):
        for row in rows:
            name = cited_as(CITATION.load(row.citation))
            is_live = row.revision_id == entry.live_revision_id
            fitting = [i for i in wanted if (wanted[i] == name if by_name else is_live)]
            if fitting and row.rule not in found.values():
                found[fitting[0]] = row.rule
                del wanted[fitting[0]]
    return found


def _change(
    revision: EntryRevision, position: int, draft: DraftChange, rule: Rule, shelf: Shelf
) -> Change:
    for citation in (draft.citation, draft.place.rule if draft.place else Citation()):
        for name in (citation.title, citation.number, citation.book, *citation.path):
            checked_line(name, _("cited name"))
    return Change(
        revision=revision,
        position=position,
        rule=rule,
        book=shelf.book_named(draft.citation.book),
        citation=CITATION.dump(draft.citation),
        instruction=INSTRUCTION.dump(draft.instruction),
        place_position=draft.place.position if draft.place else "",
        place_citation=CITATION.dump(draft.place.rule) if draft.place else None,
    )


def _carry_bindings(before: EntryRevision, changes: list[Change]) -> None:
    """A change that reads as it did stays where it was, whatever has been layered since."""
    olds = {
        (draft_change(old), old.rule_id): old for old in before.changes.prefetch_related("bindings")
    }
    kept = [f.attname for f in Binding._meta.concrete_fields if f.name not in ("id", "change")]
    Binding.objects.bulk_create(
        Binding(change=change, **{name: getattr(binding, name) for name in kept})
        for change in changes
        if (old := olds.get((draft_change(change), change.rule_id)))
        for binding in old.bindings.all()
    )
