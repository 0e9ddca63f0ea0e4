"""Links to PDFs, and the address that their QR codes will hold."""

from django import template

from rules.views.links import Links
from rules.views.packets.printing import site_of

register = template.Library()
register.filter("printed_site", site_of)


@register.filter
def pdf_url(links: Links, cut: str) -> str:
    return links.to(f"{cut}.pdf")


@register.filter
def letter_pdf_url(links: Links, cut: str) -> str:
    return links.to(f"{cut}.pdf", paper="letter")
