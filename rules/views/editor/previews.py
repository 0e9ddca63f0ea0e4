"""A saved entry as its readers get it. Inside a rehearsal, that is a preview."""

from dataclasses import dataclass, replace

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe

from rules.access import PUBLIC, Viewer
from rules.actions.entries.entry_editing import Saved
from rules.forms.editor.changes import digest_of
from rules.models import ErrataEntry, Game
from rules.queries.authoring.cautions import cautions
from rules.queries.choices import Choices
from rules.queries.games import as_if_on
from rules.queries.in_force import LiveReading
from rules.text.contents import Node
from rules.text.rulesets import Ruleset
from rules.views.desk import Desk
from rules.views.links import Links
from rules.views.passages import ShownRule


@dataclass(frozen=True)
class Preview:
    """`hint` says why there is nothing to show yet."""

    html: str = ""
    public_html: str = ""
    warnings: tuple[str, ...] = ()
    is_hidden: bool = False
    hint: str = ""

    @property
    def heeded(self) -> str:
        """The button carries the warnings that were read, so that a new one stops it again."""
        return digest_of("\n".join(self.warnings))


def preview_of(
    request: HttpRequest, saved: Saved, ruleset: Ruleset, viewer: Viewer | None = None
) -> Preview:
    entry = saved.entry
    # Saving may have given the author their first group.
    reading = _reading_with(viewer or Viewer.of(request.user), entry, ruleset)
    nodes = _rules_of(reading, entry)
    preview = Preview(
        _html(request, reading, entry),
        warnings=tuple(dict.fromkeys((*saved.warnings, *cautions(reading, entry.slug)))),
        is_hidden=entry.is_hidden,
    )
    private = {book.code for book in reading.books if book.is_private}
    if preview.is_hidden or not any(node.book in private for node in nodes):
        return preview
    public = _reading_with(PUBLIC, entry, replace(ruleset, editions=()))
    return replace(preview, public_html=_html(request, public, entry, is_public=True))


def landing_url(request: HttpRequest, saved: Saved, ruleset: Ruleset) -> str:
    """The entry's first rule, with the entry on. Wording that isn't in force has only its page."""
    reading = _reading_with(Viewer.of(request.user), saved.entry, ruleset)
    links, nodes = Links.of(reading.choices), _rules_of(reading, saved.entry)
    is_on = saved.entry.slug in reading.choices.board.on
    if nodes and is_on and saved.entry.live_revision_id == saved.revision.pk:
        return links.rule(nodes[0].slug)
    return links.entry(saved.entry.slug)


def _reading_with(viewer: Viewer, entry: ErrataEntry, ruleset: Ruleset) -> LiveReading:
    choices = Choices(viewer, Game.objects.get(pk=entry.sheet.game_id), ruleset)
    return LiveReading(as_if_on(choices.with_sheet(entry.sheet.slug), entry.slug))


def _rules_of(reading: LiveReading, entry: ErrataEntry) -> list[Node]:
    keys = dict.fromkeys(landed.key for landed in reading.choices.entries[entry.slug].changes)
    return list(filter(None, map(reading.contents.get, keys)))


def _html(
    request: HttpRequest, reading: LiveReading, entry: ErrataEntry, *, is_public: bool = False
) -> str:
    desk = Desk(request, reading.game.title, reading, Links.of(reading.choices))
    rules = reading.rules(node.key for node in _rules_of(reading, entry))
    info = reading.choices.entries[entry.slug].info
    if not info.is_official:
        # The errata's own diff would push the author's off a phone's screen.
        rules = [replace(rule, errata_diff=()) for rule in rules]
    context = {
        "desk": desk,
        "links": desk.links,
        "rules": [ShownRule(desk, rule) for rule in rules],
        "entry": info,
        "is_public": is_public,
    }
    return mark_safe(render_to_string("editor/_result.html", context).strip())
