"""Correcting how a draft book was cut into rules. Only dropping a rule loses any words."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from rules.errors import InputError
from rules.importing.books.headings import MAX_TITLE_LENGTH, read_headings
from rules.importing.code import ProsePattern
from rules.importing.drafts import DraftBook, DraftRule
from rules.importing.inline import LINK_TEXT
from rules.text.structure.blocks import BlockKind, join_blocks, kind_of, split_blocks

LAST_PAGE = 99_999

Rules = tuple[DraftRule, ...]

_LINK = ProsePattern(rf"(?<![\\!])\[(?P<text>{LINK_TEXT})\]\(#rule-(?P<to>\d+)\)")
_MARKUP = re.compile(r"[\\`*_\[\]|]")


class Move(StrEnum):
    MERGE = "merge"
    SPLIT = "split"
    IN = "in"
    OUT = "out"
    RENAME = "rename"
    DROP = "drop"
    DROP_BRANCH = "drop-branch"
    PAGE = "page"


@dataclass(frozen=True, slots=True)
class Edit:
    """One move on the rule with this index. A split's `block` opens the new rule."""

    move: Move
    rule: int
    title: str = ""
    number: str = ""
    block: int = 0
    page: int = 0


def reshape(draft: DraftBook, edits: Iterable[Edit]) -> DraftBook:
    """Pages that fall before page 1 are kept, so that a later correction can bring them back."""
    rules = draft.rules
    for edit in edits:
        if not 0 <= edit.rule < len(rules):
            raise InputError("That rule isn't in the outline any more. Choose it again.")
        rules = _MOVES[edit.move](rules, edit)
    return replace(draft, rules=rules)


def shift_pages(draft: DraftBook, offset: int = 0) -> DraftBook:
    """Add to every page number. Those that then come before page 1, such as a cover's, go."""
    rules = (
        rule
        if rule.pages == (pages := _printed(page + offset for page in rule.pages))
        else replace(rule, pages=pages)
        for rule in draft.rules
    )
    return replace(draft, rules=tuple(rules))


def branch_end(rules: Rules, index: int) -> int:
    """The index after the last of a rule's sub-rules."""
    later = range(index + 1, len(rules))
    return next((at for at in later if rules[at].depth <= rules[index].depth), len(rules))


def can_move_in(rules: Rules, index: int) -> bool:
    return index > 0 and rules[index - 1].depth >= rules[index].depth


def _merge(rules: Rules, edit: Edit) -> Rules:
    at = edit.rule
    if not at:
        raise InputError("The first rule has no rule before it. Merge the second into it instead.")
    before, rule = rules[at - 1], rules[at]
    merged = replace(
        before,
        text=join_blocks(before.text, _with_heading(rule)),
        pages=tuple(sorted({*before.pages, *rule.pages})),
    )
    if not can_move_in(rules, at):
        rules = _levelled(rules, at + 1, branch_end(rules, at), -1)
    return _relinked((*rules[: at - 1], merged, *rules[at + 1 :]), lambda to: to - (to >= at))


def _with_heading(rule: DraftRule) -> str:
    """An untitled rule's number goes back to the start of its first paragraph."""
    heading = _MARKUP.sub(r"\\\g<0>", f"{rule.number} {rule.title}".strip())
    blocks = split_blocks(rule.text)
    if not rule.title and blocks and blocks[0].kind is BlockKind.PARAGRAPH:
        return f"**{heading}** {rule.text}"
    return join_blocks(f"**{heading}**", rule.text)


def _split(rules: Rules, edit: Edit) -> Rules:
    at, rule = edit.rule, rules[edit.rule]
    blocks = [block.text for block in split_blocks(rule.text)]
    if not 0 <= edit.block < len(blocks):
        raise InputError("Choose the paragraph that starts the new rule.")
    kept, moved = blocks[: edit.block], blocks[edit.block :]
    title, number = edit.title, edit.number
    if not title and not number:
        title, number = _as_heading(moved.pop(0))
    first = replace(rule, text=join_blocks(*kept))
    second = replace(rule, title=title, number=number, text=join_blocks(*moved))
    return _relinked((*rules[:at], first, second, *rules[at + 1 :]), lambda to: to + (to > at))


