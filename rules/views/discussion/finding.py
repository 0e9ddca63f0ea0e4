"""Finding the subject that a URL names, or that a thread is about."""

from dataclasses import dataclass, replace

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from rules.access import Viewer
from rules.models import Game, Thread
from rules.publishing.frozen import FrozenReading
from rules.queries.choices import Choices
from rules.queries.discussion import subjects
from rules.queries.discussion.subjects import Subject
from rules.queries.discussion.threads import visible_threads
from rules.queries.games import find_rule
from rules.queries.icons import icons_by_name
from rules.queries.in_force import LiveReading
from rules.text.citing.references import Linker
from rules.text.contents import Node
from rules.text.icons import IconLinker
from rules.text.rulesets import Ruleset
from rules.views.links import Links
from rules.views.lookups import visible_entry, visible_sheet
from rules.views.packets.lookups import version_or_404
from rules.views.rulesets import game_or_404, ruleset_in


@dataclass(frozen=True)
class Forum:
    """A subject, with links that keep the reader's ruleset. `node` is a rule that is in it."""

    subject: Subject
    choices: Choices
    node: Node | None = None

    @property
    def links(self) -> Links:
        """Under the subject's own page."""
        return Links(self.subject.url, self.choices.ruleset.query)

    @property
    def game_url(self) -> str:
        return Links(self.subject.game.get_absolute_url(), self.links.query).contents

    @property
    def threads_url(self) -> str:
        return self.links.to("discussion/")

    @property
    def new_url(self) -> str:
        return self.links.to("discussion/new/")

    @property
    def linker(self) -> Linker:
        return IconLinker(lambda name: icons_by_name(self.subject.game).get(name))


def named_forum(
    request: HttpRequest, viewer: Viewer, kind: str, game: str = "", slug: str = ""
) -> Forum:
    """`kind` is `game`, `rule`, `entry`, `sheet` or `packet`, whose `slug` is its code."""
    if kind == "packet":
        return _packet_forum(viewer, slug)
    choices = _choices(viewer, game_or_404(game), ruleset_in(request.GET))
    if kind == "entry":
        return Forum(subjects.entry_subject(visible_entry(viewer, game, slug)), choices)
    if kind == "sheet":
        return Forum(subjects.sheet_subject(visible_sheet(viewer, game, slug)), choices)
    if kind == "game":
        return Forum(subjects.game_subject(choices.game), choices)
    if forum := _rule_forum(choices, slug):
        return forum
    raise Http404


def visible_thread(viewer: Viewer, token: str) -> Thread:
    threads = visible_threads(viewer).select_related("game", "private_to", "resolved_by")
    return get_object_or_404(threads, token=token)


def forum_of(request: HttpRequest, viewer: Viewer, thread: Thread) -> Forum:
    """Under the link's ruleset, or else the one that the thread began in."""
    if thread.packet:
        return _packet_forum(viewer, thread.packet.code)
    asked = ruleset_in(request.GET)
    ruleset = asked if asked.query else Ruleset.from_query(thread.ruleset)
    choices = _choices(viewer, thread.game, ruleset)
    if thread.entry:
        return Forum(subjects.entry_subject(thread.entry), choices)
    if thread.sheet:
        return Forum(subjects.sheet_subject(thread.sheet), choices)
    forum = _rule_forum(choices, thread.rule.slug) if thread.rule else None
    return forum or Forum(subjects.game_subject(thread.game), choices)


def _choices(viewer: Viewer, game: Game, ruleset: Ruleset) -> Choices:
    """A thread's ruleset may name its author's private edition, which no link may repeat."""
    choices = Choices(viewer, game, ruleset)
    known = {(book.code.casefold(), book.edition) for book in choices.books}
    editions = tuple(pair for pair in ruleset.editions if (pair[0].casefold(), pair[1]) in known)
    if editions == ruleset.editions:
        return choices
    return choices.with_ruleset(replace(ruleset, editions=editions))


def _rule_forum(choices: Choices, slug: str) -> Forum | None:
    reading = LiveReading(choices)
    if (found := find_rule(reading, slug)) is None:
        return None
    node = found if isinstance(found, Node) else None
    return Forum(subjects.rule_subject(reading, found), choices, node)


def _packet_forum(viewer: Viewer, code: str) -> Forum:
    version = version_or_404(viewer, code)
    snapshot = FrozenReading(version).snapshot
    texts = [snapshot.description, *(section.text for section in snapshot.sections)]
    subject = subjects.packet_subject(version, [*texts, *(each.text for each in snapshot.rulings)])
    return Forum(subject, Choices(viewer, subject.game, Ruleset()))
