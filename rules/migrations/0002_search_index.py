from functools import partial

from django.apps.registry import Apps
from django.db import migrations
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

    operations = [migrations.RunPython(partial(run, CREATE), partial(run, DROP))]
