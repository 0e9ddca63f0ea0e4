"""From a plan to what its audience will read. A name that means nothing is refused, not skipped."""

from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _

from rules.access import Viewer
from rules.errors import InputError
from rules.models import Game, Group
from rules.models.packets import Audience
from rules.publishing.plans import Plan
from rules.publishing.snapshots import Snapshot
from rules.queries.catalogue import Shelved, catalogue
from rules.queries.choices import Choices
from rules.queries.games import sheet_holding
from rules.queries.in_force import LiveReading, rules_in_force
from rules.text.rulesets import Ruleset

_MOST_LISTED = 20


def audience_of(plan: Plan) -> Audience:
    return Audience.MEMBERS if plan.visibility == "members" else Audience.PUBLIC


def packet_reading(plan: Plan, game: Game, group: Group) -> LiveReading:
    """The plan's rules as its audience would read them. The group's view only explains refusals.

    It is for the group's editors alone, since it takes their private sheets as revealed.
    """
    reading = unchecked_reading(plan, game, group)
    shown = reading.choices
    own = Choices(Viewer.member_of(group.pk), game, shown.asked)
    if faults := [*_sheet_faults(shown), *_switch_faults(shown, own)]:
        raise InputError("\n".join(faults[:_MOST_LISTED]))
    return reading


def unchecked_reading(plan: Plan, game: Game, group: Group) -> LiveReading:
    """The same, leaving out any sheet or switch that means nothing."""
    members = Viewer.audience(group.pk)
    theirs = catalogue(members, game)
    ruleset = Ruleset(
        sheets=tuple(dict.fromkeys(slug.lower() for slug in plan.sheets)),
        on=frozenset(slug.lower() for slug in plan.on),
        off=frozenset(slug.lower() for slug in plan.off),
        editions=tuple(_editions(plan, theirs.books, group)),
    )
    named = filter(None, map(theirs.sheets.get, ruleset.sheets))
    public = Viewer.audience(None, revealed=(sheet.id for sheet in named if sheet.is_private))
    is_public = audience_of(plan) is Audience.PUBLIC
    reading = rules_in_force(public if is_public else members, game, ruleset)
    # A label's slug is as private as its mod.
    labels = ((slug.lower(), label) for slug, label in plan.labels.items())
    reading.labels = {slug: label for slug, label in labels if reading.choices.board.shows_on(slug)}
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


def _sheet_faults(shown: Choices) -> Iterator[str]:
    known = shown.catalogue.sheets
    for slug in shown.asked.sheets:
        if slug not in known:
            message = _("This game has no sheet “%(slug)s”. Its sheets are: %(known)s.")
            yield message % {"slug": slug, "known": _listed(known)}


def _switch_faults(shown: Choices, own: Choices) -> Iterator[str]:
    asked = shown.asked
    for slug in sorted(asked.on | asked.off):
        entries = shown.board.members.get(slug)
        if shown.title_of(slug) is None:
            yield _why_unknown(slug, shown, own)
        elif slug not in asked.off and entries and all(each.is_retired for each in entries):
            yield _("“%s” has been withdrawn or rejected. Take it out of “on”.") % slug


def _why_unknown(slug: str, shown: Choices, own: Choices) -> str:
    if own.title_of(slug) is not None:
        return _("“%s” is a draft or private, so a packet can't name it. Leave it out.") % slug
    sheet = sheet_holding(own.viewer, own.game, slug)
    if sheet and own.with_sheet(sheet).title_of(slug) is not None:
        message = _("The switch “%(slug)s” needs its sheet. Add “%(sheet)s” to “sheets”.")
        return message % {"slug": slug, "sheet": sheet}
    return _("None of the packet's sheets has a switch “%s”. Check its spelling.") % slug


def _listed(names: Iterable[str]) -> str:
    names = list(names)
    more = ["…"] if len(names) > _MOST_LISTED else []
    return ", ".join([*names[:_MOST_LISTED], *more]) or _("none")


def _shown_ruleset(choices: Choices, audience: Audience) -> Ruleset:
    """The names of private editions, sheets and switches are as private as their text."""
    shown = {book.code for book in choices.books if book.edition_id}
    private = (sheet for sheet in choices.sheets if sheet.info.is_private)
    hidden = {slug for sheet in private for slug in sheet.titles if audience is Audience.PUBLIC}
    ruleset = choices.ruleset
    return Ruleset(
        sheets=tuple(slug for slug in ruleset.sheets if slug not in hidden),
        on=ruleset.on - hidden,
        off=ruleset.off - hidden,
        editions=tuple(each for each in ruleset.editions if each[0] in shown),
    )


def take_snapshot(plan: Plan, group: Group, reading: LiveReading) -> Snapshot:
    choices = reading.choices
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
        ruleset=_shown_ruleset(choices, audience_of(plan)).query,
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
