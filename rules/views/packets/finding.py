"""The code box, and an event's calendar file."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from rules.publishing.calendar import calendar_file
from rules.publishing.codes import ALPHABET, LENGTH, code_in
from rules.publishing.frozen import FrozenReading
from rules.publishing.versions import find_version
from rules.queries.takedowns.finding import against_packet
from rules.views.addresses import full_url
from rules.views.desk import Desk
from rules.views.packets.guessing import Guess
from rules.views.packets.reading import packet_view
from rules.views.requests import viewer_of

_LONGEST_PASTE = 2000


@require_safe
def find(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code", "")[:_LONGEST_PASTE].replace("\0", "").strip()
    if not typed:
        return _box(request, typed)
    code = code_in(typed)
    if fault := _slip_in(code):
        return _box(request, typed, fault, 404)
    guess = Guess(request, code)
    if guess.wait:
        response = _box(request, typed, guess.refusal, 429)
        response["Retry-After"] = str(guess.wait)
        return response
    if version := find_version(viewer_of(request), code):
        guess.count(is_right=True)
        return redirect(version.packet)
    if against_packet(viewer_of(request), code):
        return redirect("packet", code)
    guess.count(is_right=False)
    fault = _("No packet has that code. Check it against the sign, or ask the organiser.")
    return _box(request, typed, fault, 404)


def _slip_in(code: str) -> str:
    """What shows, with no look-up, that this isn't a code."""
    if len(code) != LENGTH:
        return _("A code has %d letters and digits. Check it, or paste the event's link.") % LENGTH
    if strays := [character for character in code if character not in ALPHABET]:
        return _("Codes never have “%s” in them. Look at that character again.") % strays[0]
    return ""


def _box(request: HttpRequest, typed: str, fault: str = "", status: int = 200) -> HttpResponse:
    return render(request, "packets/find.html", {"typed": typed, "fault": fault}, status=status)


@packet_view
def calendar(desk: Desk) -> HttpResponse:
    assert isinstance(desk.reading, FrozenReading)
    version, event = desk.reading.version, desk.reading.snapshot
    if event.date is None:
        raise Http404
    link = full_url(desk.request, version.packet.get_absolute_url())
    return HttpResponse(
        calendar_file(version, event, link),
        "text/calendar; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="event.ics"'},
    )
