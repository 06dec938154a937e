"""Serving the app with granian, on this machine alone or to the hall."""

import multiprocessing
import os
import socket
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from http.client import HTTPConnection
from threading import Thread
from typing import Any

from django.core.servers.basehttp import get_internal_wsgi_application
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from tourney.request_body import with_whole_bodies

LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"
MOST_OPEN_FILES = 10_240  # The most that every macOS grants.


def lan_address() -> str:
    """This machine's address on the network that it is routed through."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        # Connecting a datagram socket only picks a route. Nothing is sent (RFC 5737 address).
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])


def free_port(host: str, port: int) -> int:
    """The port, or any for 0. Raises OSError if it is in use, where granian would share it."""
    with socket.create_server((host, port)) as trial:
        return int(trial.getsockname()[1])


def serve(host: str, port: int, workers: int, when_ready: Callable[[], None]) -> None:
    _allow_a_hall_of_connections()
    # Or glibc keeps what each thread of a web process has freed for that thread alone.
    os.environ.setdefault("MALLOC_ARENA_MAX", "1")
    Thread(target=_wait_for_an_answer, args=(host, port, when_ready), daemon=True).start()
    server = Granian(
        "tourney.server:application_for_worker",
        factory=True,
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        websockets=False,
        workers=workers,
        blocking_threads=4,
        backlog=4096,
        workers_kill_timeout=5,
        respawn_failed_workers=True,  # Or one web process that dies would end them all.
        log_level=LogLevels.error,
    )
    server.serve()


def _allow_a_hall_of_connections() -> None:
    """Each phone keeps one open, and a process starts with room for 1,024, or 256 on macOS."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= allowed < MOST_OPEN_FILES:
            wanted = MOST_OPEN_FILES if most == resource.RLIM_INFINITY else most
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def _wait_for_an_answer(host: str, port: int, then: Callable[[], None]) -> None:
    client = HTTPConnection(LOOPBACK if host == EVERY_INTERFACE else host, port)
    while True:
        with closing(client), suppress(OSError):
            client.request("HEAD", "/healthz", headers={"Host": "localhost"})
            client.getresponse()
            break
        time.sleep(0.02)
    then()


def application_for_worker() -> Callable[..., Any]:
    if sys.platform != "win32":
        # Ctrl+C then reaches the parent alone. A worker that is signalled twice can hang.
        os.setpgrp()
    Thread(target=_exit_with_parent, daemon=True).start()
    return with_whole_bodies(get_internal_wsgi_application())


def _exit_with_parent() -> None:
    """A worker that outlived a killed server would keep the port and block the restart."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
