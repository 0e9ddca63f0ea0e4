"""Giving each rule of a new edition its identity: an earlier rule's, or a new one with a slug."""

from collections.abc import Mapping, Sequence

from django.db.models import Q

from rules.actions.binding.shelf import BY_NAME
from rules.models import Change, Edition, PrintedRule, Rule
from rules.models.values import CITATION
from rules.text.citing.catalogue import Candidate
from rules.text.citing.finder import RuleFinder
from rules.text.citing.slugs import SlugPool, rule_slug_choices


def identify_rules(
    edition: Edition, outline: list[Candidate], inherited: Mapping[int, int]
) -> list[tuple[int, str]]:
    """The id and slug of each rule of an edition that has no text yet, in order."""
    book = edition.book
    slugs = dict(Rule.objects.filter(game=book.game).values_list("pk", "slug"))
    choices = rule_slug_choices(outline, book.code)
    ids = dict(inherited)
    _extend(ids, _cited_rules(edition, outline, choices))
    if not edition.private_to:
        bookless = Rule.objects.filter(game=book.game, book=None, added_by=None)
        adopted = set(bookless.values_list("pk", flat=True)).intersection(ids.values())
        bookless.filter(pk__in=adopted).update(book=book)
    pool = SlugPool(slugs.values())
    new = {
        key: Rule(
            game_id=book.game_id, book_id=book.pk, slug=pool.claim(wanted, suffix_of(edition))
        )
        for key, wanted in choices.items()
        if key not in ids
    }
    Rule.objects.bulk_create(new.values(), batch_size=2000)
    for key, rule in new.items():
        ids[key], slugs[rule.pk] = rule.pk, rule.slug
    return [(ids[rule.key], slugs[ids[rule.key]]) for rule in outline]


def identify_new_rule(edition: Edition, outline: list[Candidate], key: int) -> int:
    """The id of the one rule of an outline that its edition doesn't print yet."""
    choices = rule_slug_choices(outline, edition.book.code)
    if cited := _cited_rules(edition, outline, choices).get(key):
        return cited
    return claim_identity(edition, choices[key]).pk


def claim_identity(edition: Edition, choices: Sequence[str]) -> Rule:
    """A new rule of an edition, with the first of these slugs that nothing has had."""
    book = edition.book
    slugs = SlugPool(book.game.rules.values_list("slug", flat=True))
    return book.game.rules.create(book=book, slug=slugs.claim(choices, suffix_of(edition)))


def suffix_of(edition: Edition) -> str:
    return f"--{edition.private_to.slug}" if edition.private_to else ""


def _extend(ids: dict[int, int], matches: dict[int, int]) -> None:
    taken = set(ids.values())
    ids.update({key: pk for key, pk in matches.items() if key not in ids and pk not in taken})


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
        .order_by("pk")
        .values_list("rule_id", "rule__slug", "citation")
    )
    finder = RuleFinder(outline) if citations else None
    found = {}
    for rule_id, slug, citation in citations:
        key = finder.find(CITATION.load(citation), BY_NAME) if finder else None
        if isinstance(key, int) and choices[key][0] == slug.removesuffix(suffix_of(edition)):
            found[key] = rule_id
    return found
