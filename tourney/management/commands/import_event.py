from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command

from pairing.errors import PairingError
from pairing.formats import trf
from tourney.actions.accounts import first_organiser
from tourney.actions.imports import import_event, prepare
from tourney.links import absolute


class Command(BaseCommand):
    help = "Load a TRF file as a new public event, and print its address."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            with file.open("rb") as opened:
                prepared = prepare(trf.read(opened.read(trf.MAX_BYTES + 1)), file.stem)
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}") from None
        except PairingError as error:
            raise CommandError(f"{file}: {error}") from None
        call_command("migrate", verbosity=0, interactive=False)
        event = import_event(prepared, time_zone="UTC", by=first_organiser())
        for warning in prepared.warnings:
            self.stderr.write(warning, self.style.WARNING)
        self.stdout.write(absolute(event.get_absolute_url()))
