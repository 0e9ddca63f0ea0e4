"""Chunks split into parts, at each heading, marker and item."""

import re
from dataclasses import replace

from rules.importing.sheets.citations.names import is_title_case, path_of
from rules.importing.sheets.citations.targets import Target
from rules.importing.sheets.instructions.levels import is_part_name
from rules.importing.sheets.instructions.openings import Opening, read_opening
from rules.importing.sheets.instructions.sequels import is_joined, split_wording, with_shared_verb
from rules.importing.sheets.lines import markers
from rules.importing.sheets.lines.chunks import Chunk, Shape
from rules.importing.sheets.lines.markers import Aside, Field, Heading, Role, Topic
from rules.importing.sheets.lines.signs import (
    SHEET_WORDS,
    emphasis_of,
    is_labelled_caption,
    looks_like_heading,
    without_emphasis,
)
from rules.importing.sheets.splitting.appendix import APPENDIX
from rules.importing.sheets.splitting.asides import open_aside, open_question, open_reason
from rules.importing.sheets.splitting.cursor import Cursor
from rules.importing.sheets.splitting.errata_tables import rows_as_prose
from rules.importing.sheets.splitting.exact import read_exact
from rules.importing.sheets.splitting.items import (
    find_later_clause,
    is_located_item,
    is_named_item,
    part_named_by,
    read_change_of_value,
    target_of,
)
from rules.importing.sheets.splitting.pairs import open_pair
from rules.importing.sheets.splitting.parts import Item, Part
from rules.importing.sheets.splitting.quotations import is_quoted, take_quotation, take_set_off
from rules.text.changes import Action, Step, Unit
from rules.text.entries import Kind, Status

BARE_RANK = 9
_TEXT_HEADING_RANK = 4
_THEN_NEW = re.compile(
    r"[*_]*(?:(?:replace |change )?(?:with|to)(?: read| this(?: one)?| the following)?"
    r"|(?:should|now) reads?)[*_]*(?::[*_]*\s*|\s(?=[“\"‘]))",
    re.IGNORECASE,
)
_BEFORE_NAME = re.compile(r"^[*_]*(?:(?:[IO]n the|The) )?[*_“\"]*")
_OF_BOOK = re.compile(r"\b(?:chapter|part|appendix|\w*book|rules|expansion)\b", re.IGNORECASE)
_KNOWN_VALUES: dict[str, set[str]] = {"kind": set(Kind), "status": set(Status)}


def split_parts(chunks: list[Chunk]) -> list[Part]:
    return _Splitter(chunks).split()


