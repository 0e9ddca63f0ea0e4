"""The shape of a game file, as docs/game-format.md describes it.

Files outlive releases. A new field needs a default that leaves their meaning as it was; any other
change needs a new `VERSION`, and a reader that still opens the old one. Defaults aren't written.
"""

import datetime
from collections.abc import Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from operator import attrgetter
from typing import Annotated, Any, Final, Literal, Self

from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict, Field, model_validator

from rules.models.approvals import EventKind
from rules.models.books import NUMBER_LENGTH
from rules.models.following import Happening
from rules.models.lineage import RuleMatch
from rules.models.pictures import LABEL_LENGTH
from rules.text.carrying.verdicts import Decision, Verdict
from rules.text.changes import Position
from rules.text.entries import Example, Question, Status
from rules.text.entries import Kind as EntryKind
from rules.text.placement import Placement
from rules.transfer import fields as f
from rules.transfer.names import Kind, edition_name, revision_name

FORMAT: Final = "errata-game"
VERSION: Final = 1


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Group(Record):
    slug: f.Slug
    name: f.Title
    about: f.Text = ""


class Game(Record):
    slug: f.Slug
    title: f.Title
    about: f.Text = ""
    curator: f.GroupName | None = None


class Rule(Record):
    slug: f.RuleSlug
    book: f.BookName | None = None
    cited_as: f.Text = ""
    added_by: f.EntryName | None = None
    merged_into: f.RuleName | None = None


class PrintedRule(Record):
    rule: f.RuleName
    parent: str | None = None
    title: f.Title = ""
    number: Annotated[f.Line, f.at_most(NUMBER_LENGTH)] = ""
    pages: tuple[int, ...] = ()
    text: f.Text = ""


class Match(Record):
    kind: RuleMatch.Kind
    old: f.RuleName | None = None
    new: f.RuleName | None = None
    certainty: Annotated[float, Field(ge=0, le=1)] = 1
    checked: bool = False

    @model_validator(mode="after")
    def _check(self) -> Self:
        lacks = (self.kind == RuleMatch.Kind.ADDED, self.kind == RuleMatch.Kind.REMOVED)
        if (self.old is None, self.new is None) != lacks:
            raise ValueError(_("Only an added rule has no “old”, and a removed one no “new”."))
        return self


class Edition(Record):
    label: f.Label
    created_at: f.Moment
    language: f.Language = "en"
    licence: f.Text = ""
    partial: bool = False
    undone: bool = False
    previous: str | None = None
    matches: tuple[Match, ...] = ()
    rules: Annotated[tuple[PrintedRule, ...], f.unique(attrgetter("rule"))] = ()

    @model_validator(mode="after")
    def _check(self) -> Self:
        refuse_forward_links([(each.rule, each.parent) for each in self.rules], "parent")
        return self


class Book(Record):
    code: f.Code
    title: f.Title = ""
    aliases: tuple[f.Text, ...] = ()
    publisher_url: f.WebAddress = ""
    named_by: f.GroupName | None = None
    default_edition: str | None = None
    editions: Annotated[tuple[Edition, ...], f.unique(attrgetter("label"))] = ()

    @model_validator(mode="after")
    def _check(self) -> Self:
        refuse_forward_links([(each.label, each.previous) for each in self.editions], "previous")
        if self.default_edition not in (None, *(each.label for each in self.editions)):
            raise ValueError(Kind.EDITION.missing(f"{self.code}:{self.default_edition}"))
        return self


class Binding(Record):
    edition: f.EditionName | None = None
    rule: f.RuleName | None = None
    beside: f.RuleName | None = None
    placement: Placement | None = None
    reason: f.Text = ""
    carried_from: f.EditionName | None = None
    verdict: Verdict | None = None
    remark: f.Text = ""
    citation: f.Cited | None = None
    instruction: f.Instructed | None = None
    candidates: tuple[f.RuleName, ...] = ()
    decision: Decision | None = None
    erratum: f.EntryName | None = None
    passed: tuple[f.RevisionName, ...] = ()

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.rule is None and not self.reason:
            raise ValueError(_("Give a “rule”, or the “reason” that there is none."))
        return self


