"""Sheets of varied changes, made up from whatever book a site holds."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import Any
from urllib.parse import quote

from benchmarks.books import real_book
from benchmarks.sites import Client, Finished, Site

GAME = "srd"
HOUSE_SHEET = "house"
HOUSE_WORD = "quillwort"
SEED = 1
CHANGES = 200

_INSTRUCTIONS = (
    "Change “{word}” to “{new}”.",
    "Replace the first paragraph with:\n\nSpend {count} {new} tokens, then roll again.",
    "Add a paragraph at the end:\n\nOnce a day, a {new} lets you add {count} to the result.",
    "Delete the last sentence.",
    "Insert “{new}” before “{word}”.",
    "Replace the last sentence with:\n\nThis lasts for {count} rounds, or until a {new} is spent.",
    "Replace with:\n\nChoose one:\n\n- Gain {count} {new} tokens.\n- Move {count} squares.",
    "Note:\n\nAt our table this costs {count} {new} tokens.",
    "Add a sentence at the end of the first paragraph:\n\nA {new} doubles this.",
    "New rule after {title}:\n\nA player with {count} {new} tokens may act first.",
)
_DELETION = "Delete the rule."
_ONE_DELETION_IN = 50


@dataclass(frozen=True)
class Change:
    """`slug` is the printed rule that it changes, or that its new rule follows."""

    slug: str
    wording: str


def rule_path(slug: str) -> str:
    return f"/games/{GAME}/rules/{quote(slug)}/?sheets={HOUSE_SHEET}"


def search_path(words: str) -> str:
    return f"/games/{GAME}/search/?sheets={HOUSE_SHEET}&q={quote(words)}"


def printed_rules(client: Client) -> list[dict[str, Any]]:
    rules: list[dict[str, Any]] = []
    while page := client.json(f"/api/v1/games/{GAME}/rules/?limit=1000&offset={len(rules)}")[
        "items"
    ]:
        rules += page
    return rules


def load_changed_book(site: Site) -> tuple[Finished, list[Change]]:
    """The real book, with its changes on. Returns the book's own import, and the changes."""
    imported = site.run("import_book", real_book(), "--game", GAME, "--code", "RB")
    with site.serving() as client:
        changes = make_changes(client, CHANGES, Random(SEED))
    import_changes(site, changes, site.folder)
    return imported, changes


def make_changes(client: Client, count: int, random: Random) -> list[Change]:
    targets = islice(_targets(client, random), count)
    changes = []
    for number, (rule, instruction) in enumerate(zip(targets, cycle(_INSTRUCTIONS)), start=1):
        instruction = instruction if number % _ONE_DELETION_IN else _DELETION
        cited = f"Variant {number}" if instruction.startswith("New rule") else rule["title"]
        wording = instruction.format(
            word=random.choice(_lone_words(rule["printed"])),
            new=HOUSE_WORD if number % 7 == 0 else "favour",
            count=random.randint(2, 9),
            title=rule["title"],
        )
        changes.append(Change(rule["slug"], f"{cited} (RB): {wording}"))
    return changes


def import_changes(site: Site, changes: list[Change], folder: Path) -> None:
    """A third become official errata and the rest house rules. Every one must apply."""
    cut = len(changes) // 3
    for slug, part, flags in [
        ("official", changes[:cut], ["--official"]),
        (HOUSE_SHEET, changes[cut:], ["--group", "club"]),
    ]:
        path = folder / f"{slug}.md"
        path.write_text(_sheet(slug, part), encoding="utf-8")
        reply = site.run("import_sheet", path, "--game", GAME, "--slug", slug, *flags).reply
        states = Counter(each["state"] for entry in reply["entries"] for each in entry["changes"])
        if states["applied"] != len(part):
            raise SystemExit(f"Not every change in the {slug} sheet applies: {dict(states)}")


def _sheet(name: str, changes: list[Change]) -> str:
    return "\n\n".join(
        f"### Entry: Change {number} of {name}\n\n{change.wording}\n\nWhy: It plays faster."
        for number, change in enumerate(changes, start=1)
    )


def _targets(client: Client, random: Random) -> Iterator[dict[str, Any]]:
    """Rules of plain prose that a title alone can cite, in random order."""
    rules = printed_rules(client)
    titles = Counter(rule["title"].casefold().removesuffix("s") for rule in rules)
    for item in random.sample(rules, len(rules)):
        title = item["title"]
        if titles[title.casefold().removesuffix("s")] == 1 and title.replace(" ", "").isalpha():
            rule = client.json(f"/api/v1/games/{GAME}/rules/{item['slug']}/")
            text = rule["printed"]
            if text.endswith(".") and text.count(". ") > 1 and _lone_words(text):
                yield rule


def _lone_words(text: str) -> list[str]:
    folded = text.casefold()
    return [word for word in re.findall(r"(?<= )[a-z]{6,}(?= )", text) if folded.count(word) == 1]
