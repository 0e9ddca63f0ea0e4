"""The shape of every reply. A key that is left unset is left out."""

import datetime
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, Self

from pydantic import BaseModel, Field

from rules.actions.binding.findings import Finding
from rules.publishing.event import EventSection, Slot
from rules.publishing.scoring import Scoring
from rules.queries import values
from rules.queries.values import ChangeInForce, RuleInForce
from rules.text.changes import Action, Position, Step, Unit
from rules.text.contents import Node
from rules.text.resolution import State


class Problem(BaseModel):
    detail: str = Field(description="What went wrong, and what to do.")


class Noticed(BaseModel):
    notices: list[str] = Field(
        default=[], description="What was asked for and isn't here. Absent if nothing."
    )


class AddressStep(BaseModel):
    unit: Unit
    index: int | None = Field(description="From 1, or from the end if negative. Null if unsaid.")
    last: int | None = Field(default=None, description="The end of a run.")
    name: str | None = Field(default=None, description="Of a sub-entry, table, row or column.")
    every: bool = Field(default=False, description="Whether every instance is meant.")


class Change(BaseModel):
    rule: str = Field(description="The rule's slug.")
    rule_title: str
    book: str | None = Field(description="A book's code.")
    pages: list[int] = Field(description="The pages that the author cites.")
    action: Action
    address: list[AddressStep] = Field(description="Outer to inner. Empty for the whole rule.")
    position: Position | None = Field(default=None, description="Only for an insert.")
    adds: Unit | None = Field(default=None, description="Only for an insert.")
    old: str | None = Field(description="Wording that the sheet itself quotes.")
    text: str
    state: State
    reason: str | None = Field(description="Why it doesn't apply, or needn't any more.")
    entry: str = Field(description="The entry's slug.")
    sheet: str = Field(description="The sheet's slug.")
    entered_by: str | None = Field(
        description="The group that entered the sheet as the publisher's errata, until adopted."
    )
    label: str = Field(default="", description="When a packet plays its mod. Absent if always.")

    @classmethod
    def of(cls, node: Node, change: ChangeInForce, labels: Mapping[str, str]) -> Self:
        finding = Finding(
            rule=node.slug,
            rule_title=node.name,
            book=node.book or change.citation.book or None,
            pages=change.citation.pages,
            instruction=change.instruction,
            state=change.outcome.state,
            reason=change.outcome.reason,
            warnings=(),
        )
        sheet, mod = change.entry.sheet, change.entry.mod
        fields = change_json(finding)
        if mod and mod.slug in labels:
            fields["label"] = labels[mod.slug]
        return cls(
            **fields,
            entry=change.entry.slug,
            sheet=sheet.slug,
            entered_by=sheet.group if sheet.is_entered else None,
        )


def change_json(change: Finding) -> dict[str, Any]:
    """A change as both the API and `import_sheet --json` give it."""
    said = change.instruction
    insert = {"position": said.position, "adds": said.adds} if said.action is Action.INSERT else {}
    return {
        "rule": change.rule,
        "rule_title": change.rule_title,
        "book": change.book,
        "pages": change.pages,
        "action": said.action,
        "address": [_step_json(step) for step in said.address],
        **insert,
        "old": said.old,
        "text": said.text,
        "state": change.state,
        "reason": change.reason,
    }


def _step_json(step: Step) -> dict[str, Any]:
    return {key: value for key, value in asdict(step).items() if value or key == "index"}


class GameItem(BaseModel):
    slug: str
    title: str


class GameList(BaseModel):
    items: list[GameItem]
    count: int


class RuleItem(BaseModel):
    slug: str
    title: str = Field(description="Its number, if it has no title.")
    number: str | None
    book: str | None = Field(description="A book's code.")
    pages: list[int]

    @classmethod
    def at(cls, node: Node, **more: Any) -> Self:
        return cls(
            slug=node.slug,
            title=node.name,
            number=node.number or None,
            book=node.book or None,
            pages=list(node.pages),
            **more,
        )


class RuleList(Noticed):
    items: list[RuleItem]
    count: int


class Rule(Noticed, RuleItem):
    printed: str | None = Field(description="As the book prints it. Null when unknown.")
    official: str | None = Field(description="With official errata. Null when unknown.")
    text: str | None = Field(
        description="In force, without sub-rules. Null when unknown, and empty when removed."
    )
    changes: list[Change] = Field(description="Its active changes, in layer order.")

    @classmethod
    def of(cls, rule: RuleInForce, labels: Mapping[str, str] | None = None) -> Self:
        return cls.at(
            rule.node,
            printed=rule.resolution.printed,
            official=rule.resolution.official,
            text=rule.resolution.text,
            changes=[Change.of(rule.node, change, labels or {}) for change in rule.changes],
            **({"notices": [rule.notice]} if rule.notice else {}),
        )


class Hit(BaseModel):
    slug: str
    title: str
    snippet: str = Field(description="Plain text.")


class HitList(Noticed):
    items: list[Hit]
    count: int
    corrected: str = Field(default="", description="What was searched for, if a typo was mended.")


class Ruling(BaseModel):
    number: int
    made_at: str = Field(description="ISO 8601, with the venue's offset from UTC.")
    text: str = Field(description="Markdown.")
    rule: str | None = Field(description="Its rule's slug, if the packet holds that rule.")
    rule_title: str | None = Field(description="That rule's title, or else the organiser's words.")

    @classmethod
    def of(cls, ruling: values.Ruling, node: Node | None) -> Self:
        return cls(
            number=ruling.number,
            made_at=ruling.made_at.isoformat(),
            text=ruling.text,
            rule=node.slug if node else None,
            rule_title=node.name if node else ruling.about or None,
        )


class Mod(BaseModel):
    slug: str
    title: str
    label: str | None = Field(description="When it is played, such as “Round 2 only”.")


class Event(BaseModel):
    """What an organiser left blank is empty."""

    game: str = Field(description="The game's slug.")
    group: str = Field(description="The group's slug.")
    date: datetime.date | None
    venue: str
    contact: str
    description: str = Field(description="Markdown.")
    logo: str = Field(description="A picture's path on this site.")
    schedule: list[Slot]
    sections: list[EventSection]
    bring: list[str]
    pairings: str = Field(description="A link to the organiser's own tool.")
    credit: str


class Packet(Noticed):
    code: str
    version: int
    title: str
    event: Event
    mods: list[Mod] = Field(description="Those that are on.")
    rules: list[Rule] = Field(description="Each rule that it changes or adds, in book order.")
    scoring: Scoring | None = Field(description="As its packet file states it.")
    rulings: list[Ruling] = Field(default=[], description="Oldest first. Absent if there are none.")
