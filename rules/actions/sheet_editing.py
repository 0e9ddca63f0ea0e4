"""Starting a sheet in the browser."""

from django.db import transaction
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.actions.checks import checked_line
from rules.errors import InputError
from rules.models import Game, Group, Sheet
from rules.text.slugs import SlugPool, slugify


@transaction.atomic
def create_sheet(
    actor: Viewer, game: Game, group: Group, title: str, *, private: bool = False
) -> Sheet:
    """An empty house sheet. A private one leaves the plain slug for a public one to take."""
    access.require_editor(actor, group)
    game.raise_counter()
    title = checked_title(title)
    name = slugify(title) or "sheet"
    choices = [name, f"{group.slug}-{name.removeprefix(f'{group.slug}-')}"]
    slug = claim_switch(game, choices[1:] if private else choices)
    return game.sheets.create(slug=slug, group=group, title=title, is_private=private)


def checked_title(title: str) -> str:
    if not title.strip():
        raise InputError(_("Give it a title."))
    return checked_line(title.strip(), _("title"))


def claim_switch(game: Game, choices: list[str]) -> str:
    slug = SlugPool(game.switches.values_list("slug", flat=True)).claim(choices)
    return game.switches.create(slug=slug).slug
