"""What the sitemap lists: the pages that anyone may read, and may be told of."""

from typing import Any

from django.db.models import F, QuerySet

from rules import access
from rules.access import PUBLIC
from rules.models import Edition, ErrataEntry, Game, PacketVersion, PrintedRule, Sheet


def listed_pages() -> dict[str, QuerySet[Any, tuple[Any, ...]]]:
    """By the name of each route, the arguments of its pages, in a lasting order."""
    editions = Edition.objects.filter(
        access.readable_editions(PUBLIC), book__default_edition=F("pk")
    )
    rules = PrintedRule.objects.filter(edition__in=editions)
    sheets = Sheet.objects.filter(access.readable_sheets(PUBLIC))
    entries = ErrataEntry.objects.filter(access.readable_entries(PUBLIC))
    versions = PacketVersion.objects.filter(
        access.readable_versions(PUBLIC), access.listable_versions(PUBLIC)
    )
    return {
        "game": Game.objects.order_by("pk").values_list("slug"),
        "rule": rules.order_by("pk").values_list("rule__game__slug", "rule__slug"),
        "sheet": sheets.order_by("pk").values_list("game__slug", "slug"),
        "entry": entries.order_by("pk").values_list("sheet__game__slug", "slug"),
        "packet": versions.order_by("packet__code").values_list("packet__code").distinct(),
    }
