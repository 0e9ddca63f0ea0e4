from functools import partial

import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

SCOPED = "{0}scope_id || replace({0}terms, ' ', ' ' || {0}scope_id)"
ADD = f"INSERT INTO rules_searchindex (rowid, terms) VALUES (new.id, {SCOPED.format('new.')});"
REMOVE = (
    "INSERT INTO rules_searchindex (rules_searchindex, rowid, terms) "
    f"VALUES ('delete', old.id, {SCOPED.format('old.')});"
)

# Terms are made in Python, so both databases are told to split on spaces and do nothing else.
CREATE = {
    "sqlite": [
        """
        CREATE VIRTUAL TABLE rules_searchindex USING fts5(
            terms, content='', detail=none, columnsize=0, tokenize="ascii tokenchars ':.+-@""'"
        )
        """,
        f"CREATE TRIGGER search_insert AFTER INSERT ON rules_searchrow BEGIN {ADD} END",
        f"CREATE TRIGGER search_delete AFTER DELETE ON rules_searchrow BEGIN {REMOVE} END",
        f"CREATE TRIGGER search_update AFTER UPDATE ON rules_searchrow BEGIN {REMOVE} {ADD} END",
    ],
    "postgresql": [
        f"""
        ALTER TABLE rules_searchrow ADD COLUMN vector tsvector
        GENERATED ALWAYS AS (array_to_tsvector(string_to_array({SCOPED.format("")}, ' '))) STORED
        """,
        # With fast updates, every search would read through all the rows added lately.
        "CREATE INDEX rules_searchindex ON rules_searchrow USING gin (vector) WITH (fastupdate = off)",
    ],
}
DROP = {
    "sqlite": [
        "DROP TRIGGER search_insert",
        "DROP TRIGGER search_delete",
        "DROP TRIGGER search_update",
        "DROP TABLE rules_searchindex",
    ],
    "postgresql": ["ALTER TABLE rules_searchrow DROP COLUMN vector"],
}


def run(statements: dict[str, list[str]], _apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in statements[editor.connection.vendor]:
        editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [
        ("rules", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="SearchScope",
            fields=[
                ("name", models.CharField(max_length=24, primary_key=True, serialize=False)),
                ("digest", models.CharField(max_length=64)),
                ("words", models.TextField()),
                (
                    "edition",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.edition",
                    ),
                ),
                (
                    "version",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.packetversion",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SearchRow",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.BigIntegerField()),
                ("terms", models.TextField()),
                (
                    "scope",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rows",
                        to="rules.searchscope",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="searchscope",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("edition", None), ("version__isnull", False)),
                    models.Q(("edition__isnull", False), ("version", None)),
                    _connector="OR",
                ),
                name="scope_is_edition_or_version",
            ),
        ),
        migrations.AddIndex(
            model_name="searchrow",
            index=models.Index(fields=["scope", "key"], name="search_rows_of_rule"),
        ),
        migrations.RunPython(partial(run, CREATE), partial(run, DROP)),
    ]
