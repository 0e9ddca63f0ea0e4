"""Parts put in their places: the sections, mods and entries of a sheet."""

import re
from dataclasses import replace

from rules.importing.drafts import Doubt, DraftChange, DraftNote
from rules.importing.sheets.citations.targets import Target
from rules.importing.sheets.instructions.sequels import qualifies
from rules.importing.sheets.lines.chunks import Chunk
from rules.importing.sheets.lines.markers import Aside, Field, Heading, Role, Topic
from rules.importing.sheets.outlining.holders import Holder
from rules.importing.sheets.outlining.overlaps import overlap_doubts
from rules.importing.sheets.outlining.settling import NO_WORDING, settle
from rules.importing.sheets.outlining.texts import Texts, lines_of
from rules.importing.sheets.outlining.titles import tell_governors_apart, title_for
from rules.importing.sheets.splitting.appendix import Names
from rules.importing.sheets.splitting.parts import Item, Part
from rules.importing.sheets.splitting.questions import cited_in, mentioned_in
from rules.text.changes import Action, Instruction
from rules.text.entries import Example, Kind, Question
from rules.text.structure.blocks import join_blocks

_EDITS = re.compile(
    r"\b(?:strike|delete|remove|replace|change|add)\b [^.]{0,30}\b(?:sentence|paragraph|bullet)",
    re.IGNORECASE,
)
_EMPTY_HEADING = (
    "There is nothing under this heading, so a picture may be missing. "
    "Add it, or remove the heading."
)
_UNEXPLAINED = "Nothing above has this name, so these reasons are kept at the end of the sheet."
_UNREAD = "Part of this wasn't understood, and is kept as its rationale. Check the change."


