"""Backups. Whichever database is in use, a backup is one SQLite file.

So a server needs no dump tool of the right version, an old backup is brought up to date by the
ordinary migrations, and an installation can move between a laptop and a server.
"""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import batched, count
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction
from django.db.models import AutoField, Model
from django.utils import timezone

from tourney.models import Event
from tourney.schema import migrate, schema_of

BATCH = 500
DATABASE_ERRORS = (DatabaseError, sqlite3.DatabaseError)


def new_file(label: str, folder: Path | None = None) -> Path:
    """An unused name, such as `backups/backup-20270105T1130Z.sqlite3` in the data folder."""
    folder = folder or settings.DATA_FOLDER.backups
    folder.mkdir(mode=0o700, exist_ok=True)
    stem = f"{label}-{timezone.now():%Y%m%dT%H%MZ}"
    names = (f"{stem}{f'-{number}' if number > 1 else ''}.sqlite3" for number in count(1))
    return next(folder / name for name in names if not (folder / name).exists())


def back_up(file: Path) -> None:
    """The database at one instant. The file appears whole or not at all, and is private."""
    with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=file.parent) as folder:
        draft = Path(folder, file.name)
        draft.touch(mode=0o600)
        if connection.vendor == "sqlite":
            _copy_file(Path(connection.settings_dict["NAME"]), draft)
        else:
            with _opened(draft) as copy:
                migrate(copy)
                with _one_instant():
                    _copy_rows(DEFAULT_DB_ALIAS, copy)
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(file)


@contextmanager
def examined(file: Path) -> Iterator[str]:
    """Yields the alias of a sound and up-to-date copy of the backup, which is left as it is."""
    file.open("rb").close()  # SQLite would not say why it cannot.
    with tempfile.TemporaryDirectory(dir=settings.DATA_FOLDER.path) as folder:
        copy = Path(folder, "copy.sqlite3")
        with _opened(copy) as alias:
            try:
                _copy_file(file, copy)
                schema = schema_of(alias)
                if schema.is_empty:
                    raise CommandError(f"{file} is not a backup of Tourney.")
                schema.refuse_if_newer(str(file))
                migrate(alias)
            except DATABASE_ERRORS as error:
                raise CommandError(f"{file} cannot be restored: {error}.") from None
            yield alias


def restore(alias: str) -> Path:
    """Put an examined backup in place, all or nothing. Returns where the old data is kept."""
    with transaction.atomic():
        _keep_writers_out()
        back_up(kept := new_file("before-restore"))
        _copy_rows(alias, DEFAULT_DB_ALIAS)
        _advance_sequences()
    return kept


def is_sound(file: Path) -> bool:
    try:
        with closing(_read_only(file)) as database:
            return bool(database.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))
    except sqlite3.OperationalError:  # Out of reach, which says nothing of its contents.
        raise
    except sqlite3.DatabaseError:
        return False


def _read_only(file: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True, timeout=20)


def _copy_file(source: Path, target: Path) -> None:
    """SQLite's own backup, which takes in the write-ahead log and holds up no writer."""
    with closing(_read_only(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)
        new.execute("PRAGMA journal_mode=DELETE")  # So that it stays one file when it is opened.
    if not is_sound(target):
        raise sqlite3.DatabaseError("the database is damaged")


@contextmanager
def _opened(file: Path) -> Iterator[str]:
    """Yields an alias under which Django knows the file."""
    alias = str(file)
    config = {"ENGINE": "django.db.backends.sqlite3", "NAME": file}
    connections.settings[alias] = connections.configure_settings({"default": config})["default"]
    try:
        yield alias
    finally:
        connections[alias].close()
        del connections[alias], connections.settings[alias]


@contextmanager
def _one_instant() -> Iterator[None]:
    """By default, each of PostgreSQL's queries sees a later state than the one before."""
    if connection.in_atomic_block:  # A restore, which keeps all writers out.
        yield
        return
    with transaction.atomic():
        _execute(DEFAULT_DB_ALIAS, ["SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY"])
        yield


def _keep_writers_out() -> None:
    """SQLite's transactions do so by themselves. Events come first, as they do in every action."""
    if connection.vendor == "postgresql":
        tables = ", ".join([_table(Event), *map(_table, _models())])
        _execute(DEFAULT_DB_ALIAS, [f"LOCK {tables} IN EXCLUSIVE MODE"])


def _advance_sequences() -> None:
    """Past the restored ids, but never back: no rollback would undo that. SQLite needs no help."""
    if connection.vendor == "postgresql":
        statements = [
            f"SELECT setval(ids, greatest(nextval(ids), (SELECT max(id) FROM {_table(model)})))"
            f" FROM pg_get_serial_sequence('{_table(model)}', 'id') AS ids"
            for model in _models()
            if isinstance(model._meta.pk, AutoField)
        ]
        _execute(DEFAULT_DB_ALIAS, statements)


def _copy_rows(source: str, target: str) -> None:
    """Foreign keys are checked at the commit, so the order of the tables does not matter."""
    with transaction.atomic(target):
        _execute(target, [f"DELETE FROM {_table(model)}" for model in _models()])
        for model in _models():
            rows = model._base_manager.using(source).order_by("pk").iterator(BATCH)
            for batch in batched(rows, BATCH, strict=False):
                model._base_manager.using(target).bulk_create(batch)


def _models() -> list[type[Model]]:
    return [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]


def _table(model: type[Model]) -> str:
    return connection.ops.quote_name(model._meta.db_table)


def _execute(alias: str, statements: list[str]) -> None:
    with connections[alias].cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
