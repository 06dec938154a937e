"""A phone can leave the network halfway through sending a form.

Granian would then keep one of its few threads waiting for ever, or hand over the half as if it
were the whole.
"""

import io
from collections.abc import Buffer, Iterable
from queue import Empty, SimpleQueue
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.core.exceptions import BadRequest

PIECE_BYTES = 32_768
PIECE_SECONDS = 5


class _Body(io.RawIOBase):
    def __init__(self, stream: Any, length: int) -> None:
        self.stream, self.left = stream, length

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Buffer) -> int:
        room = memoryview(buffer)
        size = min(len(room), self.left, PIECE_BYTES)
        if size:
            room[:size] = self._piece(size)
            self.left -= size
        return size

    def _piece(self, size: int) -> bytes:
        """`read` cannot be given up. `_read_cb`, which granian has for gevent, can."""
        pieces: SimpleQueue[bytes] = SimpleQueue()
        cancel = self.stream._read_cb(size, pieces.put)
        try:
            piece = pieces.get(timeout=PIECE_SECONDS)
        except Empty:
            cancel()
            piece = b""
        if len(piece) < size:
            raise BadRequest("The request did not arrive whole.")
        return piece


def with_whole_bodies(application: WSGIApplication) -> WSGIApplication:
    def guarded(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if length := environ.get("CONTENT_LENGTH"):
            environ["wsgi.input"] = io.BufferedReader(_Body(environ["wsgi.input"], int(length)))
        return application(environ, start_response)

    return guarded
