"""Which rule of an edition a citation means. When several fit, it says so and picks none."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rules.text.binding.binder import bind
from rules.text.changes import Action, Address, Citation, Instruction, Step, Unit
from rules.text.citing.catalogue import Candidate, Catalogue
from rules.text.citing.names import exact_key, fold_words, split_qualifier, title_key
from rules.text.placement import Miss
from rules.text.structure.plain import plain_text

__all__ = ["Candidate", "NotFound", "RuleFinder"]

_RULES_NAMED = 5
_ELLIPSIS = re.compile(r"…|\.\.\.")
_UNSPACED = re.compile("[\u3000-\u9fff]")
_NUMBERED_TITLE = re.compile(r"(\S*\d\S*)(?:\s+(.+))?")
_VALUE = re.compile(r"[\W\dxnd]*")
_LANDMARKS = (Unit.SUBENTRY, Unit.TABLE, Unit.ROW, Unit.CELL)

Rules = list[Candidate]


@dataclass(frozen=True, slots=True)
class NotFound:
    """`nearest` is the one rule that is probably meant, for a caller who can raise a doubt."""

    reason: str
    ambiguous: bool = False
    is_subentry: bool = False
    nearest: int | None = None


class RuleFinder:
    def __init__(self, candidates: Sequence[Candidate]) -> None:
        self._book = Catalogue(candidates)

    def find(self, citation: Citation, instruction: Instruction) -> int | NotFound:
        if not (citation.title or citation.number):
            return self._find_by_page(citation, instruction)
        rules = self._named(citation)
        if not citation.number and any(s.unit is Unit.TABLE for s in instruction.address[:1]):
            rules = self._captioned(citation.title, rules) or rules
        if isinstance(rules, NotFound):
            is_unknown = citation.title and not (rules.ambiguous or rules.is_subentry)
            return (self._guess(citation, instruction) if is_unknown else None) or rules
        rules = self._break_ties(rules, citation, instruction)
        if len(rules) > 1:
            return self._ambiguous(f"fit “{citation.title or citation.number}”", rules)
        return self._holder(rules[0], instruction).key

    def _guess(self, citation: Citation, instruction: Instruction) -> NotFound | None:
        """Look at similar titles, and then for the quoted words on the page or under the path."""
        book, quotes = self._book, _quotes(instruction)
        rules = [r for r in book.similar(citation.title) if self._says_below(r, quotes)]
        if not rules and quotes:
            near = [rule for page in citation.pages for rule in book.on_page(page)]
            near += book.titled(citation.path[-1]) if citation.path else []
            rules = self._holders(list({rule.key: rule for rule in near}.values()), instruction)
        rules = [rule for rule in rules if _qualifiers_agree(rule.title, citation.title)]
        rules = [rule for rule in rules if self._is_on(rule, set(citation.pages))] or rules
        if len({book.name(rule) for rule in rules}) == 1:
            rules = self._break_ties(rules, citation, instruction)
        if not rules:
            return None
        return NotFound(
            f"This edition has no rule called “{citation.title}”. "
            f"If you mean {'' if len(rules) == 1 else 'one of '}{self._list(rules)}, cite that.",
            nearest=self._holder(rules[0], instruction).key if len(rules) == 1 else None,
        )

    def _captioned(self, title: str, named: Rules | NotFound) -> Rules:
        """The rules with a table of this caption, unless a rule of this title has a table."""
        captioned = self._book.with_table(title)
        if isinstance(named, NotFound):
            return captioned
        if any(_has_place(rule, (Step(Unit.TABLE),)) for rule in named):
            return []
        keys = {rule.key for rule in named}
        return [r for r in captioned if any(a.key in keys for a in self._book.ancestors(r))]

    def _named(self, citation: Citation) -> Rules | NotFound:
        numbered = self._book.numbered(citation.number) if citation.number else []
        titled = self._titled(citation) if citation.title else []
        if numbered:
            return self._agreeing(numbered, titled, citation)
        if not citation.title:
            return NotFound(f"This edition has no rule {citation.number}. Check the number.")
        if holders := self._subentry_holders(citation, titled):
            return NotFound(
                f"“{citation.title}” isn't a rule here, but a sub-entry of {self._list(holders)}. "
                "Cite that rule, and name the sub-entry in the instruction.",
                is_subentry=True,
            )
        return titled or NotFound(
            f"This edition has no rule called “{citation.title}”. "
            "Check the title, or cite the rule by its number or page."
        )

    def _titled(self, citation: Citation) -> Rules:
        title = citation.title
        # A title with a comma or a dash in it is read as a path.
        if citation.path and (whole := self._book.titled(f"{citation.path[-1]} {title}")):
            return self._book.titled_under(title, citation.path[-1]) or whole
        rules = [rule for rule in self._shortlist(citation) if _qualifiers_agree(rule.title, title)]
        if not rules and (match := _NUMBERED_TITLE.fullmatch(title)):
            rules = self._book.numbered(match[1])
            rules = [r for r in rules if not match[2] or r in self._book.titled(match[2])]
        return rules or self._book.subtitled(title) or self._tagged(title)

    def _tagged(self, title: str) -> Rules:
        """People write “Soaked condition” for the heading “Soaked [Condition]”."""
        name, _, tag = title.rpartition(" ")
        rules = self._book.titled(name) if name else []
        return [r for r in rules if exact_key(split_qualifier(r.title)[1]) == exact_key(tag)]

    def _shortlist(self, citation: Citation) -> Rules:
        """Thousands of rules may share a title, so the path and pages are looked up, not tried."""
        book, title = self._book, citation.title
        if under := list(filter(None, (book.titled_under(title, n) for n in citation.path))):
            return min(under, key=len)
        titled, key = book.titled(title), title_key(title)
        here = {r.key: r for p in citation.pages for r in book.on_page(p) if book.name(r) == key}
        twins = {twin.key: twin for rule in here.values() for twin in book.twins(rule)}
        agreeing = [r for r in (here | twins).values() if _qualifiers_agree(r.title, title)]
        return agreeing or titled

    def _agreeing(self, numbered: Rules, titled: Rules, citation: Citation) -> Rules | NotFound:
        """A number that now belongs to another rule must not carry a change to it."""
        keys = {rule.key for rule in titled}
        both = [r for r in numbered if r.key in keys] or [
            r for r in numbered if any(above.key in keys for above in self._book.ancestors(r))
        ]
        if both or not titled or not all(rule.title for rule in numbered):
            return both or numbered
        return NotFound(
            f"The number points to {self._list(numbered)}, but the title to {self._list(titled)}. "
            f"Correct “{citation.number}” or “{citation.title}”.",
            ambiguous=True,
        )

    def _subentry_holders(self, citation: Citation, titled: Rules) -> Rules:
        """A sub-entry on the cited path outweighs a rule of the same name somewhere else."""
        path = set(map(title_key, citation.path))
        if titled and (not path or any(path & self._book.names_above(r) for r in titled)):
            return []
        holders = self._book.with_subentry(citation.title)
        on_path = [r for r in holders if path & {self._book.name(r), *self._book.names_above(r)}]
        return on_path if titled else on_path or holders

    def _break_ties(self, rules: Rules, citation: Citation, instruction: Instruction) -> Rules:
        """Each test keeps the rules that do best, so one that all fail changes nothing."""
        book, pages = self._book, set(citation.pages)
        path = [title_key(name) for name in citation.path if book.titled(name)]
        quotes, exact = _quotes(instruction), exact_key(citation.title)
        tests: list[Callable[[Candidate], int]] = [
            lambda rule: len(book.names_above(rule).intersection(path)),
            lambda rule: bool(pages) and self._is_on(rule, pages),
            lambda rule: self._says(rule, quotes),
            lambda rule: bool(quotes) and self._says_below(rule, quotes),
            lambda rule: _says_exactly(rule, instruction),
            lambda rule: exact_key(rule.title) == exact,
            lambda rule: bool(path) and self._parent_name(rule) == path[-1],
            lambda rule: _has_place(rule, _existing_part(instruction.address)),
        ]
        rules = _without_empty_twins(rules)
        for test in tests:
            if len(rules) > 1:
                scores = list(map(test, rules))
                best = max(scores)
                rules = [rule for rule, score in zip(rules, scores, strict=True) if score == best]
        inner = {rule.key for rule in _inner_twins(rules)}
        return [rule for rule in rules if rule.key not in inner]

    def _parent_name(self, rule: Candidate) -> str:
        names = map(self._book.name, self._book.ancestors(rule))
        return next((name for name in names if name != self._book.name(rule)), "")

    def _is_on(self, rule: Candidate, pages: set[int]) -> bool:
        return any(pages.intersection(r.pages) for r in (rule, *self._book.twins(rule)))

    def _says(self, rule: Candidate, quotes: list[str]) -> bool:
        return all(quote in self._book.words(rule) for quote in quotes)

    def _says_below(self, rule: Candidate, quotes: list[str]) -> bool:
        return any(self._says(r, quotes) for r in (rule, *self._book.descendants(rule)))

    def _holders(self, rules: Rules, instruction: Instruction) -> Rules:
        """The rules that have the words, sub-entry or table that the instruction points at."""
        quotes, landmark = _quotes(instruction), _landmark(instruction.address)
        holders = [r for r in rules if self._says(r, quotes) and _has_place(r, landmark)]
        return [rule for rule in holders if _says_exactly(rule, instruction)] or holders

    def _holder(self, rule: Candidate, instruction: Instruction) -> Candidate:
        """People cite the heading that they see, though the words may be under a smaller one."""
        if self._holders([rule], instruction) and _says_exactly(rule, instruction):
            return rule
        holders = self._holders([rule, *self._book.descendants(rule)], instruction)
        return holders[0] if len(holders) == 1 else rule

    def _find_by_page(self, citation: Citation, instruction: Instruction) -> int | NotFound:
        if not citation.pages:
            return NotFound("No rule is named. Give its title, number or page.")
        found = {rule.key: rule for page in citation.pages for rule in self._book.on_page(page)}
        where = f"page {' or '.join(map(str, citation.pages))}"
        if not found:
            return NotFound(
                f"No rule of this edition is known to be on {where}. Give its title or number."
            )
        rules = [rule for rule in found.values() if rule.text] or list(found.values())
        rules = self._holders(rules, instruction) or rules
        return rules[0].key if len(rules) == 1 else self._ambiguous(f"are on {where}", rules)

    def _ambiguous(self, how: str, rules: Rules) -> NotFound:
        return NotFound(
            f"{len(rules)} rules {how}: {self._list(rules)}. Say which, by its title with the "
            "heading above it, its number or its page, or by quoting the words to change.",
            ambiguous=True,
        )

    def _list(self, rules: Rules) -> str:
        named = ", ".join(map(self._describe, rules[:_RULES_NAMED]))
        more = len(rules) - _RULES_NAMED
        return f"{named} and {more} more" if more > 0 else named

    def _describe(self, rule: Candidate) -> str:
        parent = next(self._book.ancestors(rule), None)
        labels = (f"{r.number} {r.title}".strip() for r in (parent, rule) if r)
        return f"“{' > '.join(labels)}”" + (f" (p. {rule.pages[0]})" if rule.pages else "")


def _inner_twins(rules: Rules) -> Rules:
    """The headings that sit directly inside another of the same title, and so count as that."""
    titles = {rule.key: exact_key(rule.title) for rule in rules}
    return [
        r
        for r in rules
        if r.title and r.parent is not None and titles.get(r.parent) == titles[r.key]
    ]


def _without_empty_twins(rules: Rules) -> Rules:
    inner = _inner_twins(rules)
    spare = {rule.key for rule in inner} | {rule.parent for rule in inner if rule.text}
    return [rule for rule in rules if rule.text or rule.key not in spare]


def _qualifiers_agree(title: str, cited: str) -> bool:
    """“Ram (2)” may mean “Ram (X)”, but “Ward (Cold)” never means “Ward (Fire)”."""
    if title == cited:
        return True
    first, second = (exact_key(split_qualifier(text)[1]) for text in (title, cited))
    return first == second or any(_VALUE.fullmatch(value) for value in (first, second))


def _quotes(instruction: Instruction) -> list[str]:
    """The quoted words, folded and spaced so that they match only whole words."""
    fragments = _ELLIPSIS.split(plain_text(instruction.old or ""))
    quotes = filter(None, (" ".join(fold_words(fragment)) for fragment in fragments))
    return [quote if _UNSPACED.search(quote) else f" {quote} " for quote in quotes]


def _says_exactly(rule: Candidate, instruction: Instruction) -> bool:
    """Folded words can't tell “+1” from “-1”, but binding can."""
    probe = Instruction(Action.DELETE, (Step(Unit.WORDS, every=True),), old=instruction.old)
    return not instruction.old or not isinstance(bind(probe, rule.text), Miss)


def _existing_part(address: Address) -> Address:
    """An address without the steps that only say what kind of thing is added or quoted."""
    return tuple(
        step
        for step in address
        if step.unit is not Unit.WORDS and (step.index or step.name or step.unit is Unit.TABLE)
    )


def _landmark(address: Address) -> Address:
    existing = _existing_part(address)
    return existing if existing and existing[0].unit in _LANDMARKS else ()


def _has_place(rule: Candidate, address: Address) -> bool:
    probe = Instruction(Action.DELETE, address)
    return not address or not isinstance(bind(probe, rule.text), Miss)
