"""How the tables of a database stand to this version of Tourney."""

from typing import NamedTuple

from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.migrations.executor import MigrationExecutor


class Schema(NamedTuple):
    is_empty: bool
    is_behind: bool
    is_ahead: bool

    def refuse_if_newer(self, name: str) -> None:
        """Django would go on, and write rows that the newer tables do not expect."""
        if self.is_ahead:
            raise CommandError(f"{name} was written by a newer version of Tourney. Upgrade first.")


def schema_of(alias: str = DEFAULT_DB_ALIAS) -> Schema:
    executor = MigrationExecutor(connections[alias])
    loader = executor.loader
    applied = {key for key in loader.applied_migrations if key[0] == "tourney"}
    return Schema(
        is_empty=not applied,
        is_behind=bool(executor.migration_plan(loader.graph.leaf_nodes())),
        is_ahead=not applied.issubset(loader.disk_migrations),
    )


def migrate(alias: str = DEFAULT_DB_ALIAS) -> None:
    call_command("migrate", database=alias, verbosity=0, interactive=False)
