"""The links between the pages of a long list."""

from typing import Any

from django import template
from django.core.paginator import Page

register = template.Library()


@register.inclusion_tag("_pager.html", takes_context=True)
def pager(
    context: template.RequestContext,
    page: "Page[Any]",
    name: str = "page",
    *,
    newest_first: bool = False,
    **also: str,
) -> dict[str, Any]:
    """`name` is the parameter that holds the page's number. The links also set `also`."""

    def link(number: int) -> str:
        query = context.request.GET.copy()
        for key, value in {**also, name: str(number)}.items():
            query[key] = value
        return f"?{query.urlencode()}"

    is_open_ended = getattr(page.paginator, "is_open_ended", False)
    last = 0 if is_open_ended else page.paginator.num_pages
    return {
        "page": page,
        "pages": last,
        "newest_first": newest_first,
        "previous": page.has_previous() and link(page.number - 1),
        "next": page.has_next() and link(page.number + 1),
        "last": page.number + 1 < last and link(last),
    }
