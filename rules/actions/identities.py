"""Giving each rule of a new edition its identity: an earlier rule's, or a new one with a slug."""

from collections.abc import Sequence

from django.db.models import Q

from rules.actions.shelf import BY_NAME, EditionText
from rules.importing.drafts import DraftRule
from rules.models import Change, Edition, PrintedRule, Rule
from rules.models.values import CITATION
from rules.text.catalogue import Candidate
from rules.text.finder import RuleFinder
from rules.text.matching import match_editions
from rules.text.slugs import SlugPool, rule_slug_choices


def outline_of(rules: Sequence[DraftRule]) -> list[Candidate]:
    """A draft's rules with their parents, keyed by their place in the book."""
    outline: list[Candidate] = []
    above: list[int] = []
    for key, rule in enumerate(rules):
        del above[rule.depth :]
        parent = above[-1] if above else None
        outline.append(Candidate(key, rule.title, rule.number, rule.pages, parent, rule.text))
        above.append(key)
    return outline


def identify_rules(edition: Edition, outline: list[Candidate]) -> list[tuple[int, str]]:
    """The id and slug of each rule of an edition that has no text yet, in order."""
    book = edition.book
    slugs = dict(Rule.objects.filter(game=book.game).values_list("pk", "slug"))
    choices = rule_slug_choices(outline, book.code)
    ids: dict[int, int] = {}
    for earlier in _forerunners(edition):
        _extend(ids, match_editions(list(EditionText(earlier).rules.values()), outline))
    _extend(ids, _cited_rules(edition, outline, choices))
    if not edition.private_to:
        bookless = Rule.objects.filter(game=book.game, book=None, added_by=None)
        adopted = set(bookless.values_list("pk", flat=True)).intersection(ids.values())
        bookless.filter(pk__in=adopted).update(book=book)
    pool = SlugPool(slugs.values())
    new = {
        key: Rule(game_id=book.game_id, book_id=book.pk, slug=pool.claim(wanted, _suffix(edition)))
        for key, wanted in choices.items()
        if key not in ids
    }
    Rule.objects.bulk_create(new.values(), batch_size=2000)
    for key, rule in new.items():
        ids[key], slugs[rule.pk] = rule.pk, rule.slug
    return [(ids[rule.key], slugs[ids[rule.key]]) for rule in outline]


def identify_new_rule(edition: Edition, outline: list[Candidate], key: int) -> int:
    """The id of the one rule of an outline that its edition doesn't print yet."""
    book, choices = edition.book, rule_slug_choices(outline, edition.book.code)
    if cited := _cited_rules(edition, outline, choices).get(key):
        return cited
    slugs = SlugPool(book.game.rules.values_list("slug", flat=True))
    return book.game.rules.create(book=book, slug=slugs.claim(choices[key], _suffix(edition))).pk


def _suffix(edition: Edition) -> str:
    return f"--{edition.private_to.slug}" if edition.private_to else ""


def _extend(ids: dict[int, int], matches: dict[int, int]) -> None:
    taken = set(ids.values())
    ids.update({key: pk for key, pk in matches.items() if key not in ids and pk not in taken})


def _forerunners(edition: Edition) -> list[Edition]:
    """The group's own last edition comes first, so that its members' links last."""
    own = None
    if edition.private_to:
        others = edition.book.editions.filter(private_to=edition.private_to).exclude(pk=edition.pk)
        own = others.order_by("pk").last()
    return [earlier for earlier in (own, edition.book.default_edition) if earlier]


def _cited_rules(
    edition: Edition, outline: list[Candidate], choices: dict[int, tuple[str, ...]]
) -> dict[int, int]:
    """Rules known only by citation that already have the slug of the rule which they name."""
    printed = PrintedRule.objects.filter(edition__book__game=edition.book.game).filter(
        Q(edition__private_to=None) | Q(edition__private_to=edition.private_to)
    )
    citations = (
        Change.objects.filter(rule__game=edition.book.game)
        .filter(Q(rule__book=edition.book) | Q(rule__book=None))
        .exclude(rule__cited_as="")
        .exclude(rule__in=printed.values("rule"))
        .values_list("rule_id", "rule__slug", "citation")
    )
    finder = RuleFinder(outline) if citations else None
    found = {}
    for rule_id, slug, citation in citations:
        key = finder.find(CITATION.load(citation), BY_NAME) if finder else None
        if isinstance(key, int) and choices[key][0] == slug.removesuffix(_suffix(edition)):
            found[key] = rule_id
    return found
