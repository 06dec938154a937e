"""Starting a program, waiting for it, and making sure that it is gone afterwards."""

import os
import random
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

LOOPBACK = "127.0.0.1"
PATIENCE = 60


def wait_until(condition, what, seconds=PATIENCE):
    """Return the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {what}.")
        time.sleep(0.05)
    return value


def free_port():
    """Below the ports that the system gives to clients, one of which might take it meanwhile."""
    for port in random.SystemRandom().sample(range(10_000, 32_000), 100):
        with suppress(OSError), socket.create_server((LOOPBACK, port)):
            return port
    raise OSError("No port is free.")


def is_listening(port):
    with socket.socket() as client:
        return client.connect_ex((LOOPBACK, port)) == 0


class Process:
    """A program in a process group of its own, as in a terminal, with its output kept."""

    def __init__(self, command, stop_signal=signal.SIGTERM, **options):
        self.name = " ".join(map(str, command))
        self.stop_signal = stop_signal
        descriptor, path = tempfile.mkstemp(prefix="tourney-output-")
        self._log = Path(path)
        with os.fdopen(descriptor, "wb") as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            self.popen = subprocess.Popen(command, start_new_session=True, **streams, **options)

    @property
    def output(self):
        return self._log.read_text()

    def wait_for(self, condition):
        def is_met():
            if self.popen.poll() is not None:
                raise ChildProcessError(f"{self.name} has ended:\n{self.output}")
            return condition()

        return wait_until(is_met, self.name)

    def stop(self, how=None):
        """Signal the first process alone, as a service manager does. Return its exit status."""
        self.popen.send_signal(how or self.stop_signal)
        return self.popen.wait(PATIENCE)

    def family(self):
        """The ids of the process and of its children, which may have left its group. Linux only."""
        lists = Path(f"/proc/{self.popen.pid}/task").glob("*/children")
        return [self.popen.pid, *(int(pid) for each in lists for pid in each.read_text().split())]

    def press_ctrl_c(self):
        os.killpg(self.popen.pid, signal.SIGINT)
        return self.popen.wait(PATIENCE)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        try:
            self.stop()
        finally:
            with suppress(ProcessLookupError):
                os.killpg(self.popen.pid, signal.SIGKILL)
            self._log.unlink()
