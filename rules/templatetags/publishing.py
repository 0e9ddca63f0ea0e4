"""Differences between two readings, and where a packet stands with its organiser."""

from typing import Any

from django import template
from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe

from rules.models import Packet
from rules.publishing.comparing import Differences
from rules.publishing.editions import published_plan
from rules.publishing.plans import plan_of
from rules.publishing.sources import source_changes
from rules.publishing.versions import versions_of
from rules.queries.comparing.readings import Contrast
from rules.queries.reading import Reading
from rules.text.icons import IconLinker
from rules.text.markup import render, render_diff
from rules.views.requests import viewer_of

register = template.Library()

# Leave to publish something, which readers never see.
_CONSENTS = {"confirm_clashes", "confirmed", "reveal", "visibility"}


@register.filter
def contrasted(contrast: Contrast, reading: Reading | Differences) -> SafeString:
    return mark_safe("".join(render_diff(contrast.blocks, IconLinker(reading.icon))))


@register.filter
def proofed(text: str, reading: Reading) -> SafeString:
    """Markdown with its icons, for a page that has no rules to link to."""
    return mark_safe(render(text, IconLinker(reading.icon)))


@register.simple_tag
def packet_status(request: HttpRequest, packet: Packet) -> dict[str, Any]:
    """For a page of the packet's editors."""
    last = versions_of(viewer_of(request), packet).defer(None).defer("snapshot").first()
    if last is None:
        return {}
    draft, published = plan_of(packet), published_plan(packet, last)
    return {
        "last": last,
        "is_edited": draft.model_dump(exclude=_CONSENTS) != published.model_dump(exclude=_CONSENTS),
        "changes": source_changes(packet, last),
    }
