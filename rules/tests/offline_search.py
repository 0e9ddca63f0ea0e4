"""Putting the same queries to the server's search and to the browser's."""

import json
import random
import re
from typing import Any

from django.contrib.staticfiles import finders
from django.utils.html import escape
from playwright.sync_api import Page

from rules.queries.reading import Reading
from rules.queries.search.export import SEARCH_SCRIPTS
from rules.queries.search.searching import search
from rules.text.search.snippets import Snippet


def load_scripts(page: Page) -> None:
    for script in SEARCH_SCRIPTS:
        page.add_script_tag(path=str(finders.find(script)))


def open_search(page: Page, data: dict[str, Any]) -> None:
    load_scripts(page)
    page.evaluate("json => { engine = ErrataSearch.open(JSON.parse(json)) }", json.dumps(data))


def browser_answers(page: Page, queries: list[str], **options: int) -> Any:
    # As JSON text, since half a surrogate pair is a query too.
    return page.evaluate(
        "([json, options]) => JSON.parse(json).map((query) => engine.search(query, options))",
        [json.dumps(queries), options],
    )


def server_answer(reading: Reading, query: str, **options: int) -> dict[str, Any]:
    results = search(reading, query, **options)
    hits = [{"key": hit.node.key, "snippet": _html(hit.snippet)} for hit in results.hits]
    return {"count": results.count, "corrected": results.corrected, "hits": hits}


def _html(snippet: Snippet) -> str:
    return "".join(f"<mark>{escape(p)}</mark>" if marked else escape(p) for p, marked in snippet)


def random_queries(reading: Reading, count: int, seed: int) -> list[str]:
    """Titles, pages and runs of the text: as written, unfinished, mistyped, inflected or asked."""
    chance = random.Random(seed)
    nodes = chance.choices(list(reading.contents.walk()), k=count)
    queries = []
    for rule in reading.rules([node.key for node in nodes]):
        node = rule.node
        words = (rule.resolution.text or node.label).split()
        at = chance.randrange(len(words))
        parent = reading.contents.get(node.parent) or node
        text = chance.choice(
            [
                node.label,
                f"{parent.title} {node.title}",
                f"{node.name} p{chance.choice(node.pages or [1])}",
                words[at],
                " ".join(words[at : at + chance.randint(2, 6)]),
                " ".join(chance.choices(words, k=2)),
            ]
        )
        cut = chance.randint(1, len(text))
        ending = chance.choice(["s", "ed", "ing", "ly", "er", "ation", "en", "ами"])
        queries.append(
            chance.choice(
                [
                    text,
                    text[:cut],
                    text[: cut - 1] + text[cut:],
                    text[: cut - 1] + text[cut : cut + 1] + text[cut - 1] + text[cut + 1 :],
                    re.sub(r"(?:ing|ed|e?s?)\W*$", ending, text, count=1),
                    f"how does {text} work?",
                ]
            )
        )
    return queries
