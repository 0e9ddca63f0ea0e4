"""Changes in the words that the reader understands."""

from collections.abc import Iterator

from rules.importing.drafts import DraftChange
from rules.text.changes import (
    Action,
    Citation,
    Instruction,
    Position,
    Step,
    Unit,
    quotes_words,
)
from rules.text.wording import describe_address, ordinal

_PLACES = {
    Position.BEFORE: "before",
    Position.AFTER: "after",
    Position.START: "at the start of",
    Position.END: "at the end of",
}


def phrasings(change: DraftChange) -> Iterator[str]:
    """Ways to say a change, the most natural first. One that ends in a colon wants its wording."""
    for quote_names in (False, True):
        citation = _citation(change.citation, quote_names)
        for instruction in _instructions(change, quote_names):
            yield f"{citation}: {instruction}"


def _citation(citation: Citation, quote: bool) -> str:
    names = [*citation.path, citation.title] if citation.title else []
    name = " – ".join(f"“{name}”" if quote else name for name in names)
    number, book = citation.number, citation.book
    details = [f"rule “{number}”" if quote else f"rule {number}"] if number else []
    coded = citation.pages and book.isascii() and book.isalnum() and book.isupper() and not quote
    if book and not coded:
        details.append(f"book “{book}”" if quote else book)
    if citation.pages:
        details.append(_pages(citation.pages) + (book if coded else ""))
    if name:
        return f"{name} ({', '.join(details)})" if details else name
    if len(details) == 1 and not book and not quote:
        return details[0].replace("pp.", "Pages ").replace("p.", "Page ").replace("rule", "Rule")
    return f"({', '.join(details) or 'no rule'})"


def _pages(pages: tuple[int, ...]) -> str:
    if len(pages) == 1:
        return f"p.{pages[0]}"
    if pages == tuple(range(pages[0], pages[0] + len(pages))):
        return f"pp.{pages[0]}-{pages[-1]}"
    return "pp." + "+".join(map(str, pages))


def _instructions(change: DraftChange, quote_names: bool) -> Iterator[str]:
    instruction = change.instruction
    if instruction.adds_rule:
        place = change.place
        where = f" {_PLACES[place.position]} {_citation(place.rule, quote_names)}" if place else ""
        yield f"New rule{where}{', or a note if it exists' if change.tentative else ''}:"
    elif instruction.action is Action.NOTE:
        yield "Note:" if instruction.text else "No change."
    elif instruction.action is Action.INSERT:
        yield from _insertions(instruction)
    elif quotes_words(instruction.address):
        words, scope = _words(instruction)
        if instruction.action is Action.DELETE:
            yield f"Delete {words}{scope}."
        else:
            yield f"Change {words} to “{instruction.text}”{scope}."
            yield f"Replace {words}{scope} with:"
    else:
        part = (
            describe_address(instruction.address) + _reading(instruction)
            if instruction.address
            else ""
        )
        if instruction.action is Action.DELETE:
            yield f"Delete {part or 'the rule'}."
        else:
            yield (
                f"Replace {part}{',' if instruction.old else ''} with:" if part else "Replace with:"
            )


def _words(instruction: Instruction) -> tuple[str, str]:
    *outer, step = instruction.address
    which = "every " if step.every else f"the {ordinal(step.index)} " if step.index else ""
    words = f"{which}“{instruction.old}”"
    return words, f" in {describe_address(tuple(outer))}" if outer else ""


def _reading(instruction: Instruction) -> str:
    return f", which reads “{instruction.old}”" if instruction.old else ""


def _insertions(instruction: Instruction) -> Iterator[str]:
    adds, where = instruction.adds, _insertion_place(instruction)
    if adds is Unit.WORDS:
        yield f"Insert “{instruction.text}” {where}."
        yield f"Insert these words {where}:"
    else:
        yield f"Add a {'sub-entry' if adds is Unit.SUBENTRY else adds} {where}:"


def _insertion_place(instruction: Instruction) -> str:
    address, place = instruction.address, _PLACES[instruction.position or Position.END]
    if quotes_words(address):
        words, scope = _words(instruction)
        if first := address[-1].name:
            second = (instruction.old or "").removeprefix(first).strip()
            return f"between “{first}” and “{second}”{scope}"
        return f"{place} {words}{scope}"
    usual = () if instruction.adds in (Unit.WORDS, None) else (Step(instruction.adds),)
    if address == usual:
        return place.removesuffix(" of")
    return f"{place} {describe_address(address)}{_reading(instruction)}"
