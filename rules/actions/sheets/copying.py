"""Copying entries and sheets with credit, and keeping up with their originals."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.actions.binding.shelf import Shelf
from rules.actions.entries.history import Reviser, open_entry
from rules.actions.entries.revisions import example_texts
from rules.actions.entries.statuses import ask_for_review, first_status, moving
from rules.actions.pictures.storing import Album
from rules.actions.sheets.sheet_editing import create_sheet
from rules.errors import InputError
from rules.models import Dependency, EntryRevision, ErrataEntry, GameMod, Group, Section, Sheet
from rules.models.values import EXAMPLES
from rules.queries.authoring.originals import News, Original, copiable_entries, original_of
from rules.text.citing.slugs import SlugPool, slugify
from rules.text.entries import Status


@transaction.atomic
def copy_entry(actor: Viewer, original: ErrataEntry, into: Sheet | Group) -> ErrataEntry:
    """Add a copy at the end of a sheet, or to a new sheet of a group."""
    source = original.sheet
    access.require_copier(actor, source)
    source.game.raise_counter()
    entries = list(copiable_entries(actor, source).filter(pk=original.pk))
    if not entries:
        raise InputError(_("Only entries that are in use can be copied, and this one isn't."))
    if isinstance(into, Group):
        title = _("%s house rules") % into.name[:200]
        into = create_sheet(actor, source.game, into, title, private=source.is_private)
    access.require_editor(actor, into.group)
    if into == source or into.game_id != source.game_id or into.is_official or into.deleted_at:
        raise InputError(_("Choose another house sheet of this game to copy it into."))
    if into.entries.filter(copied_from__entry=original, deleted_at=None).exists():
        raise InputError(_("“%s” already has a copy of this entry.") % into.title)
    return _Copier(actor, source, into).copy(entries, credit=_whose(source))[0]


@transaction.atomic
def copy_sheet(actor: Viewer, source: Sheet, group: Group, title: str, *, private: bool) -> Sheet:
    """A new sheet with all of another that is in use."""
    access.require_copier(actor, source)
    sheet = create_sheet(actor, source.game, group, title, private=private)
    entries = list(copiable_entries(actor, source))
    if not entries:
        raise InputError(_("This sheet has no entries in use, so there is nothing to copy."))
    sheet.intro, sheet.closing, sheet.source = source.intro, source.closing, source.source
    sheet.credit = f"{_('Copied from %s.') % _whose(source)} {source.credit}".strip()
    sheet.copied_from = source
    sheet.save()
    copier = _Copier(actor, source, sheet)
    copier.copy_outline(entries)
    copier.copy(entries, credit="")
    return sheet


@transaction.atomic
def take_original(actor: Viewer, copy: ErrataEntry, seen: int | None) -> EntryRevision:
    """Give a copy its original's live wording, which must be the revision that they have `seen`."""
    original = _open(actor, copy, seen)
    if original.news is not News.CHANGED or not original.entry or not original.entry.live_revision:
        raise InputError(_("The original has no new wording to take."))
    access.require_copier(actor, original.entry.sheet)
    reviser = Reviser(actor, Shelf(copy.sheet.game))
    taken = reviser.offer(copy, original.entry.live_revision)
    copy.copied_from = original.entry.live_revision
    copy.save(update_fields=["copied_from"])
    reviser.bind(copy)
    return taken


@transaction.atomic
def keep_copy(actor: Viewer, copy: ErrataEntry, seen: int | None) -> None:
    """Pass over the news. An original that is out of use is no longer followed."""
    original = _open(actor, copy, seen)
    is_over = original.news in (News.RETIRED, News.GONE)
    copy.copied_from_id = None if is_over else seen
    copy.save(update_fields=["copied_from"])


def _open(actor: Viewer, copy: ErrataEntry, seen: int | None) -> Original:
    open_entry(actor, copy)
    original = original_of(actor, copy)
    if original is None:
        raise InputError(_("This entry no longer follows an original."))
    if seen != (original.entry.live_revision_id if original.entry else None):
        raise InputError(_("The original changed while you were reading. Look at it again."))
    return original


def _whose(sheet: Sheet) -> str:
    """A credit can be public, so it never gives a private sheet's title."""
    if sheet.group and not sheet.is_private:
        return _("%(sheet)s, by %(group)s") % {"sheet": sheet.title, "group": sheet.group.name}
    return sheet.group.name if sheet.group else sheet.title


