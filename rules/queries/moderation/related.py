"""What else somebody may have meant by a page's one link to report it."""

from django.db.models import Model

from rules.access import Viewer
from rules.models import Edition, Group, PictureUse, PrintedRule
from rules.models.moderation import Kind
from rules.queries.moderation.subjects import Subject, subject_for, visible_subjects
from rules.queries.pictures import digests_in

_MOST_PICTURES = 60


def related_subjects(viewer: Viewer, subject: Subject) -> list[Subject]:
    """Its author, or else the book, sheet and group that it belongs to."""
    thing, others = subject.thing, list[Model]()
    if subject.author and subject.kind != Kind.PERSON:
        others.append(subject.author)
    if subject.kind == Kind.RULE:
        others += Edition.objects.filter(printed_rules__rule=thing).order_by("pk")
        others += filter(None, [thing.added_by])
    if subject.kind == Kind.ENTRY:
        others.append(thing.sheet)
    if not subject.author and subject.kind != Kind.GROUP:
        others += Group.objects.filter(pk=subject.group_id or 0)
    return [found for other in others if (found := subject_for(viewer, other))]


def pictures_in(viewer: Viewer, subject: Subject) -> list[Subject]:
    digests = sorted(_digests(subject))
    return visible_subjects(viewer, Kind.PICTURE, digests)[:_MOST_PICTURES] if digests else []


def _digests(subject: Subject) -> set[str]:
    thing, uses = subject.thing, PictureUse.objects.values_list("picture", flat=True)
    match subject.kind:
        case Kind.RULE:
            printed = PrintedRule.objects.filter(rule=thing).values_list("text", flat=True)
            return digests_in(" ".join(printed))
        case Kind.ENTRY:
            return set(uses.filter(revision__live_in=thing))
        case Kind.SHEET:
            return set(uses.filter(sheet=thing))
        case Kind.PACKET:
            return set(uses.filter(version__packet=thing))
    return digests_in(subject.words)
