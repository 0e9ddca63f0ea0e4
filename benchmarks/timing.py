"""Timing requests against each other on a machine that may be busy."""

from collections.abc import Mapping, Sequence
from statistics import median

from benchmarks.sites import Client

Series = tuple[Client, Sequence[str]]


def medians(series: Mapping[str, Series]) -> dict[str, float]:
    """Median seconds for each list of paths. They take turns, so other load slows all alike."""
    times: dict[str, list[float]] = {name: [] for name in series}
    for turn in zip(*(paths for _, paths in series.values()), strict=True):
        for (name, (client, _)), path in zip(series.items(), turn, strict=True):
            times[name].append(client.seconds(path))
    return {name: median(seconds) for name, seconds in times.items()}


def against_healthz(client: Client, paths: Sequence[str]) -> tuple[float, float]:
    """Median seconds for these paths, and for `/healthz` between them."""
    found = medians({"paths": (client, paths), "healthz": (client, ["/healthz"] * len(paths))})
    return found["paths"], found["healthz"]
