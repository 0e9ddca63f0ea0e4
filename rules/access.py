"""Every decision about who may see or do what."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.utils.translation import gettext as _

from rules.models import Book, Edition, ErrataEntry, Game, Group, Icon, PacketVersion, Sheet, User
from rules.models.entries import Fate
from rules.models.packets import Audience, Visibility
from rules.models.people import Role
from rules.text.entries import Status


@dataclass(frozen=True)
class Viewer:
    """Who is reading or writing: their role in each of their groups, by the group's id.

    An administrator may change anything public, but reads no group's private text. Only the
    operator, who runs commands beside the database, has no limits.

    An audience stands for all who will read a packet's version. It sees no drafts, and it sees
    the private sheets whose ids are `revealed`.
    """

    user: User | None = None
    roles: Mapping[int, str] = field(default_factory=dict)
    is_operator: bool = False
    is_audience: bool = False
    revealed: frozenset[int] = frozenset()

    @classmethod
    def of(cls, user: AbstractBaseUser | AnonymousUser) -> "Viewer":
        if not isinstance(user, User):
            return PUBLIC
        return cls(user, dict(user.memberships.values_list("group_id", "role")))

    @classmethod
    def member_of(cls, group_id: int | None) -> "Viewer":
        """Any plain member of a group, and of no other."""
        return PUBLIC if group_id is None else cls(roles={group_id: Role.MEMBER})

    @classmethod
    def audience(cls, group_id: int | None, revealed: Iterable[int] = ()) -> "Viewer":
        """A group's members, or with no group the public."""
        return replace(cls.member_of(group_id), is_audience=True, revealed=frozenset(revealed))

    @property
    def sight(self) -> Hashable:
        """Equal for two viewers only if they see the same books and sheets."""
        return frozenset(self.roles), self.is_operator, self.is_audience, self.revealed

    @property
    def is_administrator(self) -> bool:
        return self.is_operator or (self.user is not None and self.user.is_superuser)

    def belongs_to(self, group_id: int | None) -> bool:
        return self.is_operator or group_id in self.roles


PUBLIC = Viewer()
OPERATOR = Viewer(is_operator=True)
KEPT_ENTRIES = Q(deleted_at=None, sheet__deleted_at=None)


def may_see(viewer: Viewer, private_to: int | None) -> bool:
    """Whether they may see something that is public, or else private to this group."""
    return private_to is None or viewer.belongs_to(private_to)


def may_see_drafts(viewer: Viewer, group_id: int | None) -> bool:
    if viewer.is_audience:
        return False
    return viewer.is_administrator if group_id is None else viewer.belongs_to(group_id)


def _in_their_groups(viewer: Viewer, lookup: str) -> Q:
    if viewer.is_operator:
        return Q(**{f"{lookup}__isnull": False})
    return Q(**{f"{lookup}__in": list(viewer.roles)})


def readable_editions(viewer: Viewer) -> Q:
    return Q(private_to=None) | _in_their_groups(viewer, "private_to")


def readable_sheets(viewer: Viewer) -> Q:
    shown = Q(is_private=False) | Q(pk__in=viewer.revealed)
    return Q(deleted_at=None) & (shown | _in_their_groups(viewer, "group"))


def readable_entries(viewer: Viewer) -> Q:
    if viewer.is_audience:
        sheets = Sheet.objects.filter(readable_sheets(viewer))
        return KEPT_ENTRIES & Q(sheet__in=sheets) & ~Q(status=Status.DRAFT)
    readable = Q(sheet__is_private=False) & ~Q(status=Status.DRAFT)
    if viewer.is_administrator:
        readable |= Q(sheet__group=None)
    return KEPT_ENTRIES & (readable | _in_their_groups(viewer, "sheet__group"))


def editable_sheets(viewer: Viewer) -> Q:
    """Deleted ones too: their editors can restore them."""
    editable = Q(group__in=[pk for pk in viewer.roles if may_edit(viewer, pk)])
    if viewer.is_operator:
        editable = Q(group__isnull=False)
    return editable | Q(group=None) if viewer.is_administrator else editable


def editable_imports(viewer: Viewer) -> Q:
    """A draft is its group's editors' alone, for as long as the sheet that it updates is theirs."""
    sheets = Sheet.objects.filter(editable_sheets(viewer), deleted_at=None)
    return editable_sheets(viewer) & (Q(sheet=None) | Q(sheet__in=sheets))


def may_adopt(viewer: Viewer, game: Game) -> bool:
    """Whether they may make the errata that another group entered the game's official ones."""
    return may_edit(viewer, game.curator_id)


def readable_revisions(viewer: Viewer) -> Q:
    """Outside the group that wrote it, a wording is read only if it has been live in public."""
    entries = ErrataEntry.objects.filter(readable_entries(viewer))
    readable = Q(live_in__isnull=False) | Q(outcome__fate=Fate.PUBLIC)
    if viewer.is_administrator:
        readable |= Q(entry__sheet__group=None)
    readable |= Q(outcome__kept_by=None) & _in_their_groups(viewer, "entry__sheet__group")
    return Q(entry__in=entries) & (readable | _in_their_groups(viewer, "outcome__kept_by"))


def may_copy(viewer: Viewer, group_id: int | None, *, is_private: bool) -> bool:
    """A copy can be made public, so what is private is copied only by its own editors."""
    if is_private:
        return may_edit(viewer, group_id)
    return viewer.is_operator or viewer.user is not None


def require_copier(viewer: Viewer, sheet: Sheet) -> None:
    if not may_copy(viewer, sheet.group_id, is_private=sheet.is_private):
        raise PermissionDenied(_("Only its group's owners and editors can copy a private sheet."))


