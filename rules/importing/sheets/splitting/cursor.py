"""How far the splitting of a sheet into parts has come."""

from collections import deque

from rules.importing.sheets.citations.targets import Target
from rules.importing.sheets.lines.chunks import Chunk
from rules.importing.sheets.lines.markers import Aside, Field, Heading, Role
from rules.importing.sheets.splitting.appendix import Names
from rules.importing.sheets.splitting.parts import Item, Part
from rules.importing.sheets.splitting.questions import FAQ


class Cursor:
    def __init__(self, chunks: list[Chunk]) -> None:
        self.queue = deque(chunks)
        self.parts = [Part(None)]
        # The explicit heading in force, and what an instruction with no citation is about.
        self.role: Role | None = None
        self.previous: Target | None = None
        self.in_faq = self.in_appendix = False
        # What an appendix could give reasons for.
        self.names: Names[bool] = Names()

    @property
    def last(self) -> Part:
        return self.parts[-1]

    def start(self, opener: Heading | Field | Aside | Item | None, chunk: Chunk) -> bool:
        self.parts.append(Part(opener, [chunk], marked=self.role is not None))
        if isinstance(opener, Heading):
            self.names.add(opener.title, True)
            self.in_faq |= bool(FAQ.search(opener.title))
        elif isinstance(opener, Item):
            self.names.add("".join(opener.target.names[-1:]), True)
            self.in_appendix = False
        return True

    def is_pending(self) -> bool:
        """Whether the last part is a citation that stood alone and has no instruction yet."""
        item = self.last.item
        return bool(item and not item.clause and not item.exact and not self.last.body)
