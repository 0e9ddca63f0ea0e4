"""Writing and correcting an edition one rule at a time."""

import re
from dataclasses import dataclass

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.actions.binding.shelf import EditionText
from rules.actions.books.editions import bind_again, remove_edition
from rules.actions.books.identities import identify_new_rule
from rules.actions.books.storing import digest_of
from rules.actions.checks import checked_line
from rules.actions.pictures.storing import Album
from rules.actions.search import index_printed_rules
from rules.errors import InputError
from rules.importing.drafts import DraftRule
from rules.models import Edition, PrintedRule
from rules.models.books import NUMBER_LENGTH
from rules.text.changes import Position
from rules.text.citing.catalogue import Candidate

_LINK = re.compile(r"\]\(\.\./([^/()\s]+)/\)")
_UNSAVED = 0


@dataclass(frozen=True, slots=True)
class Printing:
    """What a book prints of one rule. `text` is canonical Markdown."""

    title: str
    text: str
    number: str = ""
    pages: tuple[int, ...] = ()


@transaction.atomic
def write_rule(
    actor: Viewer,
    edition: Edition,
    printing: Printing,
    beside: int | None = None,
    position: Position = Position.AFTER,
    rule_id: int | None = None,
) -> PrintedRule:
    """Add a rule at the end, or by the rule `beside`. `rule_id` is its identity, if it has one."""
    edition.book.game.raise_counter()
    access.require_edition_owner(actor, edition)
    outline = list(EditionText(edition).rules.values())
    at, parent = _place(outline, beside, position)
    row = _filled(PrintedRule(edition=edition, parent_id=parent, position=at), printing)
    new = Candidate(_UNSAVED, row.title, row.number, printing.pages, parent, row.text)
    outline.insert(at, new)
    row.rule_id = rule_id or identify_new_rule(edition, outline, new.key)
    edition.printed_rules.filter(position__gte=at).update(position=F("position") + 1)
    row.save()
    _catch_up(actor, edition, row.rule_id)
    return row


@transaction.atomic
def correct_rule(actor: Viewer, row: PrintedRule, printing: Printing) -> None:
    row.edition.book.game.raise_counter()
    access.require_edition_owner(actor, row.edition)
    _filled(row, printing).save(update_fields=["title", "number", "pages", "text"])
    _catch_up(actor, row.edition, row.rule_id)


@transaction.atomic
def remove_rule(actor: Viewer, row: PrintedRule) -> None:
    """Its sub-rules take its place. An edition goes with its last rule."""
    edition = row.edition
    edition.book.game.raise_counter()
    access.require_edition_owner(actor, edition)
    others = edition.printed_rules.exclude(pk=row.pk)
    if not others.exists():
        remove_edition(actor, edition)
        return
    others.filter(parent=row.rule_id).update(parent=row.parent_id)
    others.filter(position__gt=row.position).update(position=F("position") - 1)
    row.delete()
    edition.bindings.filter(beside=row.rule_id).delete()
    _catch_up(actor, edition, row.rule_id)


def _filled(row: PrintedRule, printing: Printing) -> PrintedRule:
    if not (printing.title or printing.number):
        raise InputError(_("Give the rule a title or a number, so that people can cite it."))
    row.title = checked_line(printing.title, _("title"))
    row.number = checked_line(printing.number, _("rule number"), NUMBER_LENGTH)
    row.pages, row.text = list(printing.pages), printing.text
    return row


def _place(
    outline: list[Candidate], beside: int | None, position: Position
) -> tuple[int, int | None]:
    """A new rule's place in reading order, and its parent."""
    if beside is None:
        return len(outline), None
    at = next((at for at, rule in enumerate(outline) if rule.key == beside), None)
    if at is None:
        raise InputError(_("That rule isn't in this book. Choose another place."))
    parent = beside if position in (Position.START, Position.END) else outline[at].parent
    if position in (Position.BEFORE, Position.START):
        return at + (position is Position.START), parent
    family: set[int | None] = {beside}
    for rule in outline[at + 1 :]:
        if rule.parent not in family:
            break
        family.add(rule.key)
    return at + len(family), parent


def _catch_up(actor: Viewer, edition: Edition, rule_id: int) -> None:
    """Bring all that is derived from an edition's text into line with one rule of it."""
    rules = as_drafted(edition)
    edition.digest = digest_of(rules)
    edition.save(update_fields=["digest"])
    Album(actor).show((rule.text for rule in rules), edition=edition)
    bind_again(edition, rule_id)
    index_printed_rules(edition, [rule_id])


def as_drafted(edition: Edition) -> list[DraftRule]:
    """The rules as a file with this very text would be read, so that the two digests agree."""
    slugs = edition.printed_rules.order_by("position").values_list("rule__slug", flat=True)
    links = {slug: f"](#rule-{index})" for index, slug in enumerate(slugs)}
    depths: dict[int | None, int] = {None: -1}
    rules = []
    for rule in EditionText(edition).rules.values():
        depths[rule.key] = depths[rule.parent] + 1
        text = _LINK.sub(lambda link: links.get(link[1], link[0]), rule.text)
        rules.append(DraftRule(rule.title, text, depths[rule.key], rule.number, rule.pages))
    return rules
