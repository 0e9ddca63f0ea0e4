"""One rule through its book's editions and the official errata of each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from rules.access import Viewer
from rules.models import Edition, PrintedRule
from rules.queries.books import visible_editions
from rules.queries.choices import Choices
from rules.queries.comparing.editions import EditionChanges, contrasts, predecessor
from rules.queries.comparing.folding import Alteration
from rules.queries.comparing.readings import Contrast
from rules.queries.in_force import LiveReading
from rules.queries.lineage import descents
from rules.queries.values import ChangeInForce, EntryInfo, RuleInForce
from rules.text.changes import Action
from rules.text.matching import Fate
from rules.text.resolution import State
from rules.text.resolver import resolve
from rules.text.rulesets import Ruleset
from rules.text.structure.plain import plain_text


@dataclass(frozen=True, slots=True)
class Erratum:
    """What an official entry did. `told` are its changes that `contrast` can't show.

    One that `is_repeat` was shown under an earlier edition, and still applies. One that
    `is_in_print` edits the rule, and yet leaves its text as this edition prints it.
    """

    entry: EntryInfo
    contrast: Contrast | None
    told: tuple[ChangeInForce, ...]
    reason: str
    is_in_print: bool
    is_repeat: bool = False


@dataclass(frozen=True, slots=True)
class Era:
    """The rule in one edition, or in none if it is only cited.

    `alteration` and `parts` set its printed text against that of the edition `since`. `absorbed`
    are the errata that this printing took in.
    """

    edition: Edition | None
    rule: RuleInForce | None
    errata: tuple[Erratum, ...] = ()
    absorbed: tuple[EntryInfo, ...] = ()
    since: Edition | None = None
    alteration: Alteration | None = None
    parts: tuple[Contrast, ...] = ()


def rule_history(choices: Choices, key: int) -> list[Era]:
    """Oldest first. The reader's sheets and switches play no part: it is the publisher's story."""
    editions = _editions(choices, key)
    if not editions:
        era = _era(_official(choices), None, key)
        return [era] if era.errata else []
    eras = {edition: _era(_official(choices, edition), edition, key) for edition in editions}
    whole = [edition for edition in editions if not edition.is_partial]
    for edition in whole:
        if since := predecessor(edition, whole):
            eras[edition] = _compared(choices.viewer, eras[since], eras[edition], key)
    return list(_told_once([era for era in eras.values() if era.rule or era.alteration]))


def _editions(choices: Choices, key: int) -> list[Edition]:
    """Its book's editions. One that was taken back, or still waits, counts only if being read."""
    visible = visible_editions(choices.viewer, choices.game)
    printings = PrintedRule.objects.filter(rule=key, edition__in=visible.values("pk"))
    printing = set(printings.values_list("edition", flat=True))
    editions = list(visible) if printing else []
    books = {edition.book_id for edition in editions if edition.pk in printing}
    read = {book.edition_id for book in choices.books}
    return [
        edition
        for edition in editions
        if edition.book_id in books
        and (edition.is_published or edition.pk in read)
        and (edition.pk in printing or not edition.is_partial)
    ]


def _official(choices: Choices, edition: Edition | None = None) -> LiveReading:
    editions = dict(choices.ruleset.editions)
    if edition:
        editions[edition.book.code] = edition.name
    return LiveReading(choices.with_ruleset(Ruleset(editions=tuple(editions.items()))))


def _era(reading: LiveReading, edition: Edition | None, key: int) -> Era:
    node = reading.contents.get(key)
    rule = reading.rule(node) if node else None
    if rule is None or (edition and rule.resolution.printed is None):
        return Era(edition, None)
    entries, board = reading.choices.entries, reading.choices.board
    absorbed = (entry.info for slug, entry in entries.items() if slug in board.absorbed)
    return Era(edition, rule, tuple(_errata(reading, rule)), tuple(absorbed))


def _errata(reading: LiveReading, rule: RuleInForce) -> Iterator[Erratum]:
    """Each is set against the text as the errata before it had left it."""
    active = {landed.change.key: landed.change for landed in reading.landed_on(rule.node.key)}
    printed = text = rule.resolution.printed
    so_far = []
    for entry, group in groupby(rule.changes, lambda change: change.entry):
        changes = list(group)
        # One that a later erratum overrides had its day.
        held = [each for each in changes if each.holds or each.outcome.state is State.OVERRIDDEN]
        so_far += [active[each.outcome.key] for each in held]
        before, text = text, resolve(printed, so_far).text
        contrast = None
        if before is not None and text is not None and before != text:
            contrast = Contrast("", before, text)
        told = [each for each in changes if not (contrast and each in held and _edits(each))]
        reasons = (each.outcome.reason for each in changes if each not in held)
        is_in_print = printed is not None and before == text and any(map(_edits, held))
        yield Erratum(entry, contrast, tuple(told), next(filter(None, reasons), ""), is_in_print)


def _edits(change: ChangeInForce) -> bool:
    return change.instruction.action is not Action.NOTE and change.outcome.state is not State.CITED


def _compared(viewer: Viewer, before: Era, era: Era, key: int) -> Era:
    since, edition = before.edition, era.edition
    assert since and edition
    era = replace(era, since=since)
    heirs = descents(since, edition)
    if key in heirs or any(key in parts for parts in heirs.values()):
        # Only a split or a merge needs the two whole books.
        changes = EditionChanges(viewer, since, edition)
        families = (each for each in changes.alterations if each.fate in (Fate.SPLIT, Fate.MERGED))
        if family := next((each for each in families if each.concerns(key)), None):
            return replace(era, alteration=family, parts=changes.shown([family])[0].parts)
    old, new = before.rule, era.rule
    if not old and not new:
        return era
    alteration = Alteration(_fate(old, new), (old.node,) if old else (), (new.node,) if new else ())
    was, now = ({key: _printed(rule)} for rule in (old, new))
    return replace(era, alteration=alteration, parts=contrasts(alteration, was, now))


def _printed(rule: RuleInForce | None) -> str:
    return (rule.resolution.printed or "") if rule else ""


def _fate(old: RuleInForce | None, new: RuleInForce | None) -> Fate:
    if not old or not new:
        return Fate.ADDED if new else Fate.REMOVED
    was, now = old.node, new.node
    if (was.title, plain_text(_printed(old))) != (now.title, plain_text(_printed(new))):
        return Fate.REWORDED
    return Fate.SAME if (was.number, was.parent) == (now.number, now.parent) else Fate.MOVED


def _told_once(eras: Sequence[Era]) -> Iterator[Era]:
    """An erratum is bound to every edition. Its story starts in the first one that it fits."""
    fitting = {each.entry.id for era in eras for each in era.errata if not each.reason}
    standing: set[int] = set()
    for era in eras:
        errata = tuple(
            replace(each, is_repeat=each.entry.id in standing)
            for each in era.errata
            if not each.reason or each.entry.id in standing or each.entry.id not in fitting
        )
        absorbed = tuple(entry for entry in era.absorbed if entry.id in standing)
        standing |= {each.entry.id for each in errata}
        standing -= {entry.id for entry in absorbed}
        yield replace(era, errata=errata, absorbed=absorbed)
