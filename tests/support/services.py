"""Real PostgreSQL, Redis and SMTP servers on loopback, each with a throwaway folder."""

import email
import email.policy
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.support.processes import LOOPBACK, Process, free_port, is_listening, wait_until
from tests.support.programs import IS_ROOT, require


@contextmanager
def temporary_folder():
    with tempfile.TemporaryDirectory(prefix="tourney-") as folder:
        yield Path(folder)


class Service(dict):
    """The variables that lead to a running server, which a test may stop or freeze."""

    def __init__(self, variables, command, is_ready, **options):
        super().__init__(variables)
        self.command, self.is_ready, self.options = command, is_ready, options
        self.running = ExitStack()

    def __enter__(self):
        self.process = self.running.enter_context(Process(self.command, **self.options))
        self.process.wait_for(lambda: self.is_ready(self.process))
        return self

    def __exit__(self, *error):
        self.running.close()

    @contextmanager
    def stopped(self):
        self.__exit__()
        yield
        self.__enter__()

    @contextmanager
    def frozen(self):
        """It keeps its connections and takes new ones, but answers nothing."""
        self.process.popen.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.popen.send_signal(signal.SIGCONT)


def _accepts_connections(process):
    return "ready to accept connections" in process.output


@contextmanager
def postgres():
    """Yields the variables that lead to an empty database."""
    initdb = require("postgresql").resolve()
    port, password = free_port(), secrets.token_urlsafe()
    with temporary_folder() as folder:
        options = {"cwd": folder}
        if IS_ROOT:  # PostgreSQL refuses to run as root.
            shutil.chown(folder, "nobody")
            options |= {"user": "nobody", "group": 65534, "extra_groups": []}
        (folder / "password").write_text(password)
        (folder / "password").chmod(0o644)
        account = ["--username=tourney", "--pwfile=password", "--auth=scram-sha-256"]
        create = [initdb, "data", "--no-sync", "--encoding=UTF8", "--locale=C", *account]
        subprocess.run(create, check=True, stdout=subprocess.DEVNULL, **options)
        serve = [initdb.with_name("postgres"), "-D", "data", "-h", LOOPBACK, "-p", str(port)]
        url = f"postgres://tourney@{LOOPBACK}:{port}/postgres"
        variables = {"DATABASE_URL": url, "PGPASSWORD": password}
        options["stop_signal"] = signal.SIGINT
        with Service(variables, [*serve, "-k", ""], _accepts_connections, **options) as service:
            yield service


@contextmanager
def redis(port=None):
    """Yields the variable that leads to it."""
    port = port or free_port()
    command = [require("redis-server"), "--bind", LOOPBACK, "--port", str(port), "--save", ""]
    variables = {"REDIS_URL": f"redis://{LOOPBACK}:{port}/0"}
    with (
        temporary_folder() as folder,
        Service(variables, command, lambda _: is_listening(port), cwd=folder) as service,
    ):
        yield service


@dataclass
class Inbox:
    """All that an SMTP server has taken in."""

    url: str
    maildir: Path
    service: Service

    def mails(self, subject=""):
        files = sorted((self.maildir / "new").iterdir(), key=lambda file: file.stat().st_mtime_ns)
        raw = map(Path.read_bytes, files)
        mails = (email.message_from_bytes(each, policy=email.policy.default) for each in raw)
        return [mail for mail in mails if subject in mail["Subject"]]

    def take_recipients(self):
        """The address of each mail that has come. Those mails are then thrown away."""
        for file in list((self.maildir / "new").iterdir()):
            yield email.message_from_bytes(file.read_bytes())["To"]
            file.unlink()

    def wait_for(self, count, subject=""):
        wait_until(lambda: len(self.mails(subject)) >= count, f"{count} mails about “{subject}”")
        return self.mails(subject)


@contextmanager
def smtp():
    port = free_port()
    with temporary_folder() as folder:
        command = [sys.executable, "-m", "aiosmtpd", "--nosetuid", f"--listen={LOOPBACK}:{port}"]
        command += ["--class=aiosmtpd.handlers.Mailbox", folder / "mail"]
        url = f"smtp://{LOOPBACK}:{port}"
        with Service({"EMAIL_URL": url}, command, lambda _: is_listening(port)) as service:
            yield Inbox(url, folder / "mail", service)
