"""Settling several verdicts at once."""

from collections.abc import Sequence

from django.db import transaction

from rules.access import Viewer
from rules.actions.carrying.deciding import confirm_official
from rules.models import Edition, ErrataEntry


@transaction.atomic
def confirm_all(actor: Viewer, entries: Sequence[ErrataEntry], edition: Edition | None) -> None:
    """All of them, or none if one is no longer as its author saw it."""
    for entry in entries:
        confirm_official(actor, entry, edition)
