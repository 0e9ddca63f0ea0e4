"""What all the API's routes share."""

from collections.abc import Callable
from typing import Any, TypeVar

from ninja import Router

from rules.api.parameters import RULESET_PARAMETERS
from rules.api.schemas import Problem

_View = TypeVar("_View", bound=Callable[..., Any])


def read(
    router: Router, path: str, reply: type, *, takes_ruleset: bool = False
) -> Callable[[_View], _View]:
    """Answer GET and HEAD here. The schema lists GET alone."""

    def register(view: _View) -> _View:
        for method in ("GET", "HEAD"):
            router.add_api_operation(
                path,
                [method],
                view,
                response={200: reply, 400: Problem, 404: Problem},
                operation_id=view.__name__ if method == "GET" else None,
                by_alias=True,
                exclude_unset=True,
                include_in_schema=method == "GET",
                openapi_extra=RULESET_PARAMETERS if takes_ruleset else None,
            )
        return view

    return register
