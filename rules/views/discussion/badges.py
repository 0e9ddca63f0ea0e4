"""The small count beside a paragraph."""

from collections.abc import Sequence

from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import ngettext

from rules.queries.discussion.tallies import Counted
from rules.views.links import Links


def badge(links: Links, slug: str, threads: Sequence[Counted]) -> SafeString:
    """It leads to the paragraph's thread, or to the rule's list if there are several."""
    count = sum(thread.size for thread in threads)
    url = links.to(f"rules/{slug}/discussion/")
    if len(threads) == 1:
        url = Links(reverse("thread", args=[threads[0].token]), links.query).to()
    label = ngettext("%d comment on this paragraph", "%d comments on this paragraph", count)
    return format_html(
        '<a class="talk" href="{}" data-count="{}" aria-label="{}"></a>', url, count, label % count
    )
