"""Saying, in the browser, what an entry or a mod requires and excludes."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from rules.actions.sheets.dependencies import refuse_cycles, stated_relations
from rules.errors import InputError
from rules.models import ErrataEntry, GameMod, Sheet
from rules.models.sheets import Relation
from rules.queries.authoring.relatives import relatives


@dataclass(frozen=True, slots=True)
class Relations:
    """Slugs of entries and mods."""

    requires: Sequence[str] = ()
    excludes: Sequence[str] = ()


def store_relations(part: ErrataEntry | GameMod, relations: Relations) -> None:
    """Replace what it requires and excludes. It may go on naming what has since been hidden."""
    sheet = part.sheet
    stored = sheet.dependencies.filter(source__slug=part.slug)
    allowed = {*relatives(sheet), *stored.values_list("target__slug", flat=True)} - {part.slug}
    if not allowed.issuperset([*relations.requires, *relations.excludes]):
        raise InputError(_("Choose another entry or mod of this sheet, or of a public one."))
    if both := set(relations.requires) & set(relations.excludes):
        message = _("This can't both need and rule out %s. Remove one of the two.")
        raise InputError(message % _namer(sheet)(min(both)))
    stored.delete()
    switches = dict(sheet.game.switches.values_list("slug", "pk"))
    stated = {Relation.REQUIRES: relations.requires, Relation.EXCLUDES: relations.excludes}
    for relation, slugs in stated.items():
        for slug in dict.fromkeys(slugs):
            sheet.dependencies.create(
                source_id=switches[part.slug], target_id=switches[slug], relation=relation
            )
    refuse_the_impossible(sheet, part.slug)


def refuse_the_impossible(sheet: Sheet, slug: str) -> None:
    """Refuse a circle, or a chain through `slug` that needs something which it also rules out."""
    name = _namer(sheet)
    refuse_cycles(sheet.game, name)
    requires, excludes = (stated_relations(sheet.game, relation) for relation in Relation)
    parts = ErrataEntry.objects.filter(sheet__game=sheet.game, deleted_at=None).exclude(mod=None)
    mods = dict(parts.values_list("slug", "mod__slug"))
    own = [of.order_by("pk").values_list("slug", flat=True) for of in (sheet.entries, sheet.mods)]
    for start in (slug, *own[0], *own[1]):
        chains = _chains(start, requires, mods)
        for source in chains if slug in chains else ():
            for target in excludes.get(source, ()):
                if target in chains and mods.get(source) != target:
                    _refuse(chains[source], chains[target], name)


def _chains(
    start: str, requires: Mapping[str, list[str]], mods: Mapping[str, str]
) -> dict[str, list[str]]:
    """The shortest way to all that is on whenever `start` is. A part brings its mod's terms."""
    chains, waiting = {start: [start]}, deque([start])
    while waiting:
        slug = waiting.popleft()
        for need in (*requires.get(slug, ()), mods.get(slug)):
            if need and need not in chains:
                chains[need] = [*chains[slug], need]
                waiting.append(need)
    return chains


def _refuse(excluder: list[str], excluded: list[str], name: Callable[[str], str]) -> None:
    chains = (" → ".join(map(name, chain)) for chain in (excluder, excluded) if len(chain) > 1)
    message = _(
        "%(start)s could never be used. It needs others (%(chains)s), but %(excluder)s rules out "
        "%(excluded)s. Remove one of these."
    )
    names = {"start": excluder[0], "excluder": excluder[-1], "excluded": excluded[-1]}
    details = {key: name(slug) for key, slug in names.items()}
    raise InputError(message % {**details, "chains": "; ".join(chains)})


def _namer(sheet: Sheet) -> Callable[[str], str]:
    known = relatives(sheet)
    return lambda slug: f"“{known[slug].title}”" if slug in known else _("something hidden")
