"""A ruleset as a value, and as the query string that holds it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from urllib.parse import parse_qs, quote

PARAMETERS = ("sheets", "on", "off", "edition")


@dataclass(frozen=True, slots=True)
class Ruleset:
    """House sheets in order, switches by slug, and editions as (book code, edition name)."""

    sheets: tuple[str, ...] = ()
    on: frozenset[str] = frozenset()
    off: frozenset[str] = frozenset()
    editions: tuple[tuple[str, str], ...] = ()

    @classmethod
    def parse(cls, query: Mapping[str, Iterable[str]]) -> "Ruleset":
        """Takes any text: a name that means nothing is found out when the ruleset is read."""
        sheets, on, off, editions = (_names(query.get(name, ())) for name in PARAMETERS)
        return cls(
            sheets=tuple(dict.fromkeys(name.lower() for name in sheets)),
            on=frozenset(name.lower() for name in on),
            off=frozenset(name.lower() for name in off),
            editions=tuple(dict(name.partition(":")[::2] for name in editions).items()),
        )

    @classmethod
    def from_query(cls, query: str) -> "Ruleset":
        return cls.parse(parse_qs(query))

    def parameters(self) -> dict[str, str]:
        editions = sorted(f"{code}:{name}" for code, name in self.editions)
        values = (self.sheets, sorted(self.on), sorted(self.off), editions)
        return {
            name: ",".join(value) for name, value in zip(PARAMETERS, values, strict=True) if value
        }

    @property
    def query(self) -> str:
        return query_string(self.parameters())


def query_string(parameters: Mapping[str, str]) -> str:
    """Commas and colons stay as they are, so that people can read a link."""
    return "&".join(
        f"{name}={quote(value, safe=',:', errors='replace')}"
        for name, value in parameters.items()
        if value
    )


def _names(values: Iterable[str]) -> list[str]:
    return [name for value in values for part in value.split(",") if (name := part.strip())]
