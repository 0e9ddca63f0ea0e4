"""The organiser's own sections. Others may move them meanwhile, so they are found by title."""

from django.db import transaction
from django.utils.translation import gettext as _

from rules.access import Viewer
from rules.actions.packets.drafts import hold_plan, save_plan
from rules.errors import InputError
from rules.models import Packet
from rules.publishing.event import EventSection
from rules.publishing.plans import Plan

MOST_SECTIONS = 50


def place_of(plan: Plan, title: str, number: int | None = None) -> int | None:
    """The index of the section with this title. A packet file can repeat one: `number` decides."""
    places = [at for at, section in enumerate(plan.sections) if section.title == title]
    return number - 1 if number and number - 1 in places else next(iter(places), None)


def with_section(plan: Plan, at: int | None, section: EventSection) -> list[EventSection]:
    sections = list(plan.sections)
    if at is not None:
        sections[at] = section
    elif section not in sections:
        sections.append(section)
    return sections


@transaction.atomic
def save_section(actor: Viewer, packet: Packet, at: int | None, section: EventSection) -> None:
    """Replace the section at this index, or else add one."""
    plan = hold_plan(actor, packet)
    sections = with_section(plan, at, section)
    before, after = ([s.title for s in each] for each in (plan.sections, sections))
    if after.count(section.title) > max(before.count(section.title), 1):
        message = _("This packet already has a section “%s”. Give this one another title.")
        raise InputError(message % section.title)
    if len(sections) > MOST_SECTIONS:
        message = _("A packet has room for %d sections. Add this text to one of them.")
        raise InputError(message % MOST_SECTIONS)
    save_plan(actor, packet, sections=sections)


@transaction.atomic
def remove_section(actor: Viewer, packet: Packet, at: int) -> None:
    sections = hold_plan(actor, packet).sections
    save_plan(actor, packet, sections=sections[:at] + sections[at + 1 :])


@transaction.atomic
def raise_section(actor: Viewer, packet: Packet, title: str) -> None:
    plan = hold_plan(actor, packet)
    if at := place_of(plan, title):
        sections = list(plan.sections)
        sections[at - 1 : at + 1] = sections[at], sections[at - 1]
        save_plan(actor, packet, sections=sections)
