"""Which of a sheet's tools to offer on the reader's pages. A visitor costs no query."""

from django import template

from rules import access
from rules.queries.authoring.deleted import deleted_things
from rules.queries.choices import Choices
from rules.queries.values import SheetInfo

register = template.Library()


@register.filter
def edits(choices: Choices, sheet: SheetInfo) -> bool:
    return access.may_edit(choices.viewer, sheet.group_id)


@register.filter
def may_adopt(choices: Choices, sheet: SheetInfo) -> bool:
    is_offered = sheet.is_entered and not sheet.is_private
    return is_offered and access.may_adopt(choices.viewer, choices.game)


@register.filter
def has_deleted(choices: Choices) -> bool:
    return bool(choices.viewer.user and deleted_things(choices.viewer, choices.game))
