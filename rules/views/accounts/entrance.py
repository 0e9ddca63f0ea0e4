"""Getting in: the django-allauth pages that we add to, and the first administrator's."""

from typing import Any

from allauth.account import views
from allauth.account.adapter import get_adapter
from django.conf import settings
from django.contrib import messages
from django.db import IntegrityError
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from rules.actions.people.administration import become_first_administrator
from rules.forms.accounts import SignupForm
from rules.forms.base import reporting_to
from rules.queries.people import is_setup_token
from rules.views.requests import viewer_of
from rules.views.writing import posted


class SignupView(views.SignupView):
    def form_valid(self, form: SignupForm) -> Any:
        try:
            return super().form_valid(form)
        except IntegrityError:
            # A double tap: both requests found the name free.
            form.add_error("username", _("This name has just been taken. If by you, sign in."))
            return self.form_invalid(form)


class PasswordResetView(views.PasswordResetView):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not settings.EMAIL_HOST:
            return render(request, "account/password_reset_by_hand.html")
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: Form) -> HttpResponse:
        with reporting_to(form):
            return super().form_valid(form)
        return self.form_invalid(form)


@never_cache
def setup(request: HttpRequest, token: str) -> HttpResponse:
    """Makes an administrator of whoever is signed in, or else of a new account."""
    if not is_setup_token(token):
        return render(request, "accounts/setup_used.html", status=404)
    known = viewer_of(request).user
    data = posted(request)
    signup = SignupForm(data)
    form = Form(data) if known else signup
    if form.is_valid():
        with reporting_to(form):
            user = become_first_administrator(token, lambda: known or signup.save(request))
            get_adapter().login(request, user)
            messages.success(request, _("You are this site's administrator."))
            return redirect("yours")
    return render(request, "accounts/setup.html", {"form": form})
