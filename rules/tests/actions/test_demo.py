import json
from io import StringIO

import pytest
from django.apps import apps
from django.core.management import call_command

from rules.actions.binding.layers import Layers
from rules.actions.demo.loading import load_demo, load_demo_once, remove_demo
from rules.errors import InputError
from rules.models import Binding, Edition, Game, Group, Membership, Picture, Sheet, User
from rules.tests.builders import add_book, add_demo, add_sheet
from rules.text.resolution import State
from rules.text.resolver import resolve

pytestmark = pytest.mark.django_db

BOOK = "# Rowing\n\nPull both oars.\n"
SHEET = "Patch Up (p.15RB): Delete the last sentence.\n"


def row_counts():
    models = apps.get_app_config("rules").get_models()
    return {model.__name__: count for model in models if (count := model.objects.count())}


def run_remove_demo(*arguments):
    output = StringIO()
    call_command("remove_demo", *arguments, stdout=output)
    return output.getvalue()


def test_the_demo_loads_with_no_doubt_and_no_unmatched_change_in_a_first_edition():
    assert load_demo() == ()

    assert Binding.objects.exclude(placement=None).exists()
    assert not Binding.objects.exclude(reason="").exclude(edition__label="2026").exists()
    assert [game.is_demo for game in Game.objects.all()] == [True] * 5
    assert not Group.objects.filter(is_demo=False).exists()
    assert [sheet.slug for sheet in Sheet.objects.filter(is_official=True)] == ["salvage-errata"]


def test_with_everything_on_the_clubs_clash_only_over_collisions():
    add_demo()
    edition = Edition.objects.get(label="2025")
    layers = Layers(edition.book.game)

    unapplied = []
    for rule in edition.printed_rules.all():
        changes = [item.active(edition.pk) for item in layers.on_rule(edition, rule.rule_id)]
        states = [outcome.state for outcome in resolve(rule.text, changes).outcomes]
        unapplied += [(rule.title, state) for state in states if state is not State.APPLIED]

    assert unapplied == [("Collisions", State.OVERRIDDEN)]


def test_the_demo_loads_once_and_stays_away_after_removal():
    assert load_demo_once()
    assert not load_demo_once()

    remove_demo()

    assert not load_demo_once()
    assert row_counts() == {"SiteFlag": 1}


def test_a_site_with_its_own_game_gets_no_demo():
    add_book(BOOK, "rowing")

    assert not load_demo_once()
    assert Game.objects.count() == 1
    assert run_remove_demo() == "This site has no demo games to remove.\n"


def test_a_failed_load_stores_nothing(settings, tmp_path):
    manifest = (settings.FIXTURES_DIR / "demo.toml").read_bytes()
    (tmp_path / "demo.toml").write_bytes(manifest)
    settings.FIXTURES_DIR = tmp_path

    with pytest.raises(InputError, match=r"rulebook\.md"):
        load_demo_once()

    assert row_counts() == {}


def test_removal_leaves_other_games_as_they_were():
    add_book(BOOK, "rowing")
    add_sheet("Rowing: Delete the last sentence.", "rowing", group="oarsmen")
    before = row_counts()
    add_demo()

    report = json.loads(run_remove_demo("--json"))

    assert len(report["removed_games"]) == 5
    assert row_counts() == {**before, "SiteFlag": 1}


@pytest.mark.parametrize(
    "build_on_it",
    [
        lambda: add_sheet(SHEET, "demo-salvage", group="oarsmen"),
        lambda: add_sheet(SHEET, "demo-salvage", group="demo-night-shift"),
        lambda: add_sheet(SHEET, "demo-salvage", slug="night-shift"),
        lambda: add_book(BOOK, "demo-salvage", "EX", group="oarsmen", private=True),
    ],
    ids=["own sheet", "sheet of a demo group", "edited demo sheet", "private edition"],
)
def test_a_game_that_somebody_built_on_is_kept_and_named(build_on_it):
    add_demo()
    build_on_it()

    output = run_remove_demo()

    assert "Kept Saltmarsh Salvage: it has content that isn't the demo's." in output
    assert "Removed Aryiki." in output
    assert [game.slug for game in Game.objects.all()] == ["demo-salvage"]
    assert Picture.objects.count() == 5


def test_a_demo_group_that_somebody_joined_is_kept():
    add_demo()
    group = Group.objects.get(slug="demo-night-shift")
    Membership.objects.create(group=group, user=User.objects.create_user("member"))

    assert remove_demo().kept_groups == ("Night Shift (demo)",)
    assert not Game.objects.exists()
