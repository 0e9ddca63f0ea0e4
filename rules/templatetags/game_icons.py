from django import template
from django.http import HttpRequest

from rules import access
from rules.models import Game
from rules.views.requests import viewer_of

register = template.Library()


@register.filter
def may_add_icons(request: HttpRequest, game: Game) -> bool:
    return access.may_add_icons(viewer_of(request), game)
