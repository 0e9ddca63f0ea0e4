import datetime
from argparse import ArgumentParser, ArgumentTypeError
from collections import Counter
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.access import OPERATOR
from rules.actions.sheets.storing import ImportedEntry, ImportedSheet, import_sheet
from rules.api.schemas import change_json
from rules.importing.drafts import DraftSheet
from rules.importing.formats.kinds import read_file
from rules.importing.sheets import read_sheet, source_of
from rules.management.importing import ImportCommand
from rules.text.citing.slugs import slugify


def iso_date(text: str) -> datetime.date:
    try:
        return datetime.date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(_("give a date as year-month-day, such as 2025-03-01")) from None


class Command(ImportCommand):
    help = _("Import errata or house rules as a sheet, or update the sheet of the same slug.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--slug", default="", help=_("Its name in links. Default: from its title or file name.")
        )
        parser.add_argument("--title", default="", help=_("The sheet's title."))
        parser.add_argument("--date", type=iso_date, help=_("Its date, such as 2025-03-01."))
        parser.add_argument(
            "--source", default="", metavar="URL", help=_("Where it was published.")
        )
        parser.add_argument(
            "--official", action="store_true", default=None, help=_("It is the publisher's errata.")
        )
        super().add_arguments(parser)

    def run(self, **options: Any) -> None:
        path = options["file"]
        draft = _read(path)
        is_named = draft.slug or slugify(options["title"] or draft.title)
        with self.storing(options) as (game, group):
            result = import_sheet(
                OPERATOR,
                game,
                draft,
                slug=options["slug"] or ("" if is_named else slugify(path.stem)),
                title=options["title"],
                date=options["date"],
                source=options["source"],
                official=options["official"],
                group=group,
                private=options["private"],
            )
            data = _sheet_json(result, draft)
        self.conclude(data, [_summary(result)], result.doubts, dry_run=options["dry_run"])


def _read(path: Path) -> DraftSheet:
    source = source_of(read_file(path), path.name)
    draft = read_sheet(source.markdown, path.parent)
    return replace(
        draft,
        title=draft.title or source.title,
        pictures=(*source.pictures, *draft.pictures),
        doubts=(*source.doubts, *draft.doubts),
    )


def _summary(result: ImportedSheet) -> str:
    states = Counter(change.state for row in result.entries for change in row.changes)
    message = ngettext(
        "Sheet “%(slug)s” has %(count)d entry. Changes: %(states)s.",
        "Sheet “%(slug)s” has %(count)d entries. Changes: %(states)s.",
        len(result.entries),
    )
    return message % {
        "slug": result.sheet.slug,
        "count": len(result.entries),
        "states": ", ".join(f"{count} {state}" for state, count in states.most_common()),
    }


def _sheet_json(result: ImportedSheet, draft: DraftSheet) -> dict[str, Any]:
    return {
        "sheet": result.sheet.slug,
        "entries": [_entry_json(row) for row in result.entries],
        "sections": [
            {"slug": s.slug, "title": s.title, "rationale": s.rationale, "examples": s.examples}
            for s in result.sections
        ],
        "mods": [{"slug": m.slug, "title": m.title, "rationale": m.rationale} for m in result.mods],
        "notes": [asdict(note) for note in draft.notes],
    }


def _entry_json(row: ImportedEntry) -> dict[str, Any]:
    entry, revision = row.entry, row.revision
    return {
        "slug": entry.slug,
        "title": revision.title,
        "kind": revision.kind,
        "status": entry.status,
        "section": entry.section.title if entry.section else None,
        "mod": entry.mod.slug if entry.mod else None,
        "lines": row.lines,
        "rationale": revision.rationale,
        "questions": revision.questions,
        "examples": revision.examples,
        "changes": [change_json(change) for change in row.changes],
    }
