import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from rules.models import Game
from rules.tests.publishing.samples import add_game, packet_file

pytestmark = pytest.mark.django_db


@pytest.fixture
def run(tmp_path):
    def run(*arguments, **details):
        path, output, errors = tmp_path / "packet.json", StringIO(), StringIO()
        path.write_text(packet_file(**details), encoding="utf-8-sig")
        call_command("publish_packet", str(path), *arguments, stdout=output, stderr=errors)
        return output.getvalue(), errors.getvalue()

    return run


def test_without_a_public_address_the_link_is_a_path_with_a_warning(run):
    output, errors = run("--json")
    code = json.loads(output)["code"]
    assert json.loads(output) == {"code": code, "version": 1, "url": f"/p/{code}/"}
    assert "ERRATA_URL" in errors


def test_a_code_publishes_the_next_version_at_the_same_link(run, settings):
    settings.ERRATA_URL = "https://rules.example.org"
    code = json.loads(run("--json")[0])["code"]
    expected = f"Published version 2 of packet {code} at https://rules.example.org/p/{code}/\n"
    assert run("--code", code) == (expected, "")


def test_a_change_that_does_not_apply_is_pointed_out(run):
    add_game()
    _, errors = run(sheets=["club", "rival"], confirm_clashes=True)
    assert "“Slow turns” doesn't apply to Tacking" in errors


def test_a_refusal_stores_nothing(run):
    with pytest.raises(CommandError, match="no sheet “club”"):
        run(sheets=["club"])
    assert not Game.objects.exists()
