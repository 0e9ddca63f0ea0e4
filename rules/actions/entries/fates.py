"""Remembering which wordings the public has had, so that history shows it no others."""

from rules import access
from rules.models import ErrataEntry, Game, RevisionFate
from rules.models.entries import Fate


def note_public_wordings(game: Game) -> None:
    """Call it last in a write that rewords entries or lets more people see them.

    Any earlier, a save that both publishes a draft and rewords it would expose the draft.
    """
    public = ErrataEntry.objects.filter(access.readable_entries(access.PUBLIC), sheet__game=game)
    unnoted = public.filter(live_revision__isnull=False, live_revision__outcome=None)
    RevisionFate.objects.bulk_create(
        RevisionFate(revision_id=pk, fate=Fate.PUBLIC)
        for pk in unnoted.values_list("live_revision", flat=True)
    )
