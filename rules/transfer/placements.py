"""What the resolver takes on trust in a placement, and so must hold of those in a game file."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

from django.utils.translation import gettext as _

from rules.text.placement import PRINTED, Edit, Placement, fingerprint_in, writer_of
from rules.transfer.document import GameFile, refuse_circles
from rules.transfer.faults import Path, reading


def check_placements(document: GameFile) -> None:
    by_rule = defaultdict[object, dict[Path, Placement]](dict)
    for path, rule, placement in _placements(document):
        by_rule[rule][path] = placement
    for placements in by_rule.values():
        for path, placement in placements.items():
            with reading(*path):
                _check(placement, placements.values())
        _check_needs(placements)


def _placements(document: GameFile) -> Iterator[tuple[Path, object, Placement]]:
    for s, sheet in enumerate(document.sheets):
        for e, entry in enumerate(sheet.entries):
            for r, revision in enumerate(entry.revisions):
                for c, change in enumerate(revision.changes):
                    path = ("sheets", s, "entries", e, "revisions", r, "changes", c, "bindings")
                    for b, binding in enumerate(change.bindings):
                        if placement := binding.placement:
                            yield (*path, b, "placement"), binding.rule, placement


def _check(placement: Placement, neighbours: Collection[Placement]) -> None:
    """Each of its points is in the printed text, or in an edit of a change that it needs."""
    if not placement.edits:
        raise ValueError(_("A placement has at least one edit."))
    if placement.fingerprint in placement.needs:
        raise ValueError(_("A placement can't need itself."))
    if placement.fallback and _writers(placement.fallback):
        raise ValueError(_("A fallback stands on the printed text alone."))
    for writer in {writer for edit in placement.edits for writer in _writers(edit)}:
        base = fingerprint_in(writer)
        bases = (each for each in neighbours if each.fingerprint == base)
        if base not in placement.needs or not all(writer in _own_writers(each) for each in bases):
            raise ValueError(_("“%s” isn't an edit of a change that this needs.") % writer[:80])


def _check_needs(placements: Mapping[Path, Placement]) -> None:
    """Whole wordings are left out: a rule can be put back to one that it has had before."""
    needs = defaultdict[str, list[str]](list)
    for placement in placements.values():
        if not placement.edits[0].is_whole_rule:
            needs[placement.fingerprint] += placement.needs
    # The place is the rule's first placement. The fault names those in the circle.
    with reading(*next(iter(placements))):
        refuse_circles(needs, "needs")


def _writers(edit: Edit) -> set[str]:
    return {point.writer for point in edit.points} - {PRINTED}


def _own_writers(placement: Placement) -> set[str]:
    return {writer_of(placement.fingerprint, number) for number in range(len(placement.edits))}
