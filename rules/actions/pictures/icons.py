"""Adding, altering and removing a game's icons."""

import unicodedata

from django.db import transaction
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.actions.checks import checked_line, quote
from rules.actions.pictures.storing import delete_unused_pictures, store_picture
from rules.errors import InputError
from rules.importing.drafts import DraftPicture
from rules.models import Game, Group, Icon, PictureUse
from rules.models.pictures import LABEL_LENGTH
from rules.text.icons import LONGEST_NAME, NAME

MOST_PER_GROUP = 200
_FORMER_NAMES_KEPT = 10


@transaction.atomic
def add_icon(
    actor: Viewer, game: Game, group: Group | None, name: str, label: str, picture: DraftPicture
) -> Icon:
    """With no label, its name is what is read aloud."""
    access.require_icon_adder(actor, game)
    access.require_editor(actor, group)
    game.raise_counter()
    if game.icons.filter(group=group).count() >= MOST_PER_GROUP:
        message = _("A group can add %d icons to a game. Remove one that you no longer use.")
        raise InputError(message % MOST_PER_GROUP)
    return _save(Icon(game=game, group=group), name, label, picture)


@transaction.atomic
def alter_icon(
    actor: Viewer, icon: Icon, name: str, label: str, picture: DraftPicture | None = None
) -> Icon:
    access.require_icon_keeper(actor, icon)
    icon.game.raise_counter()
    _save(icon, name, label, picture)
    delete_unused_pictures()
    return icon


@transaction.atomic
def remove_icon(actor: Viewer, icon: Icon) -> None:
    """Texts go back to showing its name. Published packets keep it."""
    access.require_icon_keeper(actor, icon)
    icon.game.raise_counter()
    icon.delete()
    delete_unused_pictures()


def _save(icon: Icon, name: str, label: str, picture: DraftPicture | None) -> Icon:
    name = _checked_name(icon, name)
    label = checked_line(label, _("label"), LABEL_LENGTH) or name.replace("-", " ")
    former = [each for each in (icon.name, *icon.former_names) if each not in ("", name)]
    icon.name, icon.label, icon.former_names = name, label, former[:_FORMER_NAMES_KEPT]
    if picture:
        icon.picture = store_picture(picture)
    icon.save()
    PictureUse.objects.update_or_create(icon=icon, defaults={"picture_id": icon.picture_id})
    return icon


def _checked_name(icon: Icon, typed: str) -> str:
    name = "-".join(unicodedata.normalize("NFC", typed).strip("{} ").lower().split())
    if not NAME.fullmatch(name):
        message = _(
            "“%(name)s” can't name an icon. Use up to %(most)d letters, digits and hyphens, "
            "as in “critical-hit”."
        )
        raise InputError(message % {"name": quote(typed), "most": LONGEST_NAME})
    if icon.game.icons.filter(name=name).exclude(pk=icon.pk).exists():
        raise InputError(_("This game already has an icon “%s”. Choose another name.") % name)
    return name
