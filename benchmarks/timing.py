"""Timing requests against each other on a machine that may be busy."""

from collections.abc import Mapping, Sequence
from statistics import median

from benchmarks.sites import Client

Series = tuple[Client, Sequence[str]]


def medians(series: Mapping[str, Series], *, in_a_turn: int = 1) -> dict[str, float]:
    """Median seconds for each list of paths. They take turns, so other load slows all alike."""
    times: dict[str, list[float]] = {name: [] for name in series}
    [count] = {len(paths) for _, paths in series.values()}
    for start in range(0, count, in_a_turn):
        for name, (client, paths) in series.items():
            times[name] += map(client.seconds, paths[start : start + in_a_turn])
    return {name: median(seconds) for name, seconds in times.items()}


def against_healthz(client: Client, paths: Sequence[str]) -> tuple[float, float]:
    """Median seconds for these paths, and for `/healthz` between them."""
    found = medians({"paths": (client, paths), "healthz": (client, ["/healthz"] * len(paths))})
    return found["paths"], found["healthz"]
