"""What a sheet's entries and mods say of others: requires, excludes and absorbed by."""

from collections import defaultdict
from collections.abc import Callable
from graphlib import CycleError, TopologicalSorter

from django.db.models import Q
from django.utils.translation import gettext as _

from rules import access
from rules.actions.binding.shelf import Shelf
from rules.actions.checks import quote
from rules.actions.sheets.sheet_parts import SheetParts
from rules.errors import InputError
from rules.importing.drafts import DraftEntry, DraftMod, DraftSheet
from rules.models import Dependency, Edition, ErrataEntry, Game, GameMod, Sheet
from rules.models.sheets import Relation
from rules.text.citing.names import exact_key
from rules.text.entries import Status

_Part = ErrataEntry | GameMod
_Draft = DraftEntry | DraftMod


def relate(sheet: Sheet, parts: SheetParts, draft: DraftSheet, shelf: Shelf) -> None:
    """Replace what the draft's entries and mods require, exclude and were absorbed by."""
    own: list[tuple[_Part, _Draft]] = [
        *zip(parts.mods, draft.mods, strict=True),
        *zip(parts.entries, draft.entries, strict=True),
    ]
    names = _Names(sheet, own)
    switches = dict(sheet.game.switches.values_list("slug", "pk"))
    present = {switches[part.slug] for part, _item in own}
    stale = [row.pk for row in sheet.dependencies.all() if row.source_id in present]
    Dependency.objects.filter(pk__in=stale).delete()
    Dependency.objects.bulk_create(
        Dependency(
            sheet=sheet, source_id=switches[part.slug], target_id=switches[slug], relation=relation
        )
        for part, item in own
        for slug, relation in _relations(part, item, names).items()
    )
    refuse_cycles(sheet.game, names.shown)
    for entry, said in zip(parts.entries, draft.entries, strict=True):
        if said.status is Status.NOW_OFFICIAL or (said.absorbed_by and not said.status):
            _absorb(entry, said, names, shelf)


class _Names:
    """Entries and mods by slug and by title: the sheet's own first, and then public ones."""

    def __init__(self, sheet: Sheet, own: list[tuple[_Part, _Draft]]) -> None:
        entries = ErrataEntry.objects.filter(access.readable_entries(access.PUBLIC))
        entries = entries.filter(sheet__game=sheet.game).exclude(sheet=sheet).order_by("pk")
        mods = GameMod.objects.filter(pk__in=entries.values("mod")).order_by("pk")
        public: list[tuple[_Part, str]] = [(m, m.title) for m in mods]
        for entry in entries.select_related("live_revision"):
            public.append((entry, entry.live_revision.title if entry.live_revision else ""))
        self._slugs = {part.slug for part, _said in (*own, *public)}
        self._indexes = [
            _index([(part, item.slug or part.slug) for part, item in own]),
            _index([(part, part.slug) for part, _item in own]),
            _index([(part, exact_key(item.title)) for part, item in own]),
            _index([(part, part.slug) for part, _title in public]),
            _index([(part, exact_key(title)) for part, title in public]),
        ]

    def shown(self, slug: str) -> str:
        """A chain of requirements can pass through another sheet's drafts."""
        return slug if slug in self._slugs else _("something hidden")

    def find(self, name: str, source: _Part, title: str) -> _Part:
        details = {"title": title, "name": quote(name)}
        keys = [name, name, exact_key(name), name, exact_key(name)]
        for index, key in zip(self._indexes, keys, strict=True):
            found = _likeliest([part for part in index[key] if part != source], source)
            if len(found) == 1:
                return found[0]
            if found:
                message = _("“%(title)s” names “%(name)s”, which fits %(slugs)s. Give the slug.")
                raise InputError(message % {**details, "slugs": ", ".join(p.slug for p in found)})
        message = _(
            "“%(title)s” names “%(name)s”, but no other entry or mod of this sheet or a public "
            "one has that slug or title. Correct it, or import that sheet first."
        )
        raise InputError(message % details)


def _index(pairs: list[tuple[_Part, str]]) -> dict[str, list[_Part]]:
    index = defaultdict(list)
    for part, key in pairs:
        index[key].append(part)
    return index


def _likeliest(parts: list[_Part], source: _Part) -> list[_Part]:
    """Of a mod and an entry of one name, a fellow part means the entry and an outsider the mod."""
    home = source.mod_id if isinstance(source, ErrataEntry) else source.pk
    fellows = [p for p in parts if home and isinstance(p, ErrataEntry) and p.mod_id == home]
    return [*fellows] or [part for part in parts if isinstance(part, GameMod)] or parts


def _relations(part: _Part, item: _Draft, names: _Names) -> dict[str, Relation]:
    relations: dict[str, Relation] = {}
    for relation, stated in (
        (Relation.REQUIRES, item.requires),
        (Relation.EXCLUDES, item.excludes),
    ):
        for name in stated:
            slug = names.find(name, part, item.title).slug
            if relations.setdefault(slug, relation) != relation:
                message = _("“%(title)s” both requires and excludes “%(name)s”. Remove one.")
                raise InputError(message % {"title": item.title, "name": name})
    return relations


def stated_relations(game: Game, relation: Relation) -> dict[str, list[str]]:
    """What each entry and mod that isn't deleted requires, or excludes, by slug."""
    kept = access.KEPT_ENTRIES & Q(sheet__game=game)
    rows = Dependency.objects.filter(
        Q(source__slug__in=ErrataEntry.objects.filter(kept).values("slug"))
        | Q(source__slug__in=GameMod.objects.filter(kept).values("slug")),
        sheet__game=game,
        relation=relation,
    )
    targets = defaultdict(list)
    for source, target in rows.order_by("pk").values_list("source__slug", "target__slug"):
        targets[source].append(target)
    return targets


def refuse_cycles(game: Game, name: Callable[[str], str]) -> None:
    """`name` says what the refusal calls each slug."""
    graph: TopologicalSorter[str] = TopologicalSorter()
    for source, targets in stated_relations(game, Relation.REQUIRES).items():
        for target in targets:
            graph.add(target, source)
    try:
        graph.prepare()
    except CycleError as error:
        message = _("These require each other in a circle: %s. Remove one requirement.")
        raise InputError(message % " → ".join(map(name, error.args[1]))) from error


def _absorb(entry: ErrataEntry, said: DraftEntry, names: _Names, shelf: Shelf) -> None:
    if not said.absorbed_by and entry.status == Status.NOW_OFFICIAL:
        return
    edition = _public_edition(said.absorbed_by, shelf)
    other = (
        names.find(said.absorbed_by, entry, said.title)
        if said.absorbed_by and not edition
        else None
    )
    if not edition and not isinstance(other, ErrataEntry):
        message = _(
            "“%s” is now official, so say what absorbed it: add “Absorbed by:” with an entry, "
            "or with an edition such as RB:2024."
        )
        raise InputError(message % said.title)
    entry.status, entry.absorbed_by_edition = Status.NOW_OFFICIAL, edition
    entry.absorbed_by_entry = other if isinstance(other, ErrataEntry) else None
    entry.save()


def _public_edition(name: str, shelf: Shelf) -> Edition | None:
    code, colon, label = name.partition(":")
    book = shelf.book_named(code) if colon else None
    if book is None:
        return None
    edition = book.editions.filter(
        access.known_editions(access.PUBLIC), label=label.strip()
    ).first()
    if edition is None:
        raise InputError(_("There is no public edition “%s”. Import it first.") % quote(name))
    return edition
