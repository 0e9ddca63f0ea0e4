from django.contrib.auth.models import AbstractUser
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from rules.models.base import SLUG_LENGTH, TITLE_LENGTH, new_token, one_of


class User(AbstractUser):
    """A person with an account. `is_superuser` makes them an administrator of the site."""

    # Until their first notice or watch, pages neither show an inbox nor spend a query on it.
    has_inbox = models.BooleanField(default=False)
    # Made by the demo. It is inactive, and has no password and no e-mail.
    is_demo = models.BooleanField(default=False)


class Group(models.Model):
    """A club, an organiser or a publisher."""

    slug = models.SlugField(max_length=SLUG_LENGTH, unique=True, allow_unicode=True)
    name = models.CharField(max_length=TITLE_LENGTH)
    about = models.TextField(blank=True)
    is_demo = models.BooleanField(default=False)
    approvals_needed = models.PositiveSmallIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("group", args=[self.slug])


class Role(models.TextChoices):
    OWNER = "owner", _("Owner")
    EDITOR = "editor", _("Editor")
    MEMBER = "member", _("Member")


class Membership(models.Model):
    group = models.ForeignKey(Group, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role, default=Role.MEMBER)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "group"], name="one_role_per_group"),
            one_of("role", Role.values, "membership_role_known"),
        ]

    def __str__(self) -> str:
        return f"{self.user} in {self.group}"


# A link can be passed on, so it never makes an owner.
INVITED_ROLES = (Role.MEMBER, Role.EDITOR)


class Invitation(models.Model):
    """A link that lets anyone who has it into a group, until it expires or is deleted."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="invitations")
    role = models.CharField(max_length=10, choices=Role)
    token = models.CharField(max_length=40, unique=True, default=new_token)
    expires_at = models.DateTimeField()

    class Meta:
        constraints = [one_of("role", INVITED_ROLES, "invitation_role_known")]

    def __str__(self) -> str:
        return f"Invitation to {self.group}"

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.token])
