"""A margin table that was found or pasted, as values for the scoring form."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from rules.errors import InputError
from rules.forms.packets.bands import COLUMNS, row_texts
from rules.importing.margins import Term, read_tables, read_terms
from rules.publishing.scoring.offers import Offer
from rules.publishing.scoring.wording import figure, margins, term

LONGEST_PASTE = 20_000


@dataclass(frozen=True)
class Proposal:
    """An offer laid over what the form holds. Settings that it doesn't mention are kept."""

    offer: Offer
    current: Mapping[str, str]

    @property
    def rows(self) -> list[tuple[str, str, str]]:
        rows = self.offer.table.rows
        ends = [*(after.start - 1 for after in rows[1:]), None]
        return [
            (
                margins(row.start, end if row.end is None else row.end),
                figure(row.win),
                figure(row.loss),
            )
            for row, end in zip(rows, ends, strict=True)
        ]

    @property
    def values(self) -> dict[str, str]:
        """The last band is left open, so that the table stands with or without a cap."""
        table = self.offer.table
        *rows, last = table.rows
        kept = {name: text for name, text in self.current.items() if not _is_of_a_row(name)}
        draw = {} if table.draw is None else {"band_draw": figure(table.draw)}
        return kept | row_texts([*rows, replace(last, end=None)]) | draw | {"method": "bands"}

    @property
    def suggestions(self) -> list[tuple[Term, str]]:
        """Each with what it would mean for players."""
        terms = list(self.offer.terms)
        end = self.offer.table.rows[-1].end
        if end is not None and all(each.name != "margin_cap" for each in terms):
            terms.append(Term("margin_cap", end, ""))
        return [(each, term(each.name, each.value)) for each in terms]

    @property
    def suggested_values(self) -> dict[str, str]:
        return self.values | {each.name: str(each.value) for each, _said in self.suggestions}


def pasted_offer(text: str) -> Offer:
    if len(text) > LONGEST_PASTE:
        raise InputError(_("That is a lot of text. Paste just the part about scoring."))
    tables = read_tables(text, is_expected=True)
    if not tables:
        raise InputError(
            _(
                "We found no margin table in that. It needs two or more lines, each with a margin, "
                "the winner's points and the loser's, as in “0-14 6 5”."
            )
        )
    if len(set(tables)) > 1:
        raise InputError(_("That has %d margin tables. Paste only one.") % len(tables))
    return Offer("", tables[0], read_terms(text))


def _is_of_a_row(name: str) -> bool:
    column, _bar, number = name.rpartition("_")
    return column in COLUMNS and number.isdecimal()