def readable_versions(viewer: Viewer) -> Q:
    public = Q(audience=Audience.PUBLIC) & ~Q(packet__visibility=Visibility.MEMBERS)
    return public | _in_their_groups(viewer, "packet__group")


def listable_versions(viewer: Viewer) -> Q:
    """Which of the readable ones a list may name: an unlisted packet's link is its key."""
    return Q(packet__visibility=Visibility.PUBLIC) | _in_their_groups(viewer, "packet__group")


def known_packets(viewer: Viewer) -> Q:
    """Outside its group, a packet exists only once there is a version to read."""
    published = PacketVersion.objects.filter(readable_versions(viewer)).values("packet")
    return _in_their_groups(viewer, "group") | Q(pk__in=published)


def editable_packets(viewer: Viewer) -> Q:
    if viewer.is_operator:
        return Q(group__isnull=False)
    return Q(group__in=[pk for pk in viewer.roles if may_edit(viewer, pk)])


def may_edit(viewer: Viewer, group_id: int | None) -> bool:
    """Whether they may write for this group; what has no group is the administrators'."""
    if group_id is None:
        return viewer.is_administrator
    return viewer.is_operator or viewer.roles.get(group_id) in (Role.OWNER, Role.EDITOR)


def require_editor(viewer: Viewer, group: Group | None) -> None:
    if not may_edit(viewer, group.pk if group else None):
        raise PermissionDenied(_("Only this group's owners and editors can do that."))


def require_curator(viewer: Viewer, game: Game) -> None:
    if not may_edit(viewer, game.curator_id):
        raise PermissionDenied(_("Only the group that curates this game can do that."))


def require_account(viewer: Viewer) -> User:
    if viewer.user is None:
        raise PermissionDenied(_("Sign in to do that."))
    return viewer.user


def require_administrator(viewer: Viewer) -> None:
    if not viewer.is_administrator:
        raise PermissionDenied(_("Only the site's administrators can do that."))


def may_manage(viewer: Viewer, group_id: int) -> bool:
    """Whether they may rename this group and say who is in it.

    Administrators may not: they could let themselves in, and read its private text.
    """
    return viewer.is_operator or viewer.roles.get(group_id) == Role.OWNER


def require_owner(viewer: Viewer, group: Group) -> None:
    if not may_manage(viewer, group.pk):
        raise PermissionDenied(_("Only this group's owners can do that."))


def require_member(viewer: Viewer, group: Group) -> None:
    if not viewer.belongs_to(group.pk):
        raise PermissionDenied(_("Only this group's members can do that."))


def may_alter_book(viewer: Viewer, book: Book) -> bool:
    """Its names and link are the curator's to alter, and the group's that named it."""
    is_namer = book.named_by_id is not None and may_edit(viewer, book.named_by_id)
    return is_namer or may_edit(viewer, book.game.curator_id)


def require_book_namer(viewer: Viewer, book: Book) -> None:
    if not may_alter_book(viewer, book):
        raise PermissionDenied(
            _("Only the game's curator, or the group that named this book, can do that.")
        )


def may_alter_edition(viewer: Viewer, edition: Edition) -> bool:
    """A private edition is its group's, and a public one the curator's."""
    return may_edit(viewer, edition.private_to_id or edition.book.game.curator_id)


def require_edition_owner(viewer: Viewer, edition: Edition) -> None:
    if not may_alter_edition(viewer, edition):
        raise PermissionDenied(_("Only the editors of the group that keeps this text can do that."))


def own_book_uploads(viewer: Viewer) -> Q:
    return Q(uploader=viewer.user)


def may_appoint_owner(viewer: Viewer, group: Group) -> bool:
    """A group that a command made, or whose last person deleted their account, has no owner."""
    return viewer.is_administrator and not group.memberships.filter(role=Role.OWNER).exists()


def own_uploads(viewer: Viewer) -> Q:
    return Q(uploader__in=[viewer.user] if viewer.user else [])


def require_uploader(viewer: Viewer) -> User:
    if viewer.user is None:
        raise PermissionDenied(_("Sign in to add a picture."))
    return viewer.user


def groups_adding_icons(viewer: Viewer, game: Game) -> list[Group]:
    """The groups that they write for, of those that write for this game."""
    theirs = [group_id for group_id in viewer.roles if may_edit(viewer, group_id)]
    if not theirs:
        return []
    writes = (
        Q(pk=game.curator_id)
        | Q(pk__in=game.sheets.filter(deleted_at=None).values("group"))
        | Q(pk__in=game.books.values("editions__private_to"))
        | Q(pk__in=game.icons.values("group"))
    )
    return list(Group.objects.filter(writes, pk__in=theirs).order_by("name"))


def may_add_icons(viewer: Viewer, game: Game) -> bool:
    return may_edit(viewer, game.curator_id) or bool(groups_adding_icons(viewer, game))


def require_icon_adder(viewer: Viewer, game: Game) -> None:
    if not may_add_icons(viewer, game):
        raise PermissionDenied(_("Only groups that write rules for this game can add its icons."))


def may_alter_icon(viewer: Viewer, icon: Icon) -> bool:
    return may_edit(viewer, icon.group_id) or may_edit(viewer, icon.game.curator_id)


def require_icon_keeper(viewer: Viewer, icon: Icon) -> None:
    if not may_alter_icon(viewer, icon):
        raise PermissionDenied(
            _("Only the group that added this icon, or the one that curates the game, can do that.")
        )


def may_write(viewer: Viewer) -> bool:
    """Whether there is anything at all that they edit."""
    return any(may_edit(viewer, group_id) for group_id in (None, *viewer.roles))
