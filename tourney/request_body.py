"""A phone can leave the network halfway through sending a form.

Granian would then keep one of its few threads waiting for ever, or hand over the half as if it
were the whole.
"""

import io
import socket
import sys
from collections.abc import Buffer, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from wsgiref.types import InputStream, StartResponse, WSGIApplication, WSGIEnvironment

from django.core.exceptions import BadRequest


class _Body(io.RawIOBase):
    def __init__(self, stream: InputStream, length: int) -> None:
        self.stream, self.left = stream, length

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Buffer) -> int:
        room = memoryview(buffer)
        size = min(len(room), self.left)
        piece = self.stream.read(size) if size else b""
        if len(piece) < size:
            raise BadRequest("The request did not arrive whole.")
        room[:size] = piece
        self.left -= size
        return size


def with_whole_bodies(application: WSGIApplication) -> WSGIApplication:
    def guarded(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if length := environ.get("CONTENT_LENGTH"):
            if sys.platform != "win32":
                _probe_silent_peers(int(environ["SERVER_PORT"]))
            environ["wsgi.input"] = io.BufferedReader(_Body(environ["wsgi.input"], int(length)))
        return application(environ, start_response)

    return guarded


@cache
def _probe_silent_peers(port: int) -> None:
    """Turn on TCP keepalive, which ends a connection 20 s after its phone has gone.

    Granian offers neither that nor its sockets. Later connections take it from the listening one.
    """
    if sys.platform == "darwin":
        idle = socket.TCP_KEEPALIVE
    else:
        idle = socket.TCP_KEEPIDLE
    timing = {idle: 10, socket.TCP_KEEPINTVL: 2, socket.TCP_KEEPCNT: 5}
    for descriptor in Path("/dev/fd").iterdir():
        with suppress(OSError):  # No socket, or closed since.
            borrowed = socket.socket(fileno=int(descriptor.name))
            try:
                if borrowed.family == socket.AF_INET and borrowed.getsockname()[1] == port:
                    borrowed.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
                    for option, value in timing.items():
                        borrowed.setsockopt(socket.IPPROTO_TCP, option, value)
            finally:
                borrowed.detach()
