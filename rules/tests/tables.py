"""Finding and emptying the tables that a test has put rows in."""

from django.apps import apps
from django.db import connection, transaction


def filled_tables(*app_labels):
    """Their names, quoted."""
    tables = (
        connection.ops.quote_name(model._meta.db_table)
        for label in app_labels
        for model in apps.get_app_config(label).get_models(include_auto_created=True)
    )
    tests = (f"SELECT '{table}' WHERE EXISTS (SELECT 1 FROM {table})" for table in tables)
    with connection.cursor() as cursor:
        cursor.execute(" UNION ALL ".join(tests))
        return [table for [table] in cursor.fetchall()]


@transaction.atomic
def empty_tables():
    """Leaves what migrating made: the content types and permissions."""
    with connection.cursor() as cursor:
        for table in filled_tables("rules", "account", "sessions"):
            cursor.execute(f"DELETE FROM {table}")
