from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from rules.actions.search import index_edition, index_version
from rules.management.base import ErrataCommand
from rules.models import Edition, PacketVersion
from rules.publishing.frozen import FrozenReading


class Command(ErrataCommand):
    help = _("Make the search index again, for every edition and packet version.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        self.add_json_argument(parser)

    def run(self, **options: Any) -> None:
        editions = list(Edition.objects.select_related("book__game", "private_to").order_by("pk"))
        for edition in editions:
            self.progress(_("Indexing %s") % f"{edition.book.game.slug} {edition}")
            index_edition(edition)
        # One at a time, since each version holds the outline of its books.
        versions = list(PacketVersion.objects.order_by("pk").values_list("pk", flat=True))
        for pk in versions:
            version = PacketVersion.objects.get(pk=pk)
            self.progress(_("Indexing %s") % version)
            reading = FrozenReading(version, as_published=True)
            rules = reading.rules(node.key for node in reading.contents.walk())
            index_version(version, rules, reading.books)
        counts = {"editions": len(editions), "versions": len(versions)}
        self.report(
            counts, _("Editions indexed: %(editions)d. Packet versions: %(versions)d.") % counts
        )
