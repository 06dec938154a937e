"""Getting the database ready for a command, or saying why it cannot be used."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from tourney import backups, outage
from tourney.schema import Schema, migrate, schema_of


@contextmanager
def storage_faults_named() -> Iterator[None]:
    try:
        yield
    except backups.DATABASE_ERRORS as error:
        hint = ". Is the disk full?" if outage.cause_of(error) == "full" else ""
        raise CommandError(f"{_name()} cannot be used: {error}{hint}") from None
    except OSError as error:
        place = error.filename or settings.DATA_FOLDER.path
        raise CommandError(f"{place}: {error.strerror}") from None


def prepare_database() -> None:
    """Migrate it if need be. An embedded one has no administrator, so it is backed up first."""
    with storage_faults_named(), settings.DATA_FOLDER.migration_lock():
        schema = usable_schema()
        if not schema.is_behind:
            return
        if connection.vendor == "sqlite" and not schema.is_empty:
            backups.back_up(file := backups.new_file("before-upgrade"))
            print(f"Upgrading the database. The old one is kept as {file}", file=sys.stderr)
        migrate()


def usable_schema() -> Schema:
    # Past the pool, which would retry for a while and then hide the cause.
    driver = connection.Database  # type: ignore[attr-defined]
    with connection.wrap_database_errors:
        driver.connect(**connection.get_connection_params()).close()
    schema = schema_of()
    schema.refuse_if_newer(_name())
    return schema


def _name() -> str:
    return f"The database {connection.settings_dict['NAME']}"
