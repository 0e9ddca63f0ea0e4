"""Reading one's notices, and choosing whether they also come by e-mail."""

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from rules import access
from rules.access import Viewer
from rules.actions.following import choices
from rules.errors import InputError
from rules.forms.following import ReadForm
from rules.models import Subscription
from rules.queries.following.inbox import in_words, visible_notices
from rules.queries.following.people import confirmed_addresses
from rules.queries.following.watches import is_subscribed, visible_watches
from rules.views.paging import open_ended_page
from rules.views.writing import signed_in

_PER_PAGE = 30


@signed_in
def inbox(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if request.method == "POST":
        form = ReadForm(request.POST)
        if form.is_valid() and form.cleaned_data["one"]:
            choices.mark_read(viewer, form.cleaned_data["one"])
        elif form.is_valid() and form.cleaned_data["up_to"]:
            choices.mark_all_read(viewer, up_to=form.cleaned_data["up_to"])
        return redirect(request.get_full_path())
    notices = visible_notices(viewer)
    page = open_ended_page(notices, _PER_PAGE, request.GET.get("page"))
    unread = notices.filter(read_at=None).order_by("-pk").values_list("pk", flat=True)
    context = {
        "page": page,
        "notices": in_words(viewer, page),
        "last_unread": unread.first(),
        "has_mail": bool(settings.EMAIL_HOST),
    }
    return render(request, "following/inbox.html", context)


@signed_in
def open_notice(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    notices = access.require_account(viewer).notices.filter(pk=pk)
    if not (told := in_words(viewer, notices)):
        raise Http404
    choices.mark_read(viewer, pk)
    return redirect(told[0].card.url)


@signed_in
def following(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    user = access.require_account(viewer)
    if request.method == "POST":
        _choose_mail(request, viewer)
        return redirect("following")
    context = {
        "page": Paginator(visible_watches(viewer), _PER_PAGE).get_page(request.GET.get("page")),
        "has_mail": bool(settings.EMAIL_HOST),
        "is_confirmed": confirmed_addresses().filter(user=user).exists(),
        "is_subscribed": is_subscribed(viewer),
    }
    return render(request, "following/following.html", context)


# A mail program posts here with no cookie (RFC 8058). The token is the proof.
@csrf_exempt
@never_cache
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """Scanners open every link in an e-mail, so a GET only asks."""
    subscription = get_object_or_404(Subscription, token=token)
    if request.method == "POST":
        choices.unsubscribe(subscription.user)
    is_on = subscription.is_on and request.method != "POST"
    return render(request, "following/unsubscribe.html", {"is_on": is_on})


def _choose_mail(request: HttpRequest, viewer: Viewer) -> None:
    if request.POST.get("mail") != "on":
        choices.unsubscribe(access.require_account(viewer))
        messages.success(request, _("Notices now stay in your inbox here."))
        return
    try:
        choices.subscribe(viewer)
    except InputError as error:
        messages.error(request, str(error))
    else:
        messages.success(request, _("New notices will come by e-mail too."))
