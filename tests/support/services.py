"""Real PostgreSQL, Redis and SMTP servers on loopback, each with a throwaway folder."""

import email
import email.policy
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.support.processes import LOOPBACK, Process, free_port, is_listening, wait_until
from tests.support.programs import IS_ROOT, require


@contextmanager
def temporary_folder():
    with tempfile.TemporaryDirectory(prefix="tourney-") as folder:
        yield Path(folder)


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
        with Process([*serve, "-k", ""], stop_signal=signal.SIGINT, **options) as process:
            process.wait_for(lambda: "ready to accept connections" in process.output)
            url = f"postgres://tourney@{LOOPBACK}:{port}/postgres"
            yield {"DATABASE_URL": url, "PGPASSWORD": password}


@contextmanager
def redis(port=None):
    """Yields the variable that leads to it."""
    port = port or free_port()
    command = [require("redis-server"), "--bind", LOOPBACK, "--port", str(port), "--save", ""]
    with temporary_folder() as folder, Process(command, cwd=folder) as process:
        process.wait_for(lambda: is_listening(port))
        yield {"REDIS_URL": f"redis://{LOOPBACK}:{port}/0"}


@dataclass
class Inbox:
    """All that an SMTP server has taken in."""

    url: str
    maildir: Path

    def mails(self, subject=""):
        files = sorted((self.maildir / "new").iterdir(), key=lambda file: file.stat().st_mtime_ns)
        raw = map(Path.read_bytes, files)
        mails = (email.message_from_bytes(each, policy=email.policy.default) for each in raw)
        return [mail for mail in mails if subject in mail["Subject"]]

    def wait_for(self, count, subject=""):
        wait_until(lambda: len(self.mails(subject)) >= count, f"{count} mails about “{subject}”")
        return self.mails(subject)


@contextmanager
def smtp():
    port = free_port()
    with temporary_folder() as folder:
        command = [sys.executable, "-m", "aiosmtpd", "--nosetuid", f"--listen={LOOPBACK}:{port}"]
        with Process([*command, "--class=aiosmtpd.handlers.Mailbox", folder / "mail"]) as process:
            process.wait_for(lambda: is_listening(port))
            yield Inbox(f"smtp://{LOOPBACK}:{port}", folder / "mail")
