"""The event's details, and the organiser's own sections."""

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rules.access import Viewer
from rules.actions.packets.drafts import hold_plan, save_plan
from rules.actions.packets.sections import raise_section, remove_section, save_section
from rules.actions.pictures.uploads import upload_picture
from rules.errors import InputError
from rules.forms.base import reporting_to
from rules.forms.packets.assembling import DetailsForm, SectionForm
from rules.forms.pictures import PictureFileField
from rules.models import Packet
from rules.publishing.plans import plan_of
from rules.views.packets.lookups import editable_packet
from rules.views.writing import signed_in

# Enough for a printed cover, and little for a hall of phones to fetch.
_LOGO_SIDE = 640


@signed_in
def details(request: HttpRequest, viewer: Viewer, code: str) -> HttpResponse:
    packet = editable_packet(viewer, code)
    form = DetailsForm(None, plan_of(packet))
    if request.method == "POST":
        data, refusal = _with_logo(request, viewer)
        with transaction.atomic():
            form = DetailsForm(data, hold_plan(viewer, packet))
            if refusal:
                form.add_error("new_logo", refusal)
            if form.is_valid():
                with reporting_to(form):
                    save_plan(viewer, packet, **form.changes())
                    return _saved(request, packet, _("Saved."))
    return render(request, "packets/assembling/details.html", {"packet": packet, "form": form})


def _with_logo(request: HttpRequest, viewer: Viewer) -> tuple[QueryDict, str]:
    """The form with the path of the logo that came with it, or else why that was refused."""
    data = request.POST.copy()
    if (file := request.FILES.get("new_logo")) is None:
        return data, ""
    try:
        picture = upload_picture(viewer, *PictureFileField.read(file), side=_LOGO_SIDE)
    except InputError as error:
        return data, str(error)
    data["logo"] = picture.get_absolute_url()
    data.pop("no_logo", None)
    return data, ""


@signed_in
def section(
    request: HttpRequest, viewer: Viewer, code: str, number: int | None = None
) -> HttpResponse:
    packet = editable_packet(viewer, code)
    if request.method == "POST":
        with transaction.atomic():
            form = SectionForm(request.POST, hold_plan(viewer, packet), number)
            with reporting_to(form):
                if "remove" in request.POST:
                    _remove(viewer, packet, form)
                    return _saved(request, packet, _("The section is removed."))
                if form.is_valid():
                    save_section(viewer, packet, form.at, form.section())
                    return _saved(request, packet, _("Saved."))
    else:
        plan = plan_of(packet)
        if number and number > len(plan.sections):
            raise Http404
        form = SectionForm(None, plan, number)
    return render(request, "packets/assembling/section.html", {"packet": packet, "form": form})


def _remove(viewer: Viewer, packet: Packet, form: SectionForm) -> None:
    if form.at is None:
        return
    if form.is_stale:
        raise InputError(_("Somebody has just changed this section. Read it before you remove it."))
    remove_section(viewer, packet, form.at)


@require_POST
@signed_in
def move_section(request: HttpRequest, viewer: Viewer, code: str) -> HttpResponse:
    packet = editable_packet(viewer, code)
    raise_section(viewer, packet, request.POST.get("up", ""))
    return redirect(reverse("packet-edit", args=[packet.code], fragment="sections"))


def _saved(request: HttpRequest, packet: Packet, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect("packet-edit", packet.code)
