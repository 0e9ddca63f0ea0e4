"""A whole game, as a game file has it."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.access import PUBLIC
from rules.access.takedowns import DOWN_PICTURES, STANDING_PICTURES
from rules.models import Game, Picture
from rules.queries.icons import icons_of
from rules.queries.pictures import digests_in, visible_digests
from rules.transfer import document
from rules.transfer.exporting.books import books_of, rules_of
from rules.transfer.exporting.packets import Packets
from rules.transfer.exporting.public import PublicRows
from rules.transfer.exporting.sheets import sheets_of
from rules.transfer.faults import reading
from rules.transfer.names import Kind


@dataclass(frozen=True, slots=True)
class Export:
    """`veiled` names the packets' versions from which a takedown has removed something."""

    document: document.GameFile
    veiled: tuple[str, ...]


def export_game(game: Game) -> Export:
    """It makes many queries, so call it where they all see the same moment."""
    rows = PublicRows(game)
    packets = Packets(rows)
    with reading():
        texts = document.GameFile(
            format=document.FORMAT,
            version=document.VERSION,
            game=document.Game(
                slug=game.slug,
                title=game.title,
                about=game.about,
                curator=rows.names.get(Kind.GROUP, game.curator_id),
            ),
            groups=tuple(
                document.Group(slug=each.slug, name=each.name, about=each.about)
                for each in rows.groups
            ),
            books=tuple(books_of(rows)),
            sheets=tuple(sheets_of(rows)),
            rules=tuple(rules_of(rows)),
            packets=tuple(packets),
            icons=tuple(_icons(rows)),
        )
    pictures = tuple(_pictures(texts.model_dump_json()))
    return Export(texts.model_copy(update={"pictures": pictures}), tuple(packets.veiled))


def _icons(rows: PublicRows) -> Iterator[document.Icon]:
    icons = icons_of(rows.game).exclude(picture__in=DOWN_PICTURES)
    # The databases sort names differently.
    for icon in sorted(icons, key=lambda icon: icon.name):
        yield document.Icon(
            name=icon.name,
            former_names=icon.former_names,
            label=icon.label,
            picture=icon.info.url,
            group=rows.names.get(Kind.GROUP, icon.group_id),
        )


def _pictures(texts: str) -> Iterator[document.Picture]:
    """Pasting a private picture's path into a public text doesn't publish it."""
    digests = visible_digests(PUBLIC, digests_in(texts))
    for picture in Picture.objects.filter(STANDING_PICTURES, pk__in=digests).order_by("pk"):
        yield document.Picture(path=picture.get_absolute_url(), data=bytes(picture.data))
