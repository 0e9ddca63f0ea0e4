"""Rule text that stands over a list of rules, made an entry of its own that they require."""

import re
from collections.abc import Iterator
from itertools import pairwise

from rules.importing.sheets.lines.chunks import Chunk
from rules.importing.sheets.lines.markers import Heading, Role
from rules.importing.sheets.lines.signs import is_commentary, states_rule
from rules.importing.sheets.splitting.parts import Item, Part
from rules.importing.sheets.splitting.splitter import BARE_RANK

_SUBTITLE = re.compile(" [-–—] ")


def with_governing_text(parts: list[Part]) -> Iterator[Part]:
    starts = [index for index, part in enumerate(parts) if part.heading]
    mods_rank: int | None = None
    for start, end in pairwise([0, *starts, len(parts)]):
        run = parts[start:end]
        yield from run[:1]
        heading = run[0].heading if run else None
        if heading and not run[0].marked:
            if mods_rank is not None and heading.rank <= mods_rank:
                mods_rank = None
            below = parts[end].heading if end < len(parts) else None
            has_parts = bool(below and below.rank > heading.rank)
            yield from _stated_under(heading, run, mods_rank is not None, has_parts)
            if mods_rank is None and (heading.holds_mods or heading.role is Role.MOD):
                mods_rank = heading.rank
        yield from run[1:]


def _stated_under(
    heading: Heading, run: list[Part], in_mod: bool, has_parts: bool
) -> Iterator[Part]:
    items = [part.item for part in run if part.item]
    is_mod = heading.role is Role.MOD
    only_new = bool(items) and all(map(_is_new_rule, items))
    if heading.role not in (Role.SECTION, Role.MOD) or heading.kind or heading.holds_mods:
        return
    if not (is_mod or only_new or (in_mod and (items or has_parts))):
        return
    alone = is_mod and not (items or has_parts)
    body = run[0].body
    if alone:
        stated = [chunk for chunk in body if not is_commentary(chunk)]
    else:
        stated = _rules_in(body, surely=bool(items) and not only_new)
    if not stated:
        return
    taken = set(stated)
    run[0].body = [chunk for chunk in body if chunk not in taken]
    title = heading.title if alone else _SUBTITLE.split(heading.title)[0] or heading.title
    yield Part(Heading(title, BARE_RANK + 1, Role.ENTRY, governs=not alone), body=stated)


def _is_new_rule(item: Item) -> bool:
    return not (item.clause or item.exact or item.target.located or item.target.book)


def _rules_in(body: list[Chunk], *, surely: bool) -> list[Chunk]:
    """The paragraphs that state rules, each with any list or table that follows it."""
    stated, follows = [], False
    for chunk in body:
        listed = chunk.is_bullet or chunk.text.startswith("|")
        follows = (follows and listed) or states_rule(chunk, surely=surely)
        stated += [chunk] if follows else []
    return stated
