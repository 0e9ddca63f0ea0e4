"""What waits for a group."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from rules import access
from rules.access import Viewer
from rules.models import Group
from rules.queries.queue import piles_for
from rules.views.writing import signed_in

_PER_PILE = 20


@require_safe
@signed_in
def queue(request: HttpRequest, viewer: Viewer, slug: str) -> HttpResponse:
    group = get_object_or_404(Group, slug=slug)
    access.require_editor(viewer, group)
    piles = []
    for pile in piles_for(viewer, [group.pk]):
        number = request.GET.get("page") if request.GET.get("pile") == pile.key else 1
        page = Paginator(pile.rows, _PER_PILE).get_page(number)
        if page.paginator.count:
            piles.append((pile, page, [pile.show(row) for row in page]))
    return render(request, "approvals/queue.html", {"group": group, "piles": piles})
