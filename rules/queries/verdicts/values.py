"""What an edition, or later official errata, mean for one entry."""

from dataclasses import dataclass

from rules.queries.values import EntryInfo
from rules.text.carrying.verdicts import Decision, Verdict, overall
from rules.text.changes import Citation, Instruction


@dataclass(frozen=True, slots=True)
class Printing:
    """A rule in one edition. `text` is Markdown, with the errata that matter to the verdict."""

    key: int
    slug: str
    title: str
    number: str
    pages: tuple[int, ...]
    text: str
    edition: str

    @property
    def label(self) -> str:
        return f"{self.number} {self.title}".strip()


@dataclass(frozen=True, slots=True)
class ChangeVerdict:
    """`citation` and `instruction`, the house wording, read as they do in this edition.

    `old` is the rule that it was written for, and `new` the rule now. Either is None where there
    is none for this viewer. `erratum` is the official entry behind the verdict, if the printing
    isn't. `candidates` are other rules that it may belong on. `kept_text` is what the rule would
    say after "keep ours", which is only on offer if it `can_keep`. One that `is_flag` is still in
    force, and can be dismissed.
    """

    change_id: int
    verdict: Verdict
    citation: Citation
    instruction: Instruction
    reason: str = ""
    old: Printing | None = None
    new: Printing | None = None
    erratum: EntryInfo | None = None
    candidates: tuple[Printing, ...] = ()
    can_keep: bool = False
    kept_text: str | None = None
    is_flag: bool = False
    decision: Decision | None = None
    can_undo: bool = False


@dataclass(frozen=True, slots=True)
class EntryVerdict:
    """One that `is_retired` has been confirmed as now official, and asks for nothing more."""

    entry: EntryInfo
    changes: tuple[ChangeVerdict, ...]
    is_retired: bool = False

    @property
    def verdict(self) -> Verdict:
        if self.is_retired:
            return Verdict.NOW_OFFICIAL
        return overall(change.verdict for change in self.changes)

    @property
    def is_open(self) -> bool:
        """Whether it waits for its author to decide."""
        return self.verdict.is_open and not self.is_retired

    @property
    def open_changes(self) -> list[ChangeVerdict]:
        return [each for each in self.changes if self.is_open and each.verdict.is_open]

    @property
    def decided_changes(self) -> list[ChangeVerdict]:
        return [each for each in self.changes if each.can_undo]

    @property
    def reason(self) -> str:
        reasons = (each.reason for each in (*self.open_changes, *self.changes))
        return next(filter(None, reasons), "")

    @property
    def erratum(self) -> EntryInfo | None:
        return next((each.erratum for each in self.changes if each.erratum), None)
