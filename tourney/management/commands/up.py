import errno
import os
from argparse import ArgumentParser
from contextlib import ExitStack
from functools import partial
from typing import Any

import segno
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connections
from filelock import Timeout

from tourney import server
from tourney.actions.accounts import first_invitation
from tourney.database import prepare_database, storage_faults_named
from tourney.demo import add_demo_events
from tourney.models import Invitation


class Command(BaseCommand):
    help = "Bring the database up to date and serve Tourney."
    requires_system_checks = []  # They would slow the start, and open the database too early.

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="the port (default: 8000)")
        parser.add_argument("--host", default=server.LOOPBACK, help="the IPv4 address to listen on")
        parser.add_argument(
            "--lan",
            action="store_const",
            dest="host",
            const=server.EVERY_INTERFACE,
            help="let other devices connect; the same as --host 0.0.0.0",
        )
        parser.add_argument("--demo", action="store_true", help="add three sample events")
        parser.add_argument("--workers", type=int, default=1, help="web processes, with Redis")

    def handle(self, *, host: str, port: int, demo: bool, workers: int, **options: Any) -> None:
        if workers < 1:
            raise CommandError("--workers must be at least 1.")
        if workers > 1 and not settings.REDIS_URL:
            raise CommandError("More than one web process needs REDIS_URL.")
        with ExitStack() as stack:
            if not settings.REDIS_URL:
                self.lock_data_folder(stack)
            port = self.free_port(host, port)
            address = settings.CONFIGURED_URL or self.local_address(host, port)
            prepare_database()
            with storage_faults_named():
                settings.DATA_FOLDER.remember_address(address)
                if demo:
                    add_demo_events()
                greet = partial(self.greet, address, first_invitation(), host != server.LOOPBACK)
            connections.close_all()
            server.serve(host, port, workers, when_ready=greet)

    def lock_data_folder(self, stack: ExitStack) -> None:
        try:
            stack.enter_context(settings.DATA_FOLDER.server_lock())
        except Timeout:
            raise CommandError(
                f"Tourney is already running on {settings.DATA_FOLDER.path}, at "
                f"{settings.PUBLIC_URL}. Stop it, or set TOURNEY_DATA_DIR to another folder."
            ) from None

    def free_port(self, host: str, port: int) -> int:
        try:
            return server.free_port(host, port)
        except OverflowError:
            raise CommandError("--port must be between 0 and 65535.") from None
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise CommandError(f"Port {port} is in use. Try another --port.") from None
            raise CommandError(f"Cannot listen on {host}:{port}: {error.strerror}") from None

    def local_address(self, host: str, port: int) -> str:
        if host != server.EVERY_INTERFACE:
            return f"http://{host}:{port}"
        # A laptop has many names, and no link is ever built from the one in a request.
        os.environ.setdefault("TOURNEY_ALLOWED_HOSTS", "*")
        try:
            return f"http://{server.lan_address()}:{port}"
        except OSError:
            raise CommandError(
                "This machine seems to be on no network. Join the hall's, or set "
                "TOURNEY_PUBLIC_URL to the address that phones should use."
            ) from None

    def greet(self, address: str, invitation: Invitation | None, with_qr_code: bool) -> None:
        self.stdout.write(f"Tourney is at {address}/", self.style.SUCCESS)
        if with_qr_code:
            segno.make(f"{address}/", micro=False).terminal(self.stdout._out, compact=True)
        if invitation:
            self.stdout.write(
                "Create the first organiser with this one-time link:\n"
                f"  {address}{invitation.get_absolute_url()}"
            )
        if not settings.MAILERS:
            self.stdout.write("No mail is sent, since EMAIL_URL is not set. Events run without it.")
        self.stdout.write(f"Data is kept in {settings.DATA_FOLDER.path}. Stop with Ctrl+C.")
        self.stdout.flush()
