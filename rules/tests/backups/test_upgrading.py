"""What happens between releases. The later one is this one and a migration."""

import sys

import pytest
from django.core.management import CommandError, get_commands, load_command_class
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from rules.management import schema
from rules.models import Game, Group
from rules.tests.backups.databases import USUAL, VENDORS, Database, contents, lines_of, run
from rules.tests.site.processes import Site, assert_refused

PACKAGE = "import rules.migrations\n__path__ += rules.migrations.__path__\n"
MIGRATION = """
from django.db import migrations, models

def count_words(apps, editor):
    # Like many a migration, it takes the default database for granted.
    for rule in apps.get_model("rules", "PrintedRule").objects.all():
        words = len(rule.text.split())
        apps.get_model("rules", "Count").objects.create(rule=rule.heading, words=words)

class Migration(migrations.Migration):
    dependencies = [{last!r}]
    operations = [
        migrations.RenameField("PrintedRule", "title", "heading"),
        migrations.CreateModel(
            "Count",
            [
                ("id", models.BigAutoField(primary_key=True)),
                ("rule", models.TextField()),
                ("words", models.IntegerField()),
            ],
        ),
        migrations.RunPython(count_words),
    ]
"""
FOLLOWING = """
from django.db import migrations

class Migration(migrations.Migration):
    dependencies = [("rules", "{}")]
    operations = [migrations.RunSQL("{}")]
"""
FILLING = FOLLOWING.format("9999_later", "INSERT INTO rules_switch (game_id, slug) VALUES (1, 'a')")
ALTERING = FOLLOWING.format("9999_m_fill", "ALTER TABLE rules_switch ADD note text")


@pytest.fixture
def data(settings, tmp_path):
    settings.DATA_DIR = tmp_path / "data"
    settings.DATA_DIR.mkdir()
    return settings.DATA_DIR


@pytest.fixture
def install_later_release(settings, tmp_path, monkeypatch, punts):
    last = max(name for name in lines_of(punts)[0]["migrations"] if name.startswith("rules."))
    package = tmp_path / "later_migrations"
    package.mkdir()
    (package / "__init__.py").write_text(PACKAGE)
    (package / "9999_later.py").write_text(MIGRATION.format(last=tuple(last.split("."))))
    monkeypatch.syspath_prepend(tmp_path)
    yield lambda: setattr(settings, "MIGRATION_MODULES", {"rules": package.name})
    sys.modules.pop(package.name, None)


def counts():
    with connection.cursor() as cursor:
        cursor.execute("SELECT rule, words FROM rules_count")
        return dict(cursor.fetchall())


def test_a_backup_opens_in_a_later_release(new_site, data, punts, install_later_release, tmp_path):
    install_later_release()
    with new_site(USUAL).used():
        run("restore", punts)
        assert counts() == {"Punting": 3, "Mooring": 3}
        assert Game.objects.get().slug == "demo-salvage"
        run("backup", tmp_path / "later.backup")
    assert [1, "Punting", 3] in lines_of(tmp_path / "later.backup")
    assert not list(data.glob("restoring-*"))


def test_sqlite_is_backed_up_before_it_is_migrated(
    new_site, data, punts, settings, install_later_release
):
    site, former = new_site(), new_site()
    site.run("restore", punts)
    before = site.contents()
    install_later_release()
    with site.used():
        told = run("remove_demo").stderr
        assert counts() == {"Punting": 3, "Mooring": 3}
        assert run("remove_demo").stderr == ""
    [saved] = (data / "backups").iterdir()
    assert str(saved) in told
    settings.MIGRATION_MODULES = {}
    former.run("restore", saved)
    assert former.contents() == before


def test_postgresql_can_alter_a_table_that_the_migration_before_filled(
    new_site, data, punts, install_later_release, tmp_path
):
    site = new_site("postgresql")
    site.run("restore", punts)
    (tmp_path / "later_migrations" / "9999_m_fill.py").write_text(FILLING)
    (tmp_path / "later_migrations" / "9999_n_alter.py").write_text(ALTERING)
    install_later_release()
    with site.used():
        run("remove_demo")
        assert "rules.9999_n_alter" in schema.applied_migrations()
    assert not (data / "backups").exists()


def test_nothing_is_migrated_if_that_backup_fails(new_site, data, install_later_release):
    (data / "backups").write_text("In the way.")
    install_later_release()
    with new_site().used():
        with pytest.raises(CommandError, match=r"wasn't upgraded.*backups"):
            run("remove_demo")
        assert "rules.9999_later" not in schema.applied_migrations()


def test_backup_leaves_an_earlier_releases_database_as_it_is(
    new_site, data, tmp_path, install_later_release
):
    install_later_release()
    with new_site().used():
        run("backup", tmp_path / "site.backup")
        assert "rules.9999_later" not in schema.applied_migrations()
    assert "rules_count" not in str(lines_of(tmp_path / "site.backup"))


@pytest.mark.parametrize("vendor", VENDORS)
def test_every_command_refuses_a_newer_database(new_site, punts, tmp_path, vendor):
    site = new_site(vendor)
    with site.used():
        MigrationRecorder(connection).record_applied("rules", "9999_later")
        before = contents()
        for name in (name for name, app in get_commands().items() if app == "rules"):
            with pytest.raises(CommandError, match=r"newer release.*rules\.9999_later"):
                load_command_class("rules", name).handle(file=punts, dry_run=False)
        assert contents() == before


def test_djangos_own_commands_take_the_same_care(new_site, tmp_path):
    site = Site(tmp_path).migrated()
    database = Database(new_site().config | {"NAME": site.data / "db.sqlite3"})
    with database.used():
        Group.objects.create(slug="kept")
    result = site.run("migrate", "rules", "0001", "--skip-checks")
    [saved] = (site.data / "backups").iterdir()
    assert str(saved) in result.stderr
    assert "kept" in str(lines_of(saved))
    with database.used():
        MigrationRecorder(connection).record_applied("rules", "9999_later")
    assert_refused(site.run("migrate"), "newer release")