def _as_heading(block: str) -> tuple[str, str]:
    """The title and number in a heading that was taken for a paragraph."""
    is_plain = kind_of(block) is BlockKind.PARAGRAPH and "](" not in block
    if is_plain and len(block) <= MAX_TITLE_LENGTH:
        [heading] = read_headings([block])
        if (heading.title or heading.number) and not heading.extras and not heading.pages:
            return heading.title, heading.number
    raise InputError("That paragraph can't be a heading. Give the new rule a title or a number.")


def _move_in(rules: Rules, edit: Edit) -> Rules:
    if not can_move_in(rules, edit.rule):
        raise InputError("There is no rule just above this one for it to go inside.")
    return _levelled(rules, edit.rule, branch_end(rules, edit.rule), 1)


def _move_out(rules: Rules, edit: Edit) -> Rules:
    if not rules[edit.rule].depth:
        raise InputError("This rule is already at the top level.")
    return _levelled(rules, edit.rule, branch_end(rules, edit.rule), -1)


def _rename(rules: Rules, edit: Edit) -> Rules:
    if not edit.title and not edit.number:
        raise InputError("Give the rule a title or a number.")
    at = edit.rule
    return (*rules[:at], replace(rules[at], title=edit.title, number=edit.number), *rules[at + 1 :])


def _drop(rules: Rules, edit: Edit) -> Rules:
    lifted = _levelled(rules, edit.rule + 1, branch_end(rules, edit.rule), -1)
    return _without(lifted, edit.rule, edit.rule + 1)


def _drop_branch(rules: Rules, edit: Edit) -> Rules:
    return _without(rules, edit.rule, branch_end(rules, edit.rule))


def _without(rules: Rules, start: int, end: int) -> Rules:
    if end - start == len(rules):
        raise InputError("That would leave no rules. Discard the upload instead.")
    return _relinked(
        rules[:start] + rules[end:],
        lambda to: to if to < start else None if to < end else to - (end - start),
    )


def _repage(rules: Rules, edit: Edit) -> Rules:
    """Every page moves by as much as this rule's. A rule with no page just gains one."""
    at = edit.rule
    if pages := _printed(rules[at].pages):
        offset = edit.page - pages[0]
        return tuple(replace(r, pages=tuple(page + offset for page in r.pages)) for r in rules)
    return (*rules[:at], replace(rules[at], pages=(edit.page,)), *rules[at + 1 :])


def _printed(pages: Iterable[int]) -> tuple[int, ...]:
    return tuple(page for page in pages if 1 <= page <= LAST_PAGE)


def _levelled(rules: Rules, start: int, end: int, step: int) -> Rules:
    moved = (replace(rule, depth=rule.depth + step) for rule in rules[start:end])
    return (*rules[:start], *moved, *rules[end:])


def _relinked(rules: Rules, new_index: Callable[[int], int | None]) -> Rules:
    """Links follow their rules. One to a rule that has gone becomes its words."""

    def relink(link: re.Match[str]) -> str:
        index = new_index(int(link["to"]))
        return link["text"] if index is None else f"[{link['text']}](#rule-{index})"

    return tuple(
        replace(rule, text=_LINK.sub(relink, rule.text)) if "](#rule-" in rule.text else rule
        for rule in rules
    )


_MOVES: dict[Move, Callable[[Rules, Edit], Rules]] = {
    Move.MERGE: _merge,
    Move.SPLIT: _split,
    Move.IN: _move_in,
    Move.OUT: _move_out,
    Move.RENAME: _rename,
    Move.DROP: _drop,
    Move.DROP_BRANCH: _drop_branch,
    Move.PAGE: _repage,
}
