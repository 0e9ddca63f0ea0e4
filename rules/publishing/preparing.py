"""From a plan to what the public will read. A name that means nothing is refused, not skipped."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from rules.access import PUBLIC, Viewer
from rules.errors import InputError
from rules.models import Game, Group
from rules.publishing.plans import Plan
from rules.publishing.snapshots import Snapshot
from rules.queries.catalogue import Shelved, catalogue
from rules.queries.choices import Choices
from rules.queries.games import sheet_holding
from rules.queries.in_force import LiveReading, rules_in_force
from rules.queries.values import RuleInForce
from rules.text.resolution import State
from rules.text.rulesets import Ruleset

_MOST_LISTED = 20


def packet_reading(plan: Plan, game: Game, group: Group) -> LiveReading:
    """The plan's rules as anyone may see them. The group's own view only explains refusals."""
    member = Viewer.member_of(group.pk)
    ruleset = Ruleset(
        sheets=tuple(dict.fromkeys(slug.lower() for slug in plan.sheets)),
        on=frozenset(slug.lower() for slug in plan.on),
        off=frozenset(slug.lower() for slug in plan.off),
        editions=tuple(_editions(plan, catalogue(member, game).books, group)),
    )
    reading = rules_in_force(PUBLIC, game, ruleset)
    public, own = reading.choices, Choices(member, game, ruleset)
    if faults := [*_sheet_faults(public, own), *_switch_faults(public, own)]:
        raise InputError("\n".join(faults[:_MOST_LISTED]))
    reading.labels = {slug.lower(): label for slug, label in plan.labels.items()}
    return reading


def _editions(plan: Plan, shelf: Iterable[Shelved], group: Group) -> Iterator[tuple[str, str]]:
    books = {book.cited.code.casefold(): book for book in shelf}
    for code, name in plan.editions.items():
        if (book := books.get(code.casefold())) is None:
            message = _("This game has no book “%(code)s”. Its books are: %(known)s.")
            known = _listed(each.cited.code for each in books.values())
            raise InputError(message % {"code": code, "known": known})
        edition = book.editions.get(name) or book.editions.get(f"{group.slug}.{name}")
        if edition is None:
            message = _("%(code)s has no edition “%(name)s”. Its editions are: %(known)s.")
            known = _listed(book.editions)
            raise InputError(message % {"code": book.cited.code, "name": name, "known": known})
        yield edition.code, edition.edition


def _sheet_faults(public: Choices, own: Choices) -> Iterator[str]:
    known = public.catalogue.sheets
    for slug in public.asked.sheets:
        if slug not in own.catalogue.sheets:
            message = _("This game has no sheet “%(slug)s”. Its public sheets are: %(known)s.")
            yield message % {"slug": slug, "known": _listed(known)}
        elif slug not in known:
            message = _(
                "The sheet “%s” is private, and anyone with the code can read a packet. "
                "Make the sheet public, or leave it out."
            )
            yield message % slug


def _switch_faults(public: Choices, own: Choices) -> Iterator[str]:
    asked = public.asked
    for slug in sorted(asked.on | asked.off):
        entries = public.board.members.get(slug)
        if public.title_of(slug) is None:
            yield _why_unknown(slug, public, own)
        elif slug not in asked.off and entries and all(each.is_retired for each in entries):
            yield _("“%s” has been withdrawn or rejected. Take it out of “on”.") % slug


def _why_unknown(slug: str, public: Choices, own: Choices) -> str:
    if own.title_of(slug) is not None:
        return _("“%s” is a draft or private, so a packet can't name it. Leave it out.") % slug
    sheet = sheet_holding(PUBLIC, public.game, slug)
    if sheet and public.with_sheet(sheet).title_of(slug) is not None:
        message = _("The switch “%(slug)s” needs its sheet. Add “%(sheet)s” to “sheets”.")
        return message % {"slug": slug, "sheet": sheet}
    return _("None of the packet's sheets has a switch “%s”. Check its spelling.") % slug


def _listed(names: Iterable[str]) -> str:
    names = list(names)
    more = ["…"] if len(names) > _MOST_LISTED else []
    return ", ".join([*names[:_MOST_LISTED], *more]) or _("none")


def clashes(rules: Iterable[RuleInForce]) -> list[str]:
    """Each pair of entries that change the same text, in a line."""
    message = _("%(rule)s: “%(winner)s” (%(winner_slug)s) overrides “%(loser)s” (%(loser_slug)s).")
    lines = (
        message
        % {
            "rule": rule.node.name,
            "winner": winner.entry.title,
            "winner_slug": winner.entry.slug,
            "loser": loser.entry.title,
            "loser_slug": loser.entry.slug,
        }
        for rule in rules
        for loser in rule.changes
        if loser.outcome.state is State.OVERRIDDEN
        for winner in rule.changes
        if winner.outcome.key == loser.outcome.rival
    )
    return list(dict.fromkeys(lines))


def take_snapshot(plan: Plan, group: Group, reading: LiveReading) -> Snapshot:
    choices = reading.choices
    # The public can't see a private edition, and its label is as private as its text.
    shown = {book.code for book in reading.books if book.edition_id}
    editions = tuple(each for each in choices.ruleset.editions if each[0] in shown)
    entries = [choices.entries[slug].info for slug in choices.board.on]
    used = {entry.sheet.slug for entry in entries}
    return Snapshot(
        title=plan.title,
        date=plan.date,
        venue=plan.venue,
        contact=plan.contact,
        description=plan.description,
        game=reading.game.title,
        game_slug=reading.game.slug,
        group=group.name,
        group_slug=group.slug,
        ruleset=replace(choices.ruleset, editions=editions).query,
        scoring=plan.scoring,
        books=tuple(reading.books),
        sheets=tuple(
            sheet.info
            for sheet in choices.sheets
            if sheet.info.slug in used or choices.board.shows_on(sheet.info.slug)
        ),
        mods=tuple(dict.fromkeys(entry.mod for entry in entries if entry.mod)),
        parts=reading.contents.parts,
        outline=tuple(reading.contents.walk()),
        changed=tuple(sorted(reading.changed)),
        deleted=tuple(sorted(reading.deleted)),
        logo=plan.logo,
        schedule=plan.schedule,
        sections=plan.sections,
        bring=plan.bring,
        pairings=plan.pairings,
        credit=plan.credit,
        labels=dict(reading.labels),
    )
