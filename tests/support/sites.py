"""Whole installations of Tourney as real processes: as on a laptop, or as on a server."""

import os
import re
import subprocess
import sysconfig
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx
import yaml

from tests.support import services
from tests.support.processes import LOOPBACK, PATIENCE, Process, free_port

ROOT = Path(__file__).resolve().parents[2]
SCRIPTS = Path(sysconfig.get_path("scripts"))
SETTINGS = ("TOURNEY_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL", "PG", "PYTHONPATH")
COMPLAINT = r"[ \[](WARNING|ERROR|CRITICAL)\b|Traceback"


def compose_services():
    return yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]


class Site:
    """A data folder and a port. Nothing runs until it is started, and all stops with `with`."""

    def __init__(self, scripts=SCRIPTS, **variables):
        self.stack = ExitStack()
        self.folder = self.stack.enter_context(services.temporary_folder())
        self.port = free_port()
        self.url = f"http://{LOOPBACK}:{self.port}"
        self.http = self.stack.enter_context(
            httpx.Client(base_url=self.url, timeout=PATIENCE, trust_env=False)
        )
        self.processes = {}
        self.services = {}
        self.environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith(SETTINGS)},
            "PATH": os.pathsep.join([str(scripts), *os.get_exec_path()]),
            "TOURNEY_DATA_DIR": str(self.folder / "data"),
            **variables,
        }

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for name, process in self.processes.items():
            print(f"--- {name}\n{process.output}")  # pytest shows this if the test failed.
        self.stack.close()

    def run(self, *command, **options):
        """Run a command to its end, from a folder outside the checkout."""
        options |= {"cwd": self.folder, "env": self.environment, "timeout": PATIENCE}
        return subprocess.run(command, capture_output=True, text=True, **options)

    def shell(self, code):
        """What the code prints in Django's shell."""
        done = self.run("tourney", "shell", "-v0", "-c", code)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def start(self, name, command):
        process = Process(command, cwd=self.folder, env=self.environment)
        self.processes[name] = self.stack.enter_context(process)
        return process

    def add_service(self, name, service):
        self.services[name] = self.stack.enter_context(service)
        self.environment |= self.services[name]

    def serve(self, *command):
        web = self.start("web", [*(command or ["tourney", "up"]), "--port", str(self.port)])
        web.wait_for(lambda: "Ctrl+C" in web.output)  # The greeting comes once it answers.
        return web

    def is_healthy(self):
        try:
            return self.http.get("/healthz").is_success
        except httpx.TransportError:
            return False

    @property
    def invitation(self):
        """The link for the first organiser, as it was printed."""
        return re.search(r"http\S+/join/\S+", self.processes["web"].output)[0]

    def complaints(self):
        """What any process has logged as a warning or worse."""
        lines = (line for each in self.processes.values() for line in each.output.splitlines())
        return [line for line in lines if re.search(COMPLAINT, line)]


@contextmanager
def laptop(*flags, **variables):
    """`tourney up` alone, on SQLite."""
    with Site(**variables) as site:
        site.serve("tourney", "up", *flags)
        yield site


@contextmanager
def server(*flags, **variables):
    """The commands of docker-compose.yml, on PostgreSQL and Redis."""
    commands = {name: service.get("command") for name, service in compose_services().items()}
    with Site(**variables) as site:
        site.add_service("postgres", services.postgres())
        if "REDIS_URL" not in variables:
            site.add_service("redis", services.redis())
        site.environment["TOURNEY_PUBLIC_URL"] = site.url
        site.serve(*commands["web"], "--host", LOOPBACK, *flags)
        site.start("worker", commands["worker"])
        site.start("beat", commands["beat"])
        yield site
