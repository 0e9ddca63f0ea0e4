"""Margin tables in a packet's own texts, which could be its scoring."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.importing.margins import MarginTable, Term, read_tables, read_terms
from rules.publishing.plans import Plan
from rules.publishing.scoring.values import Scoring
from rules.queries.choices import Choices
from rules.queries.sheets import SheetContent

_MOST_OFFERS = 6


@dataclass(frozen=True, slots=True)
class Offer:
    """`source` is the title of the sheet or section, and `terms` what else it seems to say."""

    source: str
    table: MarginTable
    terms: tuple[Term, ...]

    def is_taken_by(self, scoring: Scoring | None) -> bool:
        bands = scoring.bands if scoring else ()
        offered = [(row.start, row.win, row.loss) for row in self.table.rows]
        return offered == [(band.start, band.win, band.loss) for band in bands]


def offers_for(plan: Plan, choices: Choices) -> list[Offer]:
    """Each table once, and not the one in use. Later layers win in play, so they come first."""
    sources = [(sheet.info.title, _text_in_play(sheet, choices)) for sheet in choices.sheets]
    sources += [(section.title, section.text) for section in plan.sections]
    sources += [(plan.title, plan.description)]
    offers: dict[MarginTable, Offer] = {}
    for title, text in reversed(sources):
        if tables := read_tables(text):
            terms = read_terms(text)
            for table in tables:
                offers.setdefault(table, Offer(title, table, terms))
    return [each for each in offers.values() if not each.is_taken_by(plan.scoring)][:_MOST_OFFERS]


def _text_in_play(sheet: SheetContent, choices: Choices) -> str:
    def texts() -> Iterator[str]:
        yield sheet.intro
        yield from (section.rationale for section in sheet.sections)
        for entry in sheet.entries:
            if entry.info.slug in choices.board.on:
                yield from (landed.change.instruction.text for landed in entry.changes)
                yield from (question.answer for question in entry.info.questions)
                yield entry.info.rationale
        yield sheet.closing

    is_off = sheet.info.slug in choices.ruleset.off
    return "" if is_off else "\n\n".join(filter(None, texts()))
