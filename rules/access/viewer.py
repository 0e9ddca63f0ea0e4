"""Who is asking."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.db.models import Q

from rules.models import Membership, User
from rules.models.people import Role
from rules.models.prepared import Prepared, Slot

_ROLES = Prepared(Membership.objects.filter(user=Slot("user")).values_list("group", "role"))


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
        return cls(user, dict(_ROLES.rows(user=user.pk)))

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
        roles = frozenset((group, role == Role.MEMBER) for group, role in self.roles.items())
        return roles, self.is_operator, self.is_administrator, self.is_audience, self.revealed

    @property
    def is_administrator(self) -> bool:
        return self.is_operator or (self.user is not None and self.user.is_superuser)

    def is_person(self, user_id: int | None) -> bool:
        return self.user is not None and self.user.pk == user_id

    def belongs_to(self, group_id: int | None) -> bool:
        return self.is_operator or group_id in self.roles


PUBLIC = Viewer()
OPERATOR = Viewer(is_operator=True)


def in_their_groups(viewer: Viewer, lookup: str) -> Q:
    if viewer.is_operator:
        return Q(**{f"{lookup}__isnull": False})
    return Q(**{f"{lookup}__in": list(viewer.roles)})


def is_theirs(viewer: Viewer, lookup: str) -> Q:
    """That `lookup` names them. A visitor is not the author of what has lost its author."""
    return Q(**{f"{lookup}__in": [viewer.user] if viewer.user else []})
