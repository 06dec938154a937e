from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from pairing.errors import PairingError
from tourney import event_file
from tourney.actions.accounts import first_organiser
from tourney.actions.event_files import open_event_file
from tourney.actions.imports import ROUND_FILE, faults_in, import_event, read_files
from tourney.actions.writing import RefusedError
from tourney.database import prepare_database
from tourney.links import absolute


class Command(BaseCommand):
    help = (
        "Load a TRF, register.tde, OpenGotha or event file as a new event, and print its address."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            found = read_files(file.name, _with_round_files(file))
            prepare_database()
            if isinstance(found, event_file.Contents):
                event = open_event_file(found, by=first_organiser())
            else:
                event = import_event(found, time_zone="UTC", by=first_organiser())
                for warning in found.warnings:
                    self.stderr.write(warning, self.style.WARNING)
        except OSError as error:
            raise CommandError(f"{error.filename}: {error.strerror}") from None
        except PairingError as error:
            raise CommandError("\n".join(faults_in(str(file), error))) from None
        except RefusedError as error:
            raise CommandError(f"{file}: {error}") from None
        self.stdout.write(absolute(event.get_absolute_url()))


def _with_round_files(file: Path) -> dict[str, bytes]:
    def content(path: Path) -> bytes:
        with path.open("rb") as opened:
            return opened.read(event_file.MAX_BYTES + 1)

    files = {file.name: content(file)}
    beside = (path for path in file.parent.iterdir() if ROUND_FILE.fullmatch(path.name))
    return files | {path.name: content(path) for path in beside}
