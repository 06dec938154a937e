from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection
from filelock import Timeout

from tourney import backups
from tourney.database import prepare_database, storage_faults_named


class Command(BaseCommand):
    help = "Replace all events and accounts with a backup, and keep what was there."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        with storage_faults_named(), backups.examined(file) as backup:
            database = settings.DATA_FOLDER.database
            if (
                connection.vendor == "sqlite"
                and database.exists()
                and not backups.is_sound(database)
            ):
                self.set_aside(database)
            prepare_database()
            kept = backups.restore(backup)
        self.stdout.write(f"{file} is restored. What it replaced is kept as {kept}")

    def set_aside(self, damaged: Path) -> None:
        """A running server would go on writing to the file under its new name."""
        try:
            with settings.DATA_FOLDER.server_lock():
                kept = backups.new_file("damaged")
                for part in list(damaged.parent.glob(f"{damaged.name}*")):
                    part.rename(f"{kept}{part.name.removeprefix(damaged.name)}")
        except Timeout:
            raise CommandError("The database is damaged. Stop Tourney, then restore.") from None
        self.stdout.write(f"The damaged database is kept as {kept}")
