"""A frozen rule without the words that are down.

Nothing is resolved again, and no text is cut and joined: where a wording can't be shown whole, the
changes that stand are shown as instructions, as they are for a book that isn't on file.
"""

from dataclasses import replace

from django.utils.translation import gettext as _

from rules.publishing.veiling.veil import Veil
from rules.queries.takedowns.notices import rule_notice
from rules.queries.values import ChangeInForce, RuleInForce
from rules.text.changes import Action
from rules.text.contents import Source
from rules.text.resolution import Outcome, Resolution, State
from rules.text.whole_rules import is_whole_rule


def veiled_rule(rule: RuleInForce, veil: Veil) -> RuleInForce:
    if rule.node.source is Source.PRINTED and rule.node.book in veil.books:
        rule = _without_book(rule)
    if gone := [change for change in rule.changes if veil.reason_against(change.entry)]:
        rule = _without_changes(rule, gone)
        rule = replace(rule, notice=rule_notice(veil.reason_against(gone[0].entry)))
    if veil.books or veil.hides_entries:
        kept = {change.outcome.key for change in rule.changes}
        changes = tuple(_without_reason(change, kept) for change in rule.changes)
        outcomes = tuple(change.outcome for change in changes)
        rule = replace(
            rule, changes=changes, resolution=replace(rule.resolution, outcomes=outcomes)
        )
    return rule


def _without_book(rule: RuleInForce) -> RuleInForce:
    """A rule that was wholly rewritten keeps its text, none of which is the book's."""
    is_rewritten = any(is_whole_rule(each.instruction) for each in _applied(rule.changes)) and all(
        span.origin is not None or not span.text.strip() for span in rule.resolution.spans
    )
    rule = replace(rule, changes=tuple(map(_as_written, rule.changes)))
    return _with_text(rule, None, keep=is_rewritten or rule.is_removed)


def _as_written(change: ChangeInForce) -> ChangeInForce:
    """Carrying it to this edition may have put the edition's heading and words into it."""
    if change.as_written is None:
        return change
    citation, instruction = change.as_written
    return replace(change, citation=citation, instruction=instruction, as_written=None)


def _without_changes(rule: RuleInForce, gone: list[ChangeInForce]) -> RuleInForce:
    kept = tuple(change for change in rule.changes if change not in gone)
    rule = replace(rule, changes=kept)
    # An erratum that a house rule overrides is still in the official text, and so in the diffs.
    has_written = bool(_applied(tuple(gone)))
    if has_written or any(change.entry.is_official for change in gone):
        return _with_text(rule, rule.resolution.printed, keep=rule.is_removed or not has_written)
    return rule


def _applied(changes: tuple[ChangeInForce, ...]) -> list[ChangeInForce]:
    edits = (change for change in changes if change.instruction.action is not Action.NOTE)
    return [edit for edit in edits if edit.outcome.state is State.APPLIED]


def _with_text(rule: RuleInForce, printed: str | None, *, keep: bool) -> RuleInForce:
    """With no diffs or old wordings, and unless we `keep` it, no text in force."""
    was = rule.resolution
    now = replace(was, printed=printed, official=None) if keep else Resolution(printed, None, None)

    def outcome(old: Outcome) -> Outcome:
        is_cited = old.state is State.APPLIED and not keep
        return replace(old, state=State.CITED if is_cited else old.state, replaced=None)

    changes = tuple(replace(change, outcome=outcome(change.outcome)) for change in rule.changes)
    return replace(rule, resolution=now, changes=changes, diff=(), errata_diff=())


def _without_reason(change: ChangeInForce, kept: set[int]) -> ChangeInForce:
    """A reason is free text, which may quote a book or name another entry."""
    if change.holds or change.outcome.rival in kept:
        return change
    reason = _("This didn't apply when the packet was published.")
    return replace(change, outcome=replace(change.outcome, reason=reason, rival=None))