class Place(Record):
    position: Position
    citation: f.Cited


class Change(Record):
    rule: f.RuleName
    book: f.BookName | None = None
    citation: f.Cited
    instruction: f.Instructed
    place: Place | None = None
    bindings: Annotated[tuple[Binding, ...], f.unique(attrgetter("edition"))] = ()


class Revision(Record):
    number: f.Count
    created_at: f.Moment
    title: f.Title
    kind: EntryKind
    imported: bool = False
    version_mark: Annotated[f.Line, f.at_most(60)] = ""
    rationale: f.Text = ""
    questions: tuple[Question, ...] = ()
    examples: tuple[Example, ...] = ()
    changes: tuple[Change, ...] = ()


class Event(Record):
    at: f.Moment
    kind: EventKind
    former_status: Status | None = None
    status: Status
    reason: f.Text = ""
    revision: f.RevisionName | None = None
    by_command: bool = False


class Part(Record):
    """An entry or a mod."""

    slug: f.SwitchSlug
    section: str | None = None
    requires: tuple[f.NeededName, ...] = ()
    excludes: tuple[f.PartName, ...] = ()

    @model_validator(mode="after")
    def _check_relations(self) -> Self:
        f.refuse_repeats([self.slug, *self.requires, *self.excludes])
        return self


class Entry(Part):
    mod: str | None = None
    created_at: f.Moment
    status: Status
    status_before_missing: Status | None = None
    absorbed_by_edition: f.EditionName | None = None
    absorbed_by_entry: f.EntryName | None = None
    copied_from: f.RevisionName | None = None
    credit: f.Text = ""
    revisions: Annotated[tuple[Revision, ...], Field(min_length=1)]
    timeline: tuple[Event, ...] = ()

    @model_validator(mode="after")
    def _check(self) -> Self:
        _refuse_disorder([each.number for each in self.revisions])
        if self.status is Status.DRAFT:
            raise ValueError(_("A draft isn't public, so a game file holds none."))
        is_absorbed = bool(self.absorbed_by_edition or self.absorbed_by_entry)
        if is_absorbed != (self.status is Status.NOW_OFFICIAL):
            raise ValueError(_("An entry that is now official, and no other, names what took it."))
        return self


class Mod(Part):
    title: f.Title
    rationale: f.Text = ""


class Section(Record):
    slug: f.SwitchSlug
    title: f.Title
    rationale: f.Text = ""
    examples: tuple[Example, ...] = ()


class News(Record):
    at: f.Moment
    happening: Happening
    revision: f.RevisionName
    status: Status


class Sheet(Record):
    slug: f.SwitchSlug
    title: f.Title
    group: f.GroupName | None = None
    created_at: f.Moment
    official: bool = False
    entered: bool = False
    date: datetime.date | None = None
    source: f.WebAddress = ""
    credit: f.Text = ""
    copied_from: f.SheetName | None = None
    takes_suggestions: bool = False
    takes_votes: bool = False
    intro: f.Text = ""
    closing: f.Text = ""
    sections: tuple[Section, ...] = ()
    mods: tuple[Mod, ...] = ()
    entries: tuple[Entry, ...] = ()
    news: tuple[News, ...] = ()

    @property
    def parts(self) -> list[Part]:
        return [*self.mods, *self.entries]

    @property
    def slugs(self) -> list[str]:
        return [self.slug, *(each.slug for each in self.sections), *(p.slug for p in self.parts)]

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.entered and (self.official or self.group is None):
            raise ValueError(_("An entered sheet has a group, and isn't official."))
        sections, mods = ({None, *(e.slug for e in each)} for each in (self.sections, self.mods))
        strays = [(p.slug, p.section) for p in self.parts if p.section not in sections]
        strays += [(e.slug, e.mod) for e in self.entries if e.mod not in mods]
        for stray in strays:
            raise ValueError(_("“%s” is in “%s”, which this sheet doesn't have.") % stray)
        return self


class Version(Record):
    """`snapshot` and `rules` are read by `transfer.thawing`."""

    number: f.Count
    published_at: f.Moment
    ruling: f.Count | None = None
    ruling_copy: f.EntryName | None = None
    snapshot: dict[str, Any] = {}
    rules: dict[str, dict[str, Any]] = {}


