"""A game's public sheets, as a game file has them."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.db.models import F

from rules import access
from rules.access import PUBLIC
from rules.models import Bulletin, Dependency, EntryEvent, ErrataEntry, GameMod, Sheet
from rules.models.approvals import EventKind
from rules.models.following import Happening
from rules.models.sheets import Relation
from rules.text.entries import Status
from rules.transfer import document
from rules.transfer.exporting.public import PublicRows, grouped
from rules.transfer.exporting.wordings import Wordings
from rules.transfer.names import Kind


def sheets_of(rows: PublicRows) -> Iterator[document.Sheet]:
    return map(_Sheets(rows).sheet, rows.sheets)


class _Sheets:
    def __init__(self, rows: PublicRows) -> None:
        self._rows, self._name, self._wordings = rows, rows.names.get, Wordings(rows)
        self._sections = grouped(rows.sections, "sheet_id")
        self._mods = grouped(rows.mods, "sheet_id")
        self._entries = grouped(rows.entries, "sheet_id")
        ours = {"entry__sheet__game": rows.game}
        events = EntryEvent.objects.filter(access.readable_events(PUBLIC), **ours)
        self._events = grouped(events.order_by("pk"), "entry_id")
        bulletins = Bulletin.objects.filter(access.readable_bulletins(PUBLIC), **ours)
        self._news = grouped(bulletins.annotate(sheet=F("entry__sheet")).order_by("pk"), "sheet")
        self._targets = defaultdict[tuple[str, str], list[int]](list)
        dependencies = Dependency.objects.filter(sheet__game=rows.game).order_by("pk")
        for slug, relation, pk in dependencies.values_list("source__slug", "relation", "target"):
            self._targets[slug, relation].append(pk)

    def sheet(self, row: Sheet) -> document.Sheet:
        return document.Sheet(
            slug=row.slug,
            title=row.title,
            group=self._name(Kind.GROUP, row.group_id),
            created_at=row.created_at,
            official=row.is_official,
            entered=row.is_entered,
            date=row.date,
            source=row.source,
            credit=row.credit,
            copied_from=self._name(Kind.SHEET, row.copied_from_id),
            takes_suggestions=row.takes_suggestions,
            takes_votes=row.takes_votes,
            intro=row.intro,
            closing=row.closing,
            sections=tuple(
                document.Section.model_validate(each, from_attributes=True)
                for each in self._sections[row.pk]
            ),
            mods=tuple(
                document.Mod(**self._part(mod), title=mod.title, rationale=mod.rationale)
                for mod in self._mods[row.pk]
            ),
            entries=tuple(map(self._entry, self._entries[row.pk])),
            news=tuple(filter(None, map(self._story, self._news[row.pk]))),
        )

    def _part(self, row: ErrataEntry | GameMod) -> dict[str, Any]:
        """What needs something hidden stays blocked, so the need is kept, without its name."""
        names = self._rows.names
        needed, excluded = (self._targets[row.slug, each] for each in Relation)
        return {
            "slug": row.slug,
            "section": names.get(Kind.SECTION, row.section_id),
            "requires": [names.or_gone(Kind.PART, pk) for pk in needed],
            "excludes": [name for pk in excluded if (name := names.get(Kind.PART, pk))],
        }

    def _entry(self, row: ErrataEntry) -> document.Entry:
        status, edition, entry = Status(row.status), None, None
        if status is Status.NOW_OFFICIAL:
            edition = self._first_printing(row)
            entry = self._name(Kind.ENTRY, row.absorbed_by_entry_id)
            # No visitor's ruleset has what absorbed it, so it is on as an accepted entry is.
            status = status if edition or entry else Status.ACCEPTED
        before = row.status_before_missing
        return document.Entry(
            **self._part(row),
            mod=self._name(Kind.MOD, row.mod_id),
            created_at=row.created_at,
            status=status,
            status_before_missing=Status(before) if before else None,
            absorbed_by_edition=edition,
            absorbed_by_entry=entry,
            copied_from=self._name(Kind.REVISION, row.copied_from_id),
            credit=row.credit,
            revisions=self._wordings.of(row),
            timeline=tuple(map(self._event, self._events[row.pk])),
        )

    def _first_printing(self, row: ErrataEntry) -> str | None:
        """The edition that absorbed it or, if that is hidden, the book's next."""
        if (took := row.absorbed_by_edition) is None:
            return None
        later = (e for e in self._rows.editions if e.book_id == took.book_id and e.pk >= took.pk)
        return self._name(Kind.EDITION, next((each.pk for each in later), None))

    def _event(self, row: EntryEvent) -> document.Event:
        return document.Event(
            at=row.created_at,
            kind=EventKind(row.kind),
            former_status=Status(row.former_status) if row.former_status else None,
            status=Status(row.status),
            reason=row.reason,
            revision=self._name(Kind.REVISION, row.revision_id),
            by_command=row.is_command,
        )

    def _story(self, row: Bulletin) -> document.News | None:
        if (revision := self._name(Kind.REVISION, row.revision_id)) is None:
            return None
        happening, status = Happening(row.happening), Status(row.status)
        return document.News(
            at=row.created_at, happening=happening, revision=revision, status=status
        )
