"""The editor on real rulebooks and real sheets."""

from dataclasses import replace

import pytest

from rules.access import OPERATOR
from rules.actions.binding.shelf import EditionText
from rules.actions.books.storing import import_book
from rules.actions.games import get_or_create_game
from rules.importing.books import read_book
from rules.models import Edition, ErrataEntry
from rules.queries.authoring.bench import Bench
from rules.queries.choices import Choices
from rules.queries.wordings import draft_wording
from rules.tests.builders import add_sheet
from rules.tests.editor.pages import Page
from rules.text.rulesets import Ruleset


@pytest.mark.parametrize("name", ["srd-5.2.1", "mausritter/srd-2.3.md"])
def test_a_rules_citation_finds_that_rule_again(db, shared, name):
    game = get_or_create_game("demo")
    import_book(OPERATOR, game, read_book([shared / "corpus" / name]), code="RB")
    bench, text = Bench(Choices(OPERATOR, game, Ruleset())), EditionText(Edition.objects.get())
    # A chapter has no heading above to tell it from a namesake: only its binding does that.
    nodes = [node for node in bench.contents.walk() if node.size and node.parent]
    assert len(nodes) > 20
    lost = [node.slug for node in nodes if text.find(bench.cite(node)) != node.key]
    assert lost == []


@pytest.mark.parametrize("name", ["kow-armada-unofficial-errata", "sw-armada-fighter-group"])
def test_an_imported_entry_keeps_all_that_was_not_touched(client, author, shared, name):
    add_sheet((shared / "sheets" / f"{name}.txt").read_text(encoding="utf-8"), group="club")
    for entry in ErrataEntry.objects.order_by("pk")[::2]:
        before = draft_wording(entry.live_revision)
        Page(client, f"{entry.get_absolute_url()}edit/").type(title="Retitled").save(warned=True)
        entry.refresh_from_db()
        assert draft_wording(entry.live_revision) == replace(before, title="Retitled")
