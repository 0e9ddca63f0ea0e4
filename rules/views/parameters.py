"""Reading what somebody typed into a search box."""

from django.http import HttpRequest

from rules.views.pages import LONGEST_QUERY


def typed_in(request: HttpRequest, name: str) -> str:
    """A parameter of the query string, fit to be searched for and shown again."""
    return "".join(filter(str.isprintable, request.GET.get(name, "")[:LONGEST_QUERY])).strip()
