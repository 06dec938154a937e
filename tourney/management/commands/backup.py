from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection

from tourney import backups
from tourney.database import storage_faults_named, usable_schema


class Command(BaseCommand):
    help = "Copy all events and accounts into one private file. Tourney may be running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", type=Path, nargs="?", help="a new file, or a folder (default: the data folder)"
        )

    def handle(self, *, file: Path | None, **options: Any) -> None:
        with storage_faults_named():
            schema = usable_schema()
            if schema.is_empty:
                raise CommandError("There is nothing to back up: Tourney has not run here yet.")
            if schema.is_behind and connection.vendor != "sqlite":
                raise CommandError("The database is of an older version. Start Tourney first.")
            if file is None or file.is_dir():
                file = backups.new_file("backup", file)
            if file.exists():
                raise CommandError(f"{file} exists already. Choose another name.")
        try:
            backups.back_up(file)
        except OSError as error:
            raise CommandError(f"{file} was not written: {error.strerror}.") from None
        except backups.DATABASE_ERRORS as error:
            raise CommandError(f"{file} was not written: {error}.") from None
        self.stdout.write(str(file))
