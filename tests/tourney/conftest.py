import socket
from datetime import UTC, datetime
from email import message_from_bytes, policy
from random import Random

import pytest
from aiosmtpd.controller import Controller
from django.test import Client

from tests.tourney.builders import organiser


@pytest.fixture(autouse=True)
def _database_and_no_mail_server(db, settings):
    settings.MAILERS = {}


@pytest.fixture
def desk(settings):
    """The browser of the organiser who owns every event that the builders make."""
    settings.SESSION_COOKIE_AGE = 100 * 365 * 24 * 60 * 60  # So that it outlasts a moved clock.
    client = Client()
    client.force_login(organiser())
    return client


@pytest.fixture
def time(time_machine):
    """A clock that stands at noon, and moves only by `time.shift(seconds)`."""
    time_machine.move_to(datetime(2030, 6, 1, 12, tzinfo=UTC), tick=False)
    return time_machine


@pytest.fixture
def seeded(monkeypatch):
    """A function that makes the product's seeds and lots repeat."""

    def seed_with(seed):
        chance = Random(seed)
        monkeypatch.setattr("secrets.randbits", chance.getrandbits)
        monkeypatch.setattr("secrets.choice", chance.choice)

    return seed_with


@pytest.fixture(autouse=True)
def _the_same_lots(seeded):
    seeded(1)


class MailServer:
    """A real SMTP server on loopback. `replies` holds its answers to chosen recipients."""

    def __init__(self):
        self.received, self.replies, self.tried, self.controller = [], {}, [], None
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]

    def start(self):
        self.controller = Controller(self, "127.0.0.1", self.port, server_hostname="localhost")
        self.controller.start()

    def stop(self):
        if self.controller:
            self.controller.stop()
            self.controller = None

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        self.tried.append(address)
        if address in self.replies:
            return self.replies[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        message = message_from_bytes(envelope.content, policy=policy.default)
        self.received += [(address, message) for address in envelope.rcpt_tos]
        return "250 OK"

    def to(self, name):
        return [message for to, message in self.received if to == f"{name.lower()}@example.org"]

    def subjects(self, name):
        return [message["Subject"] for message in self.to(name)]

    def body(self, name, kind="plain"):
        """Of the last mail to that person."""
        return self.to(name)[-1].get_body((kind,)).get_content()


@pytest.fixture
def smtp(settings, _database_and_no_mail_server):
    server = MailServer()
    server.start()
    settings.MAILERS = {
        "default": {
            "BACKEND": "django.core.mail.backends.smtp.EmailBackend",
            "OPTIONS": {"host": "127.0.0.1", "port": server.port, "timeout": 5},
        }
    }
    yield server
    server.stop()