class Outline:
    def __init__(self, texts: Texts) -> None:
        self.title = ""
        self.intro = Holder(Heading("", 0, Role.INTRODUCTION))
        self.closing = Holder(Heading("", 0, Role.CLOSING))
        self.sections: list[Holder] = []
        self.mods: list[Holder] = []
        self.entries: list[Holder] = []
        self.notes: list[DraftNote] = []
        self.doubts: list[Doubt] = []
        self._texts = texts
        self._open: list[Holder] = []
        self._owner = self.intro
        self._book = ""
        self._named: Names[Holder] = Names()
        self._bare: Part | None = None
        # An entry that is only a question: the next question is another entry.
        self._last_question: Holder | None = None

    def add(self, part: Part) -> None:
        opener = part.opener
        if part.topic is Topic.CAPTION:
            self.notes.append(DraftNote("caption", lines_of(part.head)))
            return
        self._check_last_heading(part.heading)
        self._bare = part if part.heading and not (part.body or part.marked) else None
        if isinstance(opener, Heading):
            self._add_heading(opener, part)
        elif isinstance(opener, Item):
            self._add_item(opener, part)
        elif isinstance(opener, Aside):
            self._add_aside(opener, part)
        else:
            if isinstance(opener, Field):
                self._owner.set(opener, part.head[0].first)
            self._add_text(part)
        self._account_for(part)

    def finish(self) -> None:
        self._check_last_heading(Heading("", 0))
        for entry in self.entries:
            if entry.changes:
                entry.rationale.insert(0, entry.text)
            else:
                self._imply_change(entry)
            entry.heading.title = entry.heading.title or title_for(entry)
        self.doubts += overlap_doubts(self.entries)
        tell_governors_apart(self.entries, self.mods)
        used = {holder.section for holder in (*self.entries, *self.mods)}
        self.sections = [
            section
            for section in self.sections
            if section in used or section.marked or any(section.rationale) or section.examples
        ]

    def _text(self, chunks: list[Chunk], part: Part) -> str:
        return self._texts.markdown(chunks, marked=part.marked)

    def _doubt(self, message: str, chunks: list[Chunk]) -> None:
        if message:
            self.doubts.append(Doubt(message, lines_of(chunks)))

    def _check_last_heading(self, following: Heading | None) -> None:
        heading = self._bare.heading if self._bare else None
        if not (self._bare and heading and following) or heading.role in (
            Role.TITLE,
            Role.APPENDIX,
        ):
            return
        # The ranks of plain lines are guesses, so one that says what follows is taken at its word.
        governs = heading.book or heading.kind or heading.holds_mods or heading.version
        names_kind = heading.title.casefold() in following.title.casefold().split()
        if following.rank <= heading.rank and not (governs or names_kind):
            self._doubt(_EMPTY_HEADING, self._bare.head)

    def _account_for(self, part: Part) -> None:
        if self._owner.heading.role is Role.ENTRY:
            self._owner.chunks += part.chunks
            return
        head = part.head if part.heading else []
        rest = part.body if part.heading else part.chunks
        role = "intro" if self._owner is self.intro else "commentary"
        self.notes += [DraftNote("heading", lines_of(head))] if head else []
        self.notes += [DraftNote(role, lines_of(rest))] if rest else []

    def _add_text(self, part: Part) -> None:
        text, owner = self._text(part.body, part), self._owner
        if owner.heading.role is Role.ENTRY and not owner.changes:
            owner.text = join_blocks(owner.text, text)
        else:
            owner.rationale.append(text)

    def _add_heading(self, heading: Heading, part: Part) -> None:
        self._book = heading.book or self._book
        if heading.role in (Role.SECTION, Role.MOD, Role.ENTRY):
            self._close_down_to(heading, part.marked)
            self._begin(heading, part.marked)
        else:
            self._open = []
            closes = heading.role in (Role.CLOSING, Role.APPENDIX)
            self._owner = self.closing if closes else self.intro
            if heading.role is Role.TITLE:
                self.title = heading.title
            elif heading.title and (part.body or heading.role is not Role.APPENDIX):
                self._owner.rationale.append(f"#### {heading.title}")
        self._add_text(part)

    def _close_down_to(self, heading: Heading, marked: bool) -> None:
        if marked and heading.role is Role.SECTION:
            self._open = []
        while self._open and self._open[-1].heading.rank >= heading.rank:
            if marked and self._open[-1].heading.role is Role.SECTION:
                break
            self._open.pop()

    def _innermost(self, role: Role) -> Holder | None:
        return next((outer for outer in reversed(self._open) if outer.heading.role is role), None)

    def _begin(self, heading: Heading, marked: bool) -> Holder:
        section, mod = self._innermost(Role.SECTION), self._innermost(Role.MOD)
        among_mods = bool(section and section.heading.holds_mods and not mod)
        if among_mods and heading.role is Role.SECTION:
            heading.role = Role.MOD
        elif mod and not marked and heading.role is not Role.ENTRY:
            heading.role = Role.GROUP
        if self._open:
            heading.kind = heading.kind or self._open[-1].heading.kind
            heading.version = heading.version or self._open[-1].heading.version
        holder = self._owner = Holder(heading, marked, section, mod)
        if mod and heading.role is Role.GROUP:
            holder.rationale = mod.rationale
        if not heading.governs:
            self._named.add(heading.title, holder)
        if heading.role is Role.ENTRY:
            self._place_entry(holder, own_mod=among_mods)
        else:
            self._open.append(holder)
            if heading.role is not Role.GROUP:
                (self.mods if heading.role is Role.MOD else self.sections).append(holder)
        return holder

    def _place_entry(self, entry: Holder, *, own_mod: bool) -> None:
        heading = entry.heading
        if own_mod:
            entry.mod = Holder(Heading(heading.title or "Mod", 0, Role.MOD), section=entry.section)
            self.mods.append(entry.mod)
        if heading.version:
            entry.values["version"] = heading.version
        entry.governors = [outer.governor for outer in self._open if outer.governor]
        if heading.governs and self._open:
            self._open[-1].governor = entry
        self.entries.append(entry)

    def _entry_for(self, target: Target, *, follows: bool) -> Holder:
        owner = self._owner
        if owner.heading.role is Role.ENTRY and (owner.marked or follows):
            return owner
        title = target.label or "".join(target.names[-1:])
        return self._begin(Heading(title, 0, Role.ENTRY), marked=False)

    def _add_item(self, item: Item, part: Part) -> None:
        entry = self._entry_for(item.target, follows=item.follows)
        item.target = replace(item.target, book=item.target.book or self._book)
        if item.target.version_mark:
            entry.values.setdefault("version", item.target.version_mark)
        wording = part.body if item.takes_text else item.wording or []
        remarks = [] if item.takes_text else part.body
        written = [replace(part.head[-1], mark=""), *(c for c in wording if not c.inline)]
        reading = settle(
            item,
            self._text(wording, part),
            lambda: self._text(written, part),
            marked=entry.marked,
            clarifies=entry.heading.kind is Kind.CLARIFICATION,
        )
        entry.changes += reading.changes
        for place in item.target.pages:
            self._named.add(f"Page {place[0]}", entry)
        purpose = item.clause.rationale if item.clause else ""
        entry.rationale += [self._text(item.preface, part), purpose, self._text(remarks, part)]
        self._doubt(reading.doubt or _doubt_about(remarks), part.chunks)

    def _add_aside(self, aside: Aside, part: Part) -> None:
        if aside.topic is Topic.QUESTION:
            self._add_question(part)
            return
        text, owner = self._text(part.body, part), self._owner
        if aside.topic is Topic.WHY and aside.title:
            self._add_reasons(aside.title, text, part)
        elif aside.topic is Topic.ANSWER:
            owner.questions[-1] = replace(owner.questions[-1], answer=text)
            if owner is self._last_question:
                self._locate(owner, mentioned_in(text))
            if not part.marked and _EDITS.search(text):
                self._doubt(
                    "This answer seems to edit the rule. Add that as a change.", part.chunks
                )
        elif aside.topic in (Topic.WHY, Topic.EXAMPLES):
            # A run of examples after a section's entries shows them all together.
            shared = len(self.entries) > 1 and self.entries[-2].section is owner.section
            if aside.topic is Topic.EXAMPLES and owner.section and shared and not part.marked:
                self._owner = owner.section
            self._owner.rationale.append(text)
        elif owner.heading.role in (Role.ENTRY, Role.SECTION):
            _add_example(owner.examples, aside, text)
        else:
            owner.rationale.append(f"{aside.title or 'Example'}: {text}")

    def _add_reasons(self, name: str, text: str, part: Part) -> None:
        explained = self._named.find(name)
        self._owner = explained or self.closing
        self._owner.rationale.append(text if explained else f"{name}: {text}")
        self._doubt("" if explained else _UNEXPLAINED, part.chunks)

    def _locate(self, entry: Holder, mentioned: Target) -> None:
        """A question that cites no page is about the one that its answer mentions."""
        citation = entry.changes[0].citation
        if mentioned.located and not (citation.pages or citation.number):
            names = [citation.title] if citation.title else []
            entry.changes = self._notes_on(replace(mentioned, names=names))

    def _notes_on(self, cited: Target) -> list[DraftChange]:
        cited = replace(cited, book=cited.book or (self._book if cited.cites else ""))
        return [DraftChange(citation, Instruction(Action.NOTE)) for citation in cited.citations]

    def _add_question(self, part: Part) -> None:
        owner, body = self._owner, part.body
        cited = Target()
        if body and not owner.marked:
            cited, text = cited_in(body[-1].text)
            body = [*body[:-1], replace(body[-1], text=text)]
        pages = {page for change in owner.changes for page in change.citation.pages}
        same = all(pages.issuperset(place) for place in cited.pages)
        edits = bool(owner.changes) and owner is not self._last_question
        entry = self._entry_for(cited, follows=edits and same)
        if entry is not owner:
            self._last_question = entry
            rule = self._open[-1].heading.rule if self._open and not cited.number else ""
            entry.changes += self._notes_on(replace(cited, names=[rule]) if rule else cited)
        elif self.doubts and self.doubts[-1].message == NO_WORDING and not owner.questions:
            self.doubts.pop()
        entry.questions.append(Question(self._text(body, part), ""))

    def _imply_change(self, entry: Holder) -> None:
        """An entry with no instruction is a new rule, or only there for its questions."""
        title = entry.heading.title
        target = Target(names=[title] if title and entry.text else [])
        clarifies = entry.heading.kind is Kind.CLARIFICATION
        reading = settle(
            Item(target), entry.text, lambda: entry.text, marked=True, clarifies=clarifies
        )
        entry.changes += reading.changes
        if entry.text or not (entry.questions or entry.examples):
            self._doubt(reading.doubt, entry.chunks)


def _doubt_about(remarks: list[Chunk]) -> str:
    return _UNREAD if remarks and remarks[0].inline and qualifies(remarks[0].text) else ""


def _add_example(examples: list[Example], aside: Aside, text: str) -> None:
    last = examples[-1] if examples else None
    pairs = last and last.before is not None and not last.after
    if aside.topic is Topic.AS_PRINTED:
        examples.append(Example(aside.title, text, ""))
    elif last and pairs and aside.topic is Topic.CHANGED and aside.title in ("", last.title):
        examples[-1] = replace(last, after=text)
    else:
        examples.append(Example(aside.title, None, text))
