"""The OpenAPI schema, arranged for a page that needs no script."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

_Json = Mapping[Any, Any]


@dataclass(frozen=True, slots=True)
class Term:
    """A parameter, or a key of a reply."""

    name: str
    kind: str
    description: str


@dataclass(frozen=True, slots=True)
class Route:
    path: str
    description: str
    parameters: list[Term]
    reply: str


def manual_of(schema: _Json) -> dict[str, Any]:
    shapes = schema["components"]["schemas"]
    replies = {
        name: [_term(key, value, shapes) for key, value in shape["properties"].items()]
        for name, shape in sorted(shapes.items())
        if "properties" in shape and f"/{name}'" in str(schema)
    }
    routes = [_route(path, methods["get"], shapes) for path, methods in schema["paths"].items()]
    return {"info": schema["info"], "routes": routes, "replies": replies}


def _route(path: str, operation: _Json, shapes: _Json) -> Route:
    parameters = [
        _term(each["name"], {**each["schema"], **each}, shapes)
        for each in operation["parameters"]
        if each["in"] == "query"
    ]
    reply = operation["responses"][200]["content"]["application/json"]["schema"]
    return Route(path, operation["description"], parameters, _kind(reply, shapes))


def _term(name: str, shape: _Json, shapes: _Json) -> Term:
    return Term(name, _kind(shape, shapes), shape.get("description", ""))


def _kind(shape: _Json, shapes: _Json) -> str:
    if "$ref" in shape:
        name: str = shape["$ref"].rpartition("/")[2]
        return name if "properties" in shapes[name] else _kind(shapes[name], shapes)
    if "anyOf" in shape:
        return " | ".join(_kind(each, shapes) for each in shape["anyOf"])
    if "enum" in shape:
        return " | ".join(f'"{value}"' for value in shape["enum"])
    if "items" in shape:
        return f"[{_kind(shape['items'], shapes)}]"
    return str(shape["type"])