class Packet(Record):
    code: f.PacketCode
    group: f.GroupName
    takes_feedback: bool = False
    versions: Annotated[tuple[Version, ...], Field(min_length=1)]

    @model_validator(mode="after")
    def _check(self) -> Self:
        _refuse_disorder([each.number for each in self.versions])
        _refuse_disorder([each.ruling for each in self.versions if each.ruling])
        return self


class Icon(Record):
    name: f.IconName
    former_names: tuple[f.IconName, ...] = ()
    label: Annotated[f.Line, f.at_most(LABEL_LENGTH)]
    picture: f.PictureName
    group: f.GroupName | None = None


class Picture(Record):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    path: f.PicturePath
    data: bytes


class GameFile(Record):
    format: Literal["errata-game"]
    version: Literal[1]
    game: Game
    groups: Annotated[tuple[Group, ...], f.unique(attrgetter("slug"))] = ()
    books: Annotated[tuple[Book, ...], f.unique(lambda book: book.code.lower())] = ()
    sheets: tuple[Sheet, ...] = ()
    rules: Annotated[tuple[Rule, ...], f.unique(attrgetter("slug"))] = ()
    packets: Annotated[tuple[Packet, ...], f.unique(attrgetter("code"))] = ()
    icons: Annotated[tuple[Icon, ...], f.unique(attrgetter("name"))] = ()
    pictures: Annotated[tuple[Picture, ...], f.unique(attrgetter("path"))] = ()

    @property
    def entries(self) -> list[Entry]:
        return [entry for sheet in self.sheets for entry in sheet.entries]

    def editions(self) -> Iterator[tuple[str, Edition]]:
        for book in self.books:
            yield from ((edition_name(book.code, each.label), each) for each in book.editions)

    def names(self) -> dict[Kind, set[str]]:
        """All that its references may name."""
        revisions = ((e.slug, each.number) for e in self.entries for each in e.revisions)
        return {
            Kind.GROUP: {group.slug for group in self.groups},
            Kind.BOOK: {book.code for book in self.books},
            Kind.EDITION: {name for name, _edition in self.editions()},
            Kind.RULE: {rule.slug for rule in self.rules},
            Kind.SHEET: {sheet.slug for sheet in self.sheets},
            Kind.ENTRY: {entry.slug for entry in self.entries},
            Kind.REVISION: {revision_name(*each) for each in revisions},
            Kind.PART: {part.slug for sheet in self.sheets for part in sheet.parts},
            Kind.PICTURE: {picture.path for picture in self.pictures},
        }

    def as_text(self) -> str:
        return self.model_dump_json(indent=2, exclude_defaults=True) + "\n"

    @model_validator(mode="after")
    def _check(self) -> Self:
        f.refuse_repeats(slug for sheet in self.sheets for slug in sheet.slugs)
        parts = (part for sheet in self.sheets for part in sheet.parts)
        refuse_circles({part.slug: part.requires for part in parts}, "requires")
        merged = {rule.slug: [rule.merged_into] for rule in self.rules if rule.merged_into}
        refuse_circles(merged, "merged_into")
        return self


def refuse_forward_links(links: Sequence[tuple[str, str | None]], field: str) -> None:
    """Each is a name and the one that it leads to. Links that only go back make no circle."""
    earlier: set[str | None] = {None}
    for name, target in links:
        if target not in earlier:
            message = _("The “%(field)s” of “%(name)s” is “%(target)s”, which isn't before it.")
            raise ValueError(message % {"field": field, "name": name, "target": str(target)[:80]})
        earlier.add(name)


def refuse_circles(links: Mapping[str, Sequence[str]], field: str) -> None:
    try:
        TopologicalSorter(links).prepare()
    except CycleError as error:
        details = {"field": field, "names": " → ".join(reversed(error.args[1]))}
        raise ValueError(_("“%(field)s” goes in a circle: %(names)s.") % details) from None


def _refuse_disorder(numbers: list[int]) -> None:
    if numbers != sorted(set(numbers)):
        raise ValueError(_("The numbers here must go up: %s.") % str(numbers)[:80])
