"""The rows of a game that a visitor can read, and their names. Nothing else is ever looked at."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import TypeVar

from django.db.models import Exists, F, OuterRef, Q

from rules import access
from rules.access import PUBLIC
from rules.models import (
    Binding,
    Change,
    Edition,
    EntryRevision,
    ErrataEntry,
    Game,
    GameMod,
    Group,
    PacketVersion,
    PrintedRule,
    Rule,
    Section,
)
from rules.queries.catalogue import is_known_to
from rules.transfer.names import Kind, Names, change_name, edition_name, revision_name

_Row = TypeVar("_Row")


def grouped(rows: Iterable[_Row], key: str) -> defaultdict[int, list[_Row]]:
    groups = defaultdict[int, list[_Row]](list)
    key_of: Callable[[_Row], int] = attrgetter(key)
    for row in rows:
        groups[key_of(row)].append(row)
    return groups


class PublicRows:
    """Each list is in the order that pages depend on, which the file keeps."""

    def __init__(self, game: Game) -> None:
        self.game, self.names = game, Names()
        self._load_books()
        self._load_sheets()
        self._load_wordings()
        self._load_rules()
        listed = access.readable_versions(PUBLIC) & access.listable_versions(PUBLIC)
        versions = PacketVersion.objects.filter(listed, packet__game=game).select_related("packet")
        self.versions = list(
            versions.defer("snapshot", "plan", "packet__plan").order_by("packet", "number")
        )
        self._load_groups()

    def _load_books(self) -> None:
        self.books = list(self.game.books.filter(is_known_to(PUBLIC)).order_by("pk"))
        editions = Edition.objects.filter(access.readable_editions(PUBLIC), book__game=self.game)
        self.editions = list(editions.order_by("pk"))
        self.printed = list(PrintedRule.objects.filter(edition__in=editions).order_by("position"))
        codes = self.names[Kind.BOOK]
        codes.update((book.pk, book.code) for book in self.books)
        self.names[Kind.EDITION].update(
            (each.pk, edition_name(codes[each.book_id], each.label)) for each in self.editions
        )

    def _load_sheets(self) -> None:
        sheets = self.game.sheets.filter(access.readable_sheets(PUBLIC))
        entries = ErrataEntry.objects.filter(access.readable_entries(PUBLIC), sheet__in=sheets)
        # As on a sheet's page, a heading is as hidden as all that stands under it.
        held = ErrataEntry.objects.filter(section=OuterRef("pk"), deleted_at=None)
        is_shown = Q(Exists(entries.filter(section=OuterRef("pk")))) | ~Exists(held)
        sections = Section.objects.filter(is_shown, sheet__in=sheets, deleted_at=None)
        mods = GameMod.objects.filter(pk__in=entries.values("mod"))
        self.sheets = list(sheets.order_by("pk"))
        self.sections = list(sections.order_by("position", "pk"))
        self.mods = list(mods.order_by("position", "pk"))
        self.entries = list(entries.order_by("position", "pk"))
        self.names[Kind.SHEET].update((row.pk, row.slug) for row in self.sheets)
        self.names[Kind.SECTION].update((row.pk, row.slug) for row in self.sections)
        self.names[Kind.MOD].update((row.pk, row.slug) for row in self.mods)
        self.names[Kind.ENTRY].update((row.pk, row.slug) for row in self.entries)
        parts = {*self.names[Kind.MOD].values(), *self.names[Kind.ENTRY].values()}
        switches = self.game.switches.values_list("pk", "slug")
        self.names[Kind.PART].update((pk, slug) for pk, slug in switches if slug in parts)

    def _load_wordings(self) -> None:
        revisions = EntryRevision.objects.filter(
            access.readable_revisions(PUBLIC),
            entry__sheet__game=self.game,
            number__lte=F("entry__live_revision__number"),
        )
        self.revisions = list(revisions.order_by("number"))
        self.changes = list(Change.objects.filter(revision__in=revisions).order_by("position"))
        in_public = Q(edition=None) | Q(edition__in=self.editions)
        bindings = Binding.objects.filter(in_public, change__revision__in=revisions)
        self.bindings = list(bindings.order_by("pk"))
        names = self.names[Kind.REVISION]
        for row in self.revisions:
            names[row.pk] = revision_name(self.names[Kind.ENTRY][row.entry_id], row.number)
        for revision, changes in grouped(self.changes, "revision_id").items():
            for place, change in enumerate(changes, 1):
                self.names[Kind.CHANGE][change.pk] = change_name(names[revision], place)

    def _load_rules(self) -> None:
        """Those that a public text prints or changes, and the public slugs that lead to them."""
        used = {row.rule_id for row in self.printed} | {row.rule_id for row in self.changes}
        used |= {row.rule_id for row in self.bindings if row.rule_id}
        self.rules: list[Rule] = [
            rule
            for rule in self.game.rules.order_by("pk")
            if rule.pk in used or (rule.merged_into_id in used and not rule.has_private_slug)
        ]
        self.names[Kind.RULE].update((rule.pk, rule.slug) for rule in self.rules)

    def _load_groups(self) -> None:
        credited = [self.game.curator_id, *(sheet.group_id for sheet in self.sheets)]
        credited += (version.packet.group_id for version in self.versions)
        ids = list(dict.fromkeys(filter(None, credited)))
        groups = Group.objects.in_bulk(ids)
        self.groups = [groups[pk] for pk in ids]
        self.names[Kind.GROUP].update((group.pk, group.slug) for group in self.groups)
