"""An event's scoring on a page."""

from django import template

from rules.forms.packets.calculator import CalculatorForm
from rules.publishing.scoring import Scoring, wording

register = template.Library()
register.filter("band_rows", wording.band_rows)
register.filter("terms", wording.terms)


@register.simple_tag
def blank_calculator(scoring: Scoring) -> CalculatorForm:
    return CalculatorForm(scoring)
