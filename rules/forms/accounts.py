"""django-allauth's forms in our own words, and the forms for one's own account."""

from typing import Any, cast

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.account.utils import filter_users_by_email
from django import forms
from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.core.validators import RegexValidator
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from rules.models import User

# No @, so that nobody's name is somebody else's e-mail.
NAME_VALIDATORS = [
    RegexValidator(
        r"\A[^@\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]{1,150}\Z",
        _("Give a name of up to 150 characters, without an @. Your e-mail has its own box."),
    )
]
_NAME_HINT = _("You sign in with it. It shows in the history of any rule that you write.")
_PASSWORD_HINT = _("At least 8 characters. A few unrelated words are best.")


class Reworded(forms.Form):
    """Takes a label and a hint for each field from `wording`, and shows no placeholders."""

    wording: dict[str, tuple[Any, Any]] = {}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.label, field.help_text = self.wording.get(name, (field.label, field.help_text))
            field.widget.attrs.pop("placeholder", None)


class LoginForm(Reworded, allauth.LoginForm):
    wording = {"login": (_("Your name or e-mail"), ""), "password": (_("Password"), "")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].widget.attrs.update(autocomplete="username", autocapitalize="none")

    def is_signup_open(self) -> bool:
        return bool(get_adapter().is_open_for_signup(self.request))


class SignupForm(Reworded, allauth.SignupForm):  # type: ignore[misc]
    wording = {
        "username": (_("Your name"), _NAME_HINT),
        "email": (_("E-mail"), _("Only for getting back in. It isn't shown to your groups.")),
        "password1": (_("Password"), _PASSWORD_HINT),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"].required = bool(settings.EMAIL_HOST)

    def clean_email(self) -> str:
        forms.EmailField(max_length=254, required=False).clean(self.cleaned_data["email"])
        return super().clean_email()

    def save(self, request: HttpRequest) -> User:
        """In one transaction, where django-allauth has one for the account and one for its address.

        The password is hashed first, since that is slow and other writers would have to wait.
        """
        hashed = make_password(self.cleaned_data.pop("password1"))
        with transaction.atomic():
            user = cast(User, super().save(request))
            user.password = hashed
            user.save(update_fields=["password"])
        return user


class ResetPasswordForm(Reworded, allauth.ResetPasswordForm):
    wording = {"email": (_("Your account's e-mail"), "")}


class NewPassword(Reworded):
    wording = {
        "oldpassword": (_("Current password"), ""),
        "password1": (_("New password"), _PASSWORD_HINT),
        "password2": (_("New password again"), ""),
    }


class ResetPasswordKeyForm(NewPassword, allauth.ResetPasswordKeyForm):
    pass


class ChangePasswordForm(NewPassword, allauth.ChangePasswordForm):
    pass


class SetPasswordForm(NewPassword, allauth.SetPasswordForm):
    pass


class ConfirmedForm(forms.Form):
    """Asks for the password again. Wrong guesses count towards the sign-in limit."""

    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, data: Any = None) -> None:
        super().__init__(data)
        self.user = user

    def clean_password(self) -> None:
        if not get_adapter().reauthenticate(self.user, self.cleaned_data["password"]):
            raise forms.ValidationError(_("That isn't your password. Type it again."))


class DetailsForm(ConfirmedForm):
    name = forms.CharField(label=_("Your name"), help_text=_NAME_HINT, max_length=150)
    email = forms.EmailField(label=_("E-mail"), max_length=254)
    field_order = ["name", "email"]

    def __init__(self, user: User, data: Any = None) -> None:
        super().__init__(user, data)
        self.initial = {"name": user.username, "email": user.email}
        self.fields["email"].required = bool(settings.EMAIL_HOST)

    def clean_name(self) -> str:
        name = self.cleaned_data["name"]
        is_theirs = name.lower() == self.user.username.lower()
        return str(get_adapter().clean_username(name, shallow=is_theirs))

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        if email and any(other != self.user for other in filter_users_by_email(email)):
            raise get_adapter().validation_error("email_taken")
        return email
