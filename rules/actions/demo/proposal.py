"""The demo's proposal, argued over by accounts that nobody can use."""

import tomllib
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from rules.access import OPERATOR, Viewer
from rules.actions.binding.aiming import Aimed
from rules.actions.discussion.comments import reply
from rules.actions.discussion.threads import Pointer, start_thread
from rules.actions.entries.entry_editing import Writing
from rules.actions.playtests.reports import Playtest, report_playtest
from rules.actions.playtests.votes import cast_vote
from rules.actions.sheets.part_editing import Move, move_entry
from rules.actions.sheets.storing import import_sheet
from rules.actions.suggestions.answering import Answer, accept
from rules.actions.suggestions.sending import Proposal, suggest
from rules.importing.decoding import read_text
from rules.importing.drafts import Doubt
from rules.importing.sheets import read_sheet
from rules.models import (
    Comment,
    ErrataEntry,
    Game,
    Group,
    PacketFeedback,
    PlaytestReport,
    Sheet,
    Suggestion,
    User,
)
from rules.models.people import Role
from rules.queries.discussion.subjects import entry_subject
from rules.queries.wordings import draft_wording
from rules.text.entries import Status


def load_proposal(folder: Path) -> tuple[Doubt, ...]:
    """Act out `story.toml` on the entry of `sheet.md`. Returns the doubts about that sheet."""
    story = tomllib.loads(read_text(folder / "story.toml"))
    game, group = Game.objects.get(slug=story["game"]), Group.objects.get(slug=story["group"])
    draft = read_sheet(read_text(folder / "sheet.md"), folder)
    imported = import_sheet(OPERATOR, game, draft, group=group)
    Sheet.objects.filter(pk=imported.sheet.pk).update(takes_suggestions=True, takes_votes=True)
    # The editor is given no membership, so the group stays free for somebody real to take on.
    actors = {
        name: Viewer(
            User.objects.create_user(name, is_active=False, is_demo=True),
            {group.pk: Role.EDITOR} if name == story["editor"] else {},
        )
        for name in dict.fromkeys(step["who"] for step in story["steps"])
    }
    for step in story["steps"]:
        _act(actors[step["who"]], ErrataEntry.objects.get(sheet=imported.sheet), step)
    return tuple(imported.doubts)


def _act(actor: Viewer, entry: ErrataEntry, step: Mapping[str, Any]) -> None:
    match step["do"]:
        case "comment":
            start_thread(actor, entry_subject(entry), step["text"], Pointer(words=step["words"]))
        case "reply":
            reply(actor, entry.threads.latest("pk"), step["text"])
        case "playtest":
            report_playtest(actor, entry, Playtest(step["games"], step["verdict"], step["notes"]))
        case "vote":
            cast_vote(actor, entry, is_for=step["is_for"])
        case "suggest":
            writing = _reworded(entry, step["old"], step["new"])
            suggest(actor, entry.sheet, Proposal(writing, entry.live_revision, note=step["note"]))
        case "accept":
            suggestion = Suggestion.objects.filter(entry=entry).latest("pk")
            accept(actor, suggestion, Answer(suggestion.version, step["reason"]))
        case "move":
            status, seen = Status(step["status"]), entry.live_revision_id
            move_entry(actor, entry, Move(status, entry.status, seen, step["reason"]))
        case unknown:
            raise ValueError(f"The demo's story has an unknown step: {unknown}")


def _reworded(entry: ErrataEntry, old: str, new: str) -> Writing:
    assert entry.live_revision
    wording = draft_wording(entry.live_revision)
    [change] = wording.changes
    instruction = replace(change.instruction, text=change.instruction.text.replace(old, new))
    return Writing(wording, (Aimed(replace(change, instruction=instruction)),))


def has_real_voices(game: Game) -> bool:
    """Whether anybody but the demo's accounts has had their say about it."""
    writings = (
        Comment.objects.filter(thread__game=game, deleted_at=None),
        Suggestion.objects.filter(sheet__game=game),
        PlaytestReport.objects.filter(revision__entry__sheet__game=game),
    )
    return PacketFeedback.objects.filter(packet__game=game).exists() or any(
        rows.exclude(author__is_demo=True).exists() for rows in writings
    )


def delete_idle_accounts() -> None:
    """While their game is kept they stay too, or their words would pass for real people's."""
    if not Comment.objects.filter(author__is_demo=True).exists():
        User.objects.filter(is_demo=True).delete()
