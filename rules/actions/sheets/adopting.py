"""The curator takes over the publisher's errata that another group entered."""

from django.db import transaction
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.actions.binding.reciting import bind_afresh
from rules.actions.discussion.threads import pass_to_curator
from rules.actions.entries.statuses import hold_back, moving
from rules.actions.following.alerts import alert_to_errata
from rules.actions.sheets.changing_hands import leave_hidden_behind
from rules.actions.sheets.storing import checked_source
from rules.errors import InputError
from rules.models import Sheet


@transaction.atomic
def adopt_sheet(actor: Viewer, sheet: Sheet, source: str) -> None:
    """It becomes official and the curator's, under the same links, and credits who entered it."""
    game = sheet.game
    game.raise_counter()
    access.require_curator(actor, game)
    sheet.refresh_from_db()
    group = sheet.group
    if not group or not sheet.is_entered or sheet.is_private or sheet.deleted_at:
        raise InputError(_("Only public errata that a group has entered can be adopted."))
    sheet.source = checked_source(source or sheet.source)
    if not (sheet.source or sheet.credit):
        raise InputError(_("Official errata name their source. Give a link to it."))
    leave_hidden_behind(sheet, group)
    sheet.credit = f"{sheet.credit} {_('Entered by %s.') % group}".strip()
    sheet.group, sheet.is_official, sheet.is_entered = game.curator, True, False
    sheet.save()
    with moving(actor, sheet):
        for entry in sheet.entries.order_by("position"):
            hold_back(actor, entry, former="")
    pass_to_curator(game)
    bind_afresh(sheet)
    alert_to_errata(actor, sheet, set(sheet.entries.values_list("pk", flat=True)))
