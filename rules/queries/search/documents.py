"""What of a rule can be found: all that is in force, and nothing that was replaced."""

from collections.abc import Iterator, Sequence

from rules.queries.values import BookInfo, RuleInForce, Ruling
from rules.text.changes import Action
from rules.text.resolution import State
from rules.text.search.documents import Document
from rules.text.search.stems import DEFAULT_LANGUAGE


def document_of(
    rule: RuleInForce, books: Sequence[BookInfo], rulings: Sequence[Ruling] = ()
) -> Document:
    node = rule.node
    passages = [*(ruling.text for ruling in rulings), *_passages(rule)]
    cited_pages = (page for each in rule.changes if each.holds for page in each.citation.pages)
    return Document(
        heading=f"{node.number} {node.title}",
        markdown="\n\n".join(dict.fromkeys(filter(None, passages))),
        language=_language(node.book, books),
        pages=node.pages or tuple(cited_pages),
    )


def ruling_document(title: str, ruling: Ruling, books: Sequence[BookInfo]) -> Document:
    """For a ruling that is on no rule."""
    return Document(f" {title}", ruling.text, _language("", books))


def _language(code: str, books: Sequence[BookInfo]) -> str:
    """A rule with no book's text behind it is taken to be in the first such book's language."""
    printed = {book.code: book.language for book in books if book.edition}
    languages = [*printed.values(), *(book.language for book in books), DEFAULT_LANGUAGE]
    return printed.get(code, languages[0])


def _passages(rule: RuleInForce) -> Iterator[str | None]:
    yield rule.resolution.text
    for change in rule.changes:
        is_note = change.instruction.action is Action.NOTE
        if change.holds and (is_note or change.outcome.state is State.CITED):
            yield change.instruction.text
    for entry in rule.entries:
        for each in entry.questions:
            yield f"{each.question}\n\n{each.answer}"
        for example in (*entry.examples, *(entry.section.examples if entry.section else ())):
            yield from (example.title, example.after)
        if entry.title != rule.node.title:
            yield entry.title
