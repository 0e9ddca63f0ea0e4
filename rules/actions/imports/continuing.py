"""The next version of a sheet: what its post now says, with what was done on the site since.

Three drafts meet here: the post's `new` reading, its `earlier` one, and the `site`'s sheet. What
the post hasn't changed between its two readings stays as the site has it.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, Generic, TypeVar

from rules.actions.sheets.pairing import likeness_of, pair
from rules.actions.sheets.sheet_parts import IN_PLAY
from rules.importing.corrections.applying import three_way
from rules.importing.corrections.values import Answer, Settle
from rules.importing.drafts import DraftEntry, DraftMod, DraftSection, DraftSheet
from rules.queries.authoring.review import Missing
from rules.text.citing.names import exact_key
from rules.text.entries import Status

# An export states no status for an accepted entry.
_IN_PLAY = (None, *IN_PLAY)

_Holder = TypeVar("_Holder", DraftSection, DraftMod)


@dataclass(frozen=True, slots=True)
class Continued:
    """`sheet` has every entry, old and new. `places` says where each of the post's is in it."""

    sheet: DraftSheet
    places: Sequence[int]
    missing: tuple[Missing, ...] = ()


def continued(
    new: DraftSheet,
    earlier: DraftSheet,
    site: DraftSheet,
    imported: Collection[str],
    answers: Mapping[str, Settle],
) -> Continued:
    """`imported` has the slugs of the entries that came from a post, and so can be missing."""
    sections = _Holders(new.sections, earlier.sections, site.sections)
    mods = _Holders(new.mods, earlier.mods, site.mods)
    olds, stored = ({e.slug: e for e in sheet.entries} for sheet in (earlier, site))
    entries = []
    for entry, slug in zip(new.entries, _identify(new.entries, olds, stored), strict=True):
        if slug in stored:
            old, ours = olds.get(slug, DraftEntry("", entry.kind, ())), stored[slug]
            entry = replace(
                entry,
                **_merged(old, ours, entry, "requires", "excludes"),
                slug=slug,
                status=entry.status if entry.status != old.status else None,
                section=sections.home(old.section, ours.section, entry.section),
                mod=mods.home(old.mod, ours.mod, entry.mod),
            )
        entries.append(entry)
    present = {entry.slug for entry in entries}
    absent = [entry for entry in site.entries if entry.slug not in present]
    asked = {e.slug for e in absent if e.slug in imported and e.status in _IN_PLAY}
    settled = {slug: answers[slug] for slug in asked if slug in answers}
    entries += [
        replace(
            _settled(entry, settled.get(entry.slug)),
            section=sections.of_site(entry.section),
            mod=mods.of_site(entry.mod),
        )
        for entry in absent
    ]
    all_mods = tuple(
        mod if index < len(new.mods) else replace(mod, section=sections.of_site(mod.section))
        for index, mod in enumerate(mods.all)
    )
    order = _order(entries, len(new.entries), list(olds), list(stored))
    sheet = replace(
        new,
        **_merged(earlier, site, new, "intro", "closing", "date", "source", "credit"),
        entries=tuple(entries[index] for index in order),
        sections=tuple(sections.all),
        mods=all_mods,
    )
    places = {index: place for place, index in enumerate(order)}
    missing = tuple(
        Missing(entry, settled[entry.slug].answer if entry.slug in settled else None)
        for entry in absent
        if entry.slug in asked
    )
    return Continued(sheet, [places[index] for index in range(len(new.entries))], missing)


def _merged(old: object, ours: object, new: object, *names: str) -> dict[str, Any]:
    return {name: three_way(*(getattr(part, name) for part in (old, ours, new))) for name in names}


def _identify(
    entries: Sequence[DraftEntry], olds: Mapping[str, DraftEntry], stored: Mapping[str, DraftEntry]
) -> list[str]:
    """The slug that each entry continues. The post's own last wording is the best clue."""
    slugs = [entry.slug if entry.slug in stored else "" for entry in entries]
    for known in ({slug: old for slug, old in olds.items() if slug in stored}, stored):
        taken = set(slugs)
        free = [slug for slug in known if slug not in taken]
        unknown = {i: likeness_of(entry) for i, entry in enumerate(entries) if not slugs[i]}
        likenesses = {i: likeness_of(known[slug]) for i, slug in enumerate(free)}
        for index, old in pair(likenesses, unknown).items():
            slugs[index] = free[old]
    return slugs


def _settled(entry: DraftEntry, settle: Settle | None) -> DraftEntry:
    if settle is None or settle.answer is Answer.KEEP:
        return entry
    status = Status.WITHDRAWN if settle.answer is Answer.WITHDRAWN else Status.NOW_OFFICIAL
    return replace(entry, status=status, absorbed_by=settle.absorbed_by)


def _order(
    entries: list[DraftEntry], posted: int, earlier: list[str], site: list[str]
) -> list[int]:
    """The site's order, unless the post's has changed. The others follow what they followed."""
    indexes = {entry.slug: index for index, entry in enumerate(entries)}
    of_post, of_site = list(range(posted)), [indexes[slug] for slug in site]
    before = [indexes[slug] for slug in earlier if indexes.get(slug, posted) < posted]
    is_unmoved = bool(before) and before == sorted(before)
    leading, other = (of_site, of_post) if is_unmoved else (of_post, of_site)
    ranks = {index: (rank, 0) for rank, index in enumerate(leading)}
    last = (-1, 0)
    for index in other:
        last = ranks.setdefault(index, (last[0], last[1] + 1))
    return sorted(ranks, key=ranks.__getitem__)


class _Holders(Generic[_Holder]):
    """Sections or mods: the post's, known by their titles, then those that only the site has."""

    def __init__(
        self, new: Sequence[_Holder], earlier: Sequence[_Holder], site: Sequence[_Holder]
    ) -> None:
        self._earlier: Sequence[_Holder] = earlier
        self._site: Sequence[_Holder] = site
        self.all: list[_Holder] = []
        self._indexes: dict[str, int] = {}
        for holder in new:
            self._add(_continuing(holder, earlier, site, self._indexes))
        known = {holder.slug for holder in earlier}
        for index, holder in enumerate(site):
            if earlier and holder.slug not in known:
                self.of_site(index)

    def home(self, old: int | None, ours: int | None, new: int | None) -> int | None:
        """An entry that the post hasn't moved stays wherever the site has put it."""
        was = None if old is None else self._earlier[old].slug
        now = None if new is None else self.all[new].slug
        return self.of_site(ours) if was == now else new

    def of_site(self, index: int | None) -> int | None:
        if index is None:
            return None
        holder = self._site[index]
        if holder.slug not in self._indexes:
            self._add(holder)
        return self._indexes[holder.slug]

    def _add(self, holder: _Holder) -> None:
        self._indexes[holder.slug] = len(self.all)
        self.all.append(holder)


def _continuing(
    new: _Holder, earlier: Sequence[_Holder], site: Sequence[_Holder], taken: Collection[str]
) -> _Holder:
    namesakes = (
        old
        for old in (*earlier, *site)
        if old.slug not in taken and exact_key(old.title) == exact_key(new.title)
    )
    old = next(namesakes, None)
    ours = next((each for each in site if old and each.slug == old.slug), None)
    if old is None or ours is None:
        return new
    before: object = old if old in earlier else type(new)(new.title)
    names = (each.name for each in fields(new) if each.name not in ("slug", "section"))
    return replace(new, slug=ours.slug, **_merged(before, ours, new, *names))