class _Splitter(Cursor):
    def __init__(self, chunks: list[Chunk]) -> None:
        super().__init__(chunks)
        self.has_headings = any(c.shape is Shape.HEADING and len(c.mark) > 1 for c in chunks)
        # A citation that stands alone as a heading, for the items under it.
        self.scope: Target | None = None
        # The part that a line has named, for its further instructions.
        self.within: list[Step] = []
        # A page that stood alone, and the rank of its heading, for the rules named under it.
        self.page: tuple[Target, int] | None = None
        # The heading, and its rank, that a bare "Options" under it is a part of.
        self.owner: tuple[str, int] | None = None

    def split(self) -> list[Part]:
        while self.queue:
            if self.last.awaits_wording and self._take_wording():
                continue
            chunk = self.queue.popleft()
            if not self._open(chunk):
                self.last.body.append(chunk)
        return self.parts

    def _take_wording(self) -> bool:
        item = self.last.item
        assert item
        item.wording = take_quotation(self.queue)
        while item.wording and not self.role and self.queue and is_quoted(self.queue[0]):
            item.wording += take_quotation(self.queue) or [self.queue.popleft()]
        if item.wording is None and not self.role:
            item.wording = take_set_off(self.queue, self.last.head[-1])
        return item.wording is not None

    def _open(self, chunk: Chunk) -> bool:
        if chunk.shape is Shape.HEADING:
            return self._open_heading(chunk)
        if chunk.shape is Shape.RULE_LINE:
            return not self.role and not self.last.awaits_wording and self.start(None, chunk)
        if chunk.shape is Shape.TABLE and not self.role and not self.last.awaits_wording:
            rows = rows_as_prose(chunk)
            self.queue.extendleft(reversed(rows or []))
            return rows is not None
        if chunk.shape is not Shape.PROSE:
            return False
        return (
            self._open_field(chunk)
            or open_aside(self, chunk)
            or open_pair(self, chunk)
            or open_reason(self, chunk)
            or open_question(self, chunk)
            or self._open_exact(chunk)
            or self._reopen(chunk)
            or self._open_item(chunk)
            or self._open_bare_heading(chunk)
        )

    def _open_heading(self, chunk: Chunk) -> bool:
        rank = len(chunk.mark)
        if heading := markers.read_heading(chunk.text, rank):
            self.role, self.scope, self.previous = heading.role, None, None
            if heading.role is Role.ENTRY:
                self.previous = Target(names=[heading.title])
            return self.start(heading, chunk)
        if rank >= _TEXT_HEADING_RANK and (self.role is Role.ENTRY or self.last.awaits_wording):
            return False
        self.role = None
        line = replace(chunk, shape=Shape.PROSE, text=chunk.text.rstrip("# "), mark="")
        if self.page and rank <= self.page[1] < BARE_RANK:
            self.page = None
        return (
            open_aside(self, line)
            or open_question(self, line)
            or self._open_item(line, rank)
            or self._start_heading(line, rank)
        )

    def _open_bare_heading(self, chunk: Chunk) -> bool:
        if self.role or self.last.awaits_wording or not self.queue or self.is_pending():
            return False
        if not looks_like_heading(chunk, self.queue[0]) or self._is_listed(chunk):
            return False
        if self.has_headings and emphasis_of(chunk) < 2:
            below = read_opening(self.queue[0].text, Target())
            if not below.clause or target_of(below).cites:
                return False
        return self._start_heading(chunk, BARE_RANK)

    def _is_listed(self, chunk: Chunk) -> bool:
        """Whether a numbered line is the last of a list, and so no heading."""
        above = self.last.body[-1:]
        return bool(chunk.mark and above and above[0].mark[:1].isdigit() and above[0].parted)

    def _start_heading(self, chunk: Chunk, rank: int) -> bool:
        title = chunk.mark + without_emphasis(chunk.text).rstrip(": ")
        if self.in_appendix and self.names.find(title):
            return self.start(Aside(Topic.WHY, title), chunk)
        self.in_appendix = len(self.parts) > 2 and bool(APPENDIX.fullmatch(title))
        if self.in_appendix:
            return self.start(Heading(title, rank, Role.APPENDIX), chunk)
        below = read_opening(self.queue[0].text, Target()) if self.page and self.queue else None
        if self.page and below and below.clause and not target_of(below).cites:
            self.scope, self.previous = self.page[0], replace(self.page[0], names=[title])
            return self.start(Item(self.previous), chunk)
        if not is_part_name(title):
            names_rule = not (SHEET_WORDS.search(title) or _OF_BOOK.search(title))
            self.owner = (title, rank) if names_rule and rank > 1 else None
        elif self.owner and rank <= self.owner[1] < BARE_RANK:
            self.owner = None
        self.scope, self.page = part_named_by(title), None
        self.previous = self.scope or Target(names=path_of(title))
        return self.start(Heading(title, rank), chunk)

    def _open_field(self, chunk: Chunk) -> bool:
        field = markers.read_field(chunk.text)
        if not field or self.last.awaits_wording or chunk.inline:
            return False
        last = self.last
        closed = isinstance(last.opener, Field) or (last.item and not last.item.takes_text)
        expected = not last.body and (closed or (last.heading and last.marked))
        known = field.value.lower() in _KNOWN_VALUES.get(field.key, ())
        misspelt = self.role is Role.ENTRY and field.key in _KNOWN_VALUES and " " not in field.value
        return bool(expected or known or misspelt) and self.start(field, chunk)

    def _open_exact(self, chunk: Chunk) -> bool:
        change = read_exact(chunk)
        return change is not None and self.start(Item(Target(), exact=change), chunk)

    def _reopen(self, chunk: Chunk) -> bool:
        """A "With:" under the wording of a replacement shows that it was the old wording."""
        item, link = self.last.item, _THEN_NEW.match(chunk.text)
        if not (link and item and item.clause and item.clause.action is Action.REPLACE):
            return False
        old = item.wording or self.last.body
        if len(old) != 1 or item.target.words or item.target.old:
            return False
        item.target = item.target.quoting(old[0].text)
        self.last.head += [*old, chunk]
        item.wording, self.last.body = None, []
        self._put_back(chunk, chunk.text[link.end() :])
        return True

    def _open_item(self, chunk: Chunk, rank: int = BARE_RANK) -> bool:
        above = self.last.item
        if above and above.clause and above.wording and chunk.text.startswith("and "):
            chunk = replace(chunk, text=with_shared_verb(above.clause, chunk.text))
        opening = self._read_opening(chunk)
        # Brackets after an instruction only refer to a page.
        located = is_located_item(opening) and not (chunk.inline and chunk.text.startswith("("))
        preface = ""
        if located or self.is_pending():
            preface, opening = find_later_clause(opening)
        target = target_of(opening)
        if self.last.awaits_wording and not (located or (opening.clause and opening.lead.cites)):
            return False
        if self._completes_last(opening, target):
            self._complete(chunk, opening, target)
        elif opening.clause or located or self._opens_named(chunk, opening):
            self._start_item(chunk, opening, target)
            if target.located:
                alone = self.scope is target and target.pages and not target.names
                self.page = (target.rule_only(), rank) if alone else None
        else:
            return False
        assert self.last.item
        self.last.item.preface += [chunk.remainder(preface)] if preface else []
        self._read_on(chunk, opening)
        return True

    def _read_opening(self, chunk: Chunk) -> Opening:
        context = self._context(chunk)
        opening = read_opening(chunk.text, context)
        if context and context.steps and opening.lead.pages:
            # A page of its own makes this a new item, which the part cited above can't narrow.
            return read_opening(chunk.text, Target())
        heading = self.last.heading
        if heading and not (context or self.last.body or opening.lead.located):
            return read_change_of_value(chunk.text, heading.title) or opening
        return opening

    def _context(self, chunk: Chunk) -> Target | None:
        item = self.last.item
        if self.last.body:
            return None
        if item and self.is_pending():
            return item.target
        if item and not item.takes_text and (chunk.inline or chunk.is_bullet):
            return self.scope or Target()
        opens_entry = self.last.heading or isinstance(self.last.opener, Field)
        return Target() if opens_entry and self.role is Role.ENTRY else None

    def _completes_last(self, opening: Opening, target: Target) -> bool:
        item = self.last.item
        if not item or item.clause or item.exact or opening.lead.located:
            return False
        if opening.clause:
            named = all(c.inline and is_title_case(c.text) for c in self.last.body)
            return not target.cites or (named and not (self.last.body and target.located))
        names_it = opening.lead.names and not item.target.names and opening.mark in ("", ":")
        return not self.last.body and bool(opening.lead.steps != item.target.steps or names_it)

    def _complete(self, chunk: Chunk, opening: Opening, target: Target) -> None:
        part, item = self.last, self.last.item
        assert item
        labels = [without_emphasis(line.text).rstrip(":") for line in part.body]
        item.target = item.target.narrowed(Target(names=list(filter(is_part_name, labels))))
        item.target, item.clause = item.target.narrowed(target), opening.clause
        item.preface, part.body = item.preface + part.body, []
        part.head.append(chunk)
        self.previous = item.target

    def _opens_named(self, chunk: Chunk, opening: Opening) -> bool:
        if self.role in (Role.ENTRY, Role.INTRODUCTION, Role.CLOSING) or chunk.inline:
            return False
        item, body = self.last.item, self.last.body
        if self.is_pending() or (self.last.topic and (chunk.is_bullet or not body)):
            return False
        if is_labelled_caption(chunk):
            return False
        if item and item.takes_text and (item.clause or item.target.located):
            labelled = body and not body[0].inline and read_opening(body[0].text).mark == ":"
            if chunk.is_bullet or labelled:
                return False
            if item.clause and item.target.located and body and not body[0].inline:
                # One rule's wording may have labelled paragraphs, which look like new rules.
                item.unsure |= is_named_item(opening)
                return False
        return is_named_item(opening) or self._is_run_in(chunk, opening)

    def _is_run_in(self, chunk: Chunk, opening: Opening) -> bool:
        """Whether a name and a dash or a full stop open one of a list of new rules."""
        item = self.last.item
        listed = (item and not item.clause and not item.target.located) or (
            self.last.heading and (not self.last.body or chunk.text.startswith("**"))
        )
        set_off = chunk.text.startswith("**") or (chunk.is_bullet and opening.mark != ".")
        separated = opening.mark in ("-", "–", "—", ".")
        return bool(listed and set_off and separated) and is_named_item(replace(opening, mark=":"))

    def _start_item(self, chunk: Chunk, opening: Opening, target: Target) -> None:
        follows = False
        self.within = self.within if chunk.inline else []
        stands_alone = target.cites or target.tag == "general" or self._cites_table(chunk, target)
        if opening.clause and not stands_alone and self.previous:
            follows = not self.last.heading
            steps = self.scope.steps if self.scope else []
            target = target.inside(self.within)
            target = replace(self.previous.rule_only(), steps=steps).narrowed(target)
        elif opening.clause and self.scope and not target.located:
            target = replace(self.scope.rule_only(), names=[]).narrowed(target)
        else:
            self.scope = None if opening.clause or opening.rest else target
        named_above = self.last.heading and not self.role and not self.last.body
        head = self.parts.pop().head if named_above and self._is_named_by(target) else []
        if opening.clause and not (self.role or target.located):
            target = self._with_owner(target)
        self.start(Item(target, opening.clause, follows), chunk)
        self.last.head[:0] = head
        self.previous = target

    def _with_owner(self, target: Target) -> Target:
        if self.owner and len(target.names) == 1 and is_part_name(target.names[0]):
            return replace(target, names=[self.owner[0], *target.names])
        return target

    def _cites_table(self, chunk: Chunk, target: Target) -> bool:
        """A paragraph that opens with a table's name isn't about the rule of the item before."""
        if self.role or self.scope or self.last.heading or chunk.inline:
            return False
        names = tuple(step.name for step in target.steps if step.unit is Unit.TABLE and step.name)
        return _BEFORE_NAME.sub("", chunk.text).startswith(names)

    def _is_named_by(self, target: Target) -> bool:
        """Whether the heading above does no more than name this item's rule."""
        heading = self.last.heading
        return bool(heading and ", ".join(target.names) == heading.title and not target.located)

    def _read_on(self, chunk: Chunk, opening: Opening) -> None:
        """Deal with what is left of the line: wording, another instruction or a comment."""
        clause, rest = opening.clause, opening.rest
        if clause is None or clause.text is None:
            self._put_back(chunk, rest)
            return
        rest = rest.lstrip(".,;) ")
        carried = [*self.within, *clause.within] if is_joined(rest) else []
        self.within = opening.lead.inside(carried).steps
        if rest:
            self.queue.appendleft(chunk.remainder(with_shared_verb(clause, rest)))

    def _put_back(self, chunk: Chunk, wording: str) -> None:
        """Wording that starts in mid-line is no marker or item, whatever it looks like."""
        if wording:
            self.queue.appendleft(chunk.remainder(wording))
            if not self._take_wording():
                self.queue.popleft()
                wording, more = (wording, "") if self.role else split_wording(wording)
                self.last.body.append(chunk.remainder(wording))
                self.queue.extendleft([chunk.remainder(more)] if more else [])