class _Copier:
    def __init__(self, actor: Viewer, source: Sheet, sheet: Sheet) -> None:
        self._actor, self._source, self._sheet, self._game = actor, source, sheet, sheet.game
        self._pool = SlugPool(self._game.switches.values_list("slug", flat=True))
        self._sections: dict[int | None, Section] = {}
        self._mods: dict[int | None, GameMod] = {}
        # The slug of each new entry and mod, and the slugs whose dependencies it takes on.
        self._heirs: dict[str, list[str]] = {}

    def copy_outline(self, entries: Sequence[ErrataEntry]) -> None:
        """The sections and mods that hold some entries, and the pictures of all the prose."""
        sheet, texts = self._sheet, [self._sheet.intro, self._sheet.closing]
        sections = self._source.sections.filter(deleted_at=None).order_by("position", "pk")
        held = sections.filter(entries__in=entries) | sections.filter(entries=None)
        for position, old in enumerate(held.distinct()):
            self._sections[old.pk] = sheet.sections.create(
                slug=self._claim(old.title),
                title=old.title,
                rationale=old.rationale,
                examples=old.examples,
                position=position,
            )
            texts += [old.rationale, *example_texts(EXAMPLES.load(old.examples))]
        mods = self._source.mods.filter(entries__in=entries).order_by("position", "pk")
        for position, mod in enumerate(mods.distinct()):
            self._mods[mod.pk] = sheet.mods.create(
                slug=self._claim(mod.title),
                title=mod.title,
                rationale=mod.rationale,
                section=self._sections.get(mod.section_id),
                position=position,
            )
            self._heirs[self._mods[mod.pk].slug] = [mod.slug]
            texts.append(mod.rationale)
        Album(self._actor).show(texts, sheet=sheet)

    def copy(self, entries: Sequence[ErrataEntry], *, credit: str) -> list[ErrataEntry]:
        last = self._sheet.entries.aggregate(last=Max("position"))["last"]
        start = 0 if last is None else last + 1
        with moving(self._actor, self._sheet, _("Copied from %s.") % _whose(self._source)):
            copies = [self._entry(old, at, credit) for at, old in enumerate(entries, start)]
        self._relate()
        reviser = Reviser(self._actor, Shelf(self._game))
        for copy in copies:
            assert copy.copied_from
            reviser.repeat(copy, copy.copied_from, self._actor.user)
        # One request for the lot: the group's queue lists the rest.
        assert copies[0].live_revision
        ask_for_review(self._actor, copies[0].live_revision)
        reviser.bind(copies[0])
        return copies

    def _entry(self, old: ErrataEntry, position: int, credit: str) -> ErrataEntry:
        assert old.live_revision
        if credit and old.credit:
            credit = _("%(last)s, and before that %(first)s") % {
                "last": credit,
                "first": old.credit,
            }
        entry = self._sheet.entries.create(
            slug=self._claim(old.live_revision.title),
            section=self._sections.get(old.section_id),
            mod=self._mods.get(old.mod_id),
            position=position,
            status=first_status(self._actor, self._sheet.group, Status(old.status)),
            copied_from=old.live_revision,
            credit=credit or old.credit,
        )
        left_behind = [old.mod.slug] if old.mod and not entry.mod else []
        self._heirs[entry.slug] = [old.slug, *left_behind]
        return entry

    def _claim(self, title: str) -> str:
        slug = self._pool.claim([f"{self._sheet.slug}-{slugify(title) or 'untitled'}"])
        return self._game.switches.create(slug=slug).slug

    def _relate(self) -> None:
        """A dependency leads to this sheet's copy of its target, or else to a public target."""
        switches = dict(self._game.switches.values_list("slug", "pk"))
        stand_ins = self._stand_ins()
        dependencies = self._source.dependencies.order_by("pk")
        stated = list(dependencies.values_list("source__slug", "target__slug", "relation"))
        relations = {
            (slug, stand_ins[target]): relation
            for slug, olds in self._heirs.items()
            for source, target, relation in stated
            if source in olds and stand_ins.get(target, slug) != slug
        }
        Dependency.objects.bulk_create(
            Dependency(
                sheet=self._sheet, source_id=switches[a], target_id=switches[b], relation=relation
            )
            for (a, b), relation in relations.items()
        )

    def _stand_ins(self) -> dict[str, str]:
        entries = ErrataEntry.objects.filter(access.readable_entries(access.PUBLIC))
        public = entries.filter(sheet__game=self._game).values_list("slug", "mod__slug")
        copies = self._sheet.entries.filter(copied_from__isnull=False, deleted_at=None)
        return (
            {slug: slug for slugs in public for slug in slugs if slug}
            | dict(copies.order_by("pk").values_list("copied_from__entry__slug", "slug"))
            | {olds[0]: slug for slug, olds in self._heirs.items()}
        )
