"""Second editions made by seeded edits, so that the whole answer is known."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from string import ascii_lowercase

from benchmarks.matching.cases import Case
from rules.text.citing.catalogue import Candidate
from rules.text.structure.plain import plain_text

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
_REFERENCE = re.compile(r"⟨(\d+)⟩")
# The share of rules that each edit befalls.
_REWORDED = 0.25
_RARE = 0.012
# The share of a reworded rule's words that are changed: light, middling or heavy.
_STRENGTHS = (0.05, 0.2, 0.45)


@dataclass(eq=False)
class _Node:
    """`sources` are the old keys that it continues. In `text`, ⟨key⟩ refers to an old rule."""

    title: str
    text: str
    sources: tuple[int, ...] = ()
    children: list["_Node"] = field(default_factory=list)
    edit: str = ""


def paragraphs(rules: Sequence[Candidate], count: int, start: int = 0) -> list[Candidate]:
    """A book cut into headings and short untitled paragraphs, a tenth of which cite another."""
    cut: list[Candidate] = []
    keys: dict[int | None, int] = {}
    random = Random(0)
    for rule in rules[start:]:
        if len(cut) >= count:
            break
        keys[rule.key] = key = len(cut)
        cut.append(Candidate(key, rule.title, "", (), keys.get(rule.parent), ""))
        for block in rule.text.split("\n\n"):
            if len((text := plain_text(block)).split()) >= 6 and not block.startswith("|"):
                cites = f" See rule ⟨{random.randrange(key + 1)}⟩." if random.random() < 0.1 else ""
                cut.append(Candidate(len(cut), "", "", (), key, text + cites))
    return cut


def enlarged(rules: Sequence[Candidate], times: int) -> list[Candidate]:
    """Copies of a book, each with a word of its own in every text: every rule has near twins."""
    return [
        replace(
            rule,
            key=rule.key + copy * len(rules),
            parent=None if rule.parent is None else rule.parent + copy * len(rules),
            text=rule.text and f"{rule.text} Mk{copy}",
        )
        for copy in range(times)
        for rule in rules
    ]


def estranged(rules: Sequence[Candidate], times: int) -> list[Candidate]:
    """Copies of a book, each with its alphabet turned further: more rules, but no more twins."""
    turns = [
        str.maketrans(ascii_lowercase, ascii_lowercase[copy:] + ascii_lowercase[:copy])
        for copy in range(times)
    ]
    return [
        replace(
            rule,
            title=rule.title.lower().translate(turns[rule.key // len(rules)]),
            text=rule.text.lower().translate(turns[rule.key // len(rules)]),
        )
        for rule in enlarged(rules, times)
    ]


def seeded_case(rules: Sequence[Candidate], seed: int) -> Case:
    """Both editions are numbered by place, so every edit renumbers a run and reuses numbers."""
    book = _Node("", "")
    nodes: dict[int | None, _Node] = {None: book}
    for rule in rules:
        nodes[rule.key] = _Node(rule.title, rule.text, (rule.key,))
        nodes[rule.parent].children.append(nodes[rule.key])
    old, _ = _printed(book)
    _Editor(list(nodes.values()), Random(seed)).edit()
    new, edited = _printed(book)
    links = [((was, now), node.edit) for now, node in enumerate(edited) for was in node.sources]
    return Case(
        old,
        new,
        pairs={link for link, edit in links if edit != "part"},
        reworded={link for link, edit in links if edit == "reworded"},
        parts={link for link, edit in links if edit == "part"},
    )


def _printed(book: _Node) -> tuple[list[Candidate], list[_Node]]:
    def walk(parent: _Node, prefix: str) -> Iterator[tuple[_Node, _Node, str]]:
        for place, node in enumerate(parent.children, 1 if prefix else 100):
            yield node, parent, f"{prefix}{place}"
            yield from walk(node, f"{prefix}{place}.")

    rows = list(walk(book, ""))
    keys = {node: key for key, (node, _, _) in enumerate(rows)}
    numbers = {str(source): number for node, _, number in rows for source in node.sources}

    def cite(match: re.Match[str]) -> str:
        return numbers.get(match[1], "999.9")

    rules = [
        Candidate(key, node.title, number, (), keys.get(parent), _REFERENCE.sub(cite, node.text))
        for key, (node, parent, number) in enumerate(rows)
    ]
    return rules, list(keys)


class _Editor:
    def __init__(self, nodes: list[_Node], random: Random) -> None:
        self._random = random
        self._families = [node for node in nodes if node.children]
        self._texts = [node.text for node in nodes if node.text]
        self._words = [word for text in self._texts for word in text.split() if word.isalpha()]

    def edit(self) -> None:
        edits = (self._move, self._remove, self._add, self._replace)
        rare = (*edits, self._twin, self._split, self._merge)
        for parent, node in [(p, node) for p in self._families for node in p.children]:
            if node.edit or not node.text:
                continue
            draw = self._random.random()
            if draw < _REWORDED:
                self._reword(node)
            elif (which := int((draw - _REWORDED) / _RARE)) < len(rare) and not node.children:
                rare[which](parent.children, node)

    def _reword(self, node: _Node) -> None:
        text = self._garbled(node.text, self._random.choice(_STRENGTHS))
        sentences = _SENTENCE_END.split(text)
        if self._random.random() < 0.2:
            sentences.append(self._sentence())
        if len(sentences) > 2 and self._random.random() < 0.2:
            del sentences[self._random.randrange(len(sentences))]
        if node.title and self._random.random() < 0.05:
            node.title = self._title()
        node.text, node.edit = " ".join(sentences), "reworded"

    def _move(self, siblings: list[_Node], node: _Node) -> None:
        siblings.remove(node)
        self._put_anywhere(node)
        node.edit = "moved"
        if self._random.random() < 0.5:
            self._reword(node)

    def _remove(self, siblings: list[_Node], node: _Node) -> None:
        siblings.remove(node)

    def _add(self, siblings: list[_Node], node: _Node) -> None:
        text = " ".join(self._sentence() for _ in range(self._random.randint(1, 3)))
        added = _Node(node.title and self._title(), self._garbled(text, 0.3), edit="added")
        siblings.insert(siblings.index(node), added)

    def _replace(self, siblings: list[_Node], node: _Node) -> None:
        """Another rule takes this one's place and number."""
        self._add(siblings, node)
        siblings.remove(node)

    def _twin(self, siblings: list[_Node], node: _Node) -> None:
        twin = _Node(node.title and self._title(), self._garbled(node.text, 0.05), edit="added")
        if self._random.random() < 0.5:
            siblings.insert(siblings.index(node) + self._random.randint(0, 1), twin)
            return
        self._put_anywhere(twin)
        if self._random.random() < 0.5:
            self._reword(node)

    def _split(self, siblings: list[_Node], node: _Node) -> None:
        sentences = _SENTENCE_END.split(node.text)
        if len(sentences) > 1:
            at = self._random.randrange(1, len(sentences))
            node.text, node.edit = self._garbled(" ".join(sentences[:at]), 0.05), "part"
            rest = self._garbled(" ".join(sentences[at:]), 0.05)
            part = _Node(node.title and self._title(), rest, node.sources, edit="part")
            siblings.insert(siblings.index(node) + 1, part)

    def _merge(self, siblings: list[_Node], node: _Node) -> None:
        for other in siblings[siblings.index(node) + 1 :][:1]:
            if other.text and not other.children and not other.edit:
                node.text = self._garbled(f"{node.text} {other.text}", 0.05)
                node.sources += other.sources
                node.edit = other.edit = "part"
                siblings.remove(other)

    def _put_anywhere(self, node: _Node) -> None:
        home = self._random.choice(self._families).children
        home.insert(self._random.randint(0, len(home)), node)

    def _garbled(self, text: str, share: float) -> str:
        """With this share of its words, and at least one, replaced, dropped or added to."""
        words = text.split(" ")
        for at in self._random.sample(range(len(words)), max(round(len(words) * share), 1)):
            other = self._random.choice(self._words)
            words[at] = self._random.choice([other, other, "", f"{words[at]} {other}"])
        return " ".join(filter(None, words))

    def _sentence(self) -> str:
        return self._random.choice(_SENTENCE_END.split(self._random.choice(self._texts)))

    def _title(self) -> str:
        return " ".join(self._random.sample(self._words, 2)).title()
