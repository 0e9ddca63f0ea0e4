"""Figures beside their targets."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    at_most: float | None = None
    detail: str = ""
    at_least: float | None = None

    @classmethod
    def ratio(
        cls,
        name: str,
        seconds: float,
        base: float,
        at_most: float | None = None,
        *,
        at_least: float | None = None,
    ) -> "Figure":
        scale, unit = (1, "s") if base >= 1 else (1000, "ms")
        detail = f"{seconds * scale:.2f} / {base * scale:.2f} {unit}"
        return cls(name, seconds / base, "×", at_most, detail, at_least)

    @property
    def is_met(self) -> bool:
        if self.at_least is not None and self.value < self.at_least:
            return False
        return self.at_most is None or self.value <= self.at_most


def report(figures: Iterable[Figure]) -> bool:
    """Print each figure as it arrives, and say whether every target was met."""
    all_met = True
    for figure in figures:
        value = f"{round(figure.value, 2):g} {figure.unit}"
        verdict = "met" if figure.is_met else "NOT MET"
        target = "" if figure.at_most is None else f"at most {figure.at_most:g}: {verdict}"
        if figure.at_least is not None:
            target = f"at least {figure.at_least:g}: {verdict}"
        print(f"{figure.name:<48}{value:>11}  {target:<22}{figure.detail}".rstrip(), flush=True)
        all_met &= figure.is_met
    return all_met
