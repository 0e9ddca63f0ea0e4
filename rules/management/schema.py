"""How the migrations that a database or a backup has had compare with this release's."""

from collections.abc import Collection
from functools import lru_cache

from django.apps.registry import Apps
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder


def applied_migrations() -> tuple[str, ...]:
    """Named as they are everywhere here: `rules.0001_initial`."""
    return tuple(sorted(map(".".join, MigrationRecorder(connection).applied_migrations())))


def unknown_migrations(names: Collection[str]) -> list[str]:
    """Those that only a newer release can have applied."""
    return sorted(set(names) - _known())


def missing_migrations(names: Collection[str]) -> list[str]:
    return sorted(_known() - set(names))


def is_set_up(names: Collection[str]) -> bool:
    """Whether it can hold any content. A first run that was cut short may have begun on others."""
    return any(name.startswith("rules.") for name in names)


@lru_cache(maxsize=2)
def models_after(names: tuple[str, ...]) -> Apps:
    """The models as these migrations left them, whatever they have become since."""
    return MigrationLoader(None).project_state(_nodes(names)).apps


def migrate_to(names: Collection[str]) -> None:
    """Take an empty database that far."""
    executor, nodes = MigrationExecutor(connection), _nodes(names)
    whole = executor.migration_plan(executor.loader.graph.leaf_nodes())
    executor.migrate(nodes, [step for step in whole if str(step[0]) in names])


def _known() -> set[str]:
    return set(map(".".join, MigrationLoader(None).disk_migrations))


def _nodes(names: Collection[str]) -> list[tuple[str, str]]:
    return [(app, name) for app, _dot, name in (each.partition(".") for each in names)]
