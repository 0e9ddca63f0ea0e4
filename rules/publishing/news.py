"""What is new in a version: its event's details, its scoring, its rulings and its rules."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from rules.models import PacketVersion
from rules.publishing.frozen import FrozenReading
from rules.publishing.scoring import Scoring
from rules.publishing.snapshots import Snapshot
from rules.queries.comparing.readings import Contrast, RuleDifference, compare
from rules.queries.prose import bulleted, joined, literal
from rules.queries.reading import Reading
from rules.queries.values import Ruling
from rules.queries.vocabulary import when


@dataclass(frozen=True, slots=True)
class News:
    since: PacketVersion
    details: Sequence[Contrast]
    rulings: Sequence[Contrast]
    rules: Sequence[RuleDifference]

    @property
    def is_empty(self) -> bool:
        return not (self.details or self.rulings or self.rules)


def rule_digests(version: PacketVersion) -> dict[int, str]:
    return dict(version.rules.values_list("key", "frozen__digest"))


def alike_in(version: PacketVersion, digests: Mapping[int, str]) -> set[int]:
    """The keys of its rules that have these digests too, and so read the same."""
    return {key for key, _digest in rule_digests(version).items() & digests.items()}


def news_between(old: FrozenReading, new: FrozenReading) -> News:
    return news_since(old, new, new.snapshot, rule_digests(new.version))


def news_since(
    old: FrozenReading, new: Reading, snapshot: Snapshot, digests: Mapping[int, str]
) -> News:
    """`snapshot` and `digests` are those of `new`, which needn't be published yet."""
    return News(
        since=old.version,
        details=[
            *_contrasts(dict(_details(old.snapshot)), dict(_details(snapshot))),
            *_contrasts(_sections(old.snapshot), _sections(snapshot)),
        ],
        rulings=list(ruling_contrasts(old, new, snapshot.rulings)),
        rules=compare(old, new, alike_in(old.version, digests)),
    )


def _contrasts(old: Mapping[str, str], new: Mapping[str, str]) -> Iterator[Contrast]:
    for label in {**new, **old}:
        if old.get(label, "") != new.get(label, ""):
            yield Contrast(label, old.get(label, ""), new.get(label, ""))


def _details(event: Snapshot) -> Iterator[tuple[str, str]]:
    books = (f"{book.title}: {book.edition or _('cited only')}" for book in event.books)
    mods = (": ".join(filter(None, [m.title, event.labels.get(m.slug)])) for m in event.mods)
    yield _("Title"), literal(event.title)
    yield _("Date"), literal(date_format(event.date, "l j F Y")) if event.date else ""
    yield _("Venue"), literal(event.venue)
    yield _("Contact"), literal(event.contact)
    yield _("Logo"), event.logo and f"![{_('Logo')}]({event.logo})"
    yield _("Description"), event.description
    yield _("Schedule"), bulleted(f"{slot.time} {slot.what}".strip() for slot in event.schedule)
    yield _("What to bring"), bulleted(event.bring)
    yield _("Pairings and standings"), literal(event.pairings)
    yield _("Scoring"), scoring_text(event)
    yield _("Books"), bulleted(books)
    yield _("Sheets"), bulleted(sheet.title for sheet in event.sheets)
    yield _("Mods"), bulleted(mods)
    yield _("Credit"), literal(event.credit)


def _sections(event: Snapshot) -> dict[str, str]:
    texts: dict[str, str] = {}
    for section in event.sections:
        text = section.text or literal(section.title)
        texts[section.title] = joined([texts.get(section.title, ""), text])
    return texts


def scoring_text(event: Snapshot) -> str:
    return joined(_scoring(event.scoring)) if event.scoring else ""


def _scoring(scoring: Scoring) -> Iterator[str]:
    """A paragraph for each fact, so that only those that differ are shown."""
    for band in scoring.bands:
        margins = f"{band.start}+" if band.end is None else f"{band.start}–{band.end}"
        message = _("A margin of %(margins)s: %(win)s for the winner, %(loss)s for the loser.")
        yield message % {"margins": margins, "win": band.win, "loss": band.loss}
    ties = {"first": _("the first player"), "second": _("the second player"), "draw": _("nobody")}
    facts = {
        _("Points for a win: %s."): scoring.win,
        _("Points for a draw: %s."): scoring.draw,
        _("Points for a loss: %s."): scoring.loss,
        _("The largest margin: %s."): scoring.margin_cap,
        _("The score for a wipe-out: %s."): scoring.wipeout_value,
        _("The margin of a bye: %s."): scoring.bye_margin or None,
        _("The least margin of a concession: %s."): scoring.concession_margin or None,
        _("Points for conceding: %s."): scoring.conceder_points or None,
        _("A tie is won by %s."): ties[scoring.tie],
    }
    yield from (fact % value for fact, value in facts.items() if value is not None)


def ruling_contrasts(old: Reading, new: Reading, rulings: Sequence[Ruling]) -> Iterator[Contrast]:
    """Those that one side lacks. `rulings` are those of `new`, which needn't be published yet."""
    before, after = ({(r.made_at, r.text): r for r in side} for side in (old.rulings, rulings))
    for key, ruling in (before | after).items():
        if (key in before) != (key in after):
            node = (new if key in after else old).contents.get(ruling.rule)
            texts = ("", ruling.text) if key in after else (ruling.text, "")
            about = node.name if node else ruling.about
            yield Contrast(" · ".join(filter(None, [about, when(ruling)])), *texts)
