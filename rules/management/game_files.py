"""What export_game and import_game both say of a game file."""

from django.utils.translation import gettext as _

from rules.transfer.document import GameFile


def counts_of(document: GameFile) -> dict[str, int]:
    return {
        "books": len(document.books),
        "editions": sum(len(book.editions) for book in document.books),
        "rules": len(document.rules),
        "sheets": len(document.sheets),
        "entries": len(document.entries),
        "packets": len(document.packets),
        "pictures": len(document.pictures),
    }


def describe(document: GameFile) -> str:
    message = _(
        "Books: %(books)s. Editions: %(editions)s. Rules: %(rules)s. Sheets: %(sheets)s. "
        "Entries: %(entries)s. Packets: %(packets)s. Pictures: %(pictures)s."
    )
    return message % {name: f"{count:,}" for name, count in counts_of(document).items()}
