"""Sending a picture: from a text's toolbar, or on a page of its own."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from rules.access import Viewer
from rules.actions.pictures.uploads import KEPT_FOR, upload_picture
from rules.forms.base import reporting_to
from rules.forms.pictures import UploadForm
from rules.views.limits import PICTURES
from rules.views.throttling import spend_or_refuse
from rules.views.writing import signed_in

_UPLOADED = "uploaded-picture"


@signed_in
def upload(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    wants_json = not request.accepts("text/html")
    if form.is_valid():
        with reporting_to(form, "picture"):
            spend_or_refuse(request, PICTURES)
            line = form.markdown(upload_picture(viewer, *form.cleaned_data["picture"]))
            if wants_json:
                return JsonResponse({"markdown": line})
            request.session[_UPLOADED] = line
            messages.success(request, _("Your picture is ready."))
            return redirect("picture-new")
    if wants_json:
        errors = [error for field in form for error in field.errors]
        return JsonResponse({"errors": errors}, status=400)
    context = {"form": form, "line": request.session.pop(_UPLOADED, ""), "days": KEPT_FOR.days}
    return render(request, "pictures/upload.html", context)
