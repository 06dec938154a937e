"""An HTTP client that is cheap enough to share two cores with the server that it measures."""

import asyncio
import gzip
import re
import time
from dataclasses import dataclass, field
from random import Random
from urllib.parse import urlencode

CSRF = "a" * 32
_VERSION = re.compile(rb'"Tourney-Version": "([^"]+)"')


@dataclass
class Reply:
    status: int
    head: bytes
    body: bytes
    seconds: float

    @property
    def text(self) -> bytes:
        return gzip.decompress(self.body) if b"content-encoding: gzip" in self.head else self.body

    @property
    def version(self) -> str:
        return _VERSION.search(self.text)[1].decode()


class Connection:
    """One kept-alive connection, opened again if the server has closed it meanwhile."""

    def __init__(self, port: int, session: str = "") -> None:
        self.port, self.streams = port, None
        self.cookies = f"csrftoken={CSRF}" + (f"; sessionid={session}" if session else "")

    async def get(self, path: str, version: str = "") -> Reply:
        poll = f"HX-Request: true\r\nTourney-Version: {version}\r\n" if version else ""
        return await self._ask(f"GET {path}", poll)

    async def post(self, path: str, *, htmx: bool = False, **form: object) -> Reply:
        body = urlencode(form | {"csrfmiddlewaretoken": CSRF})
        kind = f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(body)}\r\n"
        return await self._ask(f"POST {path}", kind + "HX-Request: true\r\n" * htmx, body)

    async def _ask(self, line: str, headers: str, body: str = "") -> Reply:
        start = time.perf_counter()
        if self.streams is None or self.streams[0].at_eof():
            self.close()
            self.streams = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        usual = f"Host: localhost\r\nAccept-Encoding: gzip\r\nCookie: {self.cookies}\r\n"
        writer.write(f"{line} HTTP/1.1\r\n{usual}{headers}\r\n{body}".encode())
        head = (await reader.readuntil(b"\r\n\r\n")).lower()
        content = await _body(reader, head)
        return Reply(int(head[9:12]), head, content, time.perf_counter() - start)

    def close(self) -> None:
        if self.streams:
            self.streams[1].close()


async def _body(reader: asyncio.StreamReader, head: bytes) -> bytes:
    if b"transfer-encoding: chunked" not in head:
        length = re.search(rb"content-length: (\d+)", head)
        return await reader.readexactly(int(length[1])) if length else b""
    content = b""
    while size := int(await reader.readline(), 16):
        content += (await reader.readexactly(size + 2))[:-2]
    await reader.readline()
    return content


async def requests_per_second(port: int, path: str, version: str, status: int) -> float:
    deadline = time.perf_counter() + (seconds := 3)

    async def ask_until_the_deadline() -> int:
        connection, count = Connection(port), 0
        while time.perf_counter() < deadline:
            reply = await connection.get(path, version)
            if reply.status != status:
                raise RuntimeError(f"{path} answered {reply.status}, not {status}.")
            count += 1
        connection.close()
        return count

    return sum(await asyncio.gather(*(ask_until_the_deadline() for _ in range(32)))) / seconds


@dataclass
class Phones:
    """Each polls its own page, as the browser does. `fresh_at` is when one saw `wanted`."""

    port: int
    versions: dict[str, str]
    poll_seconds: int
    wanted: bytes
    latencies: list[float] = field(default_factory=list)
    fresh_at: dict[str, float] = field(default_factory=dict)
    errors: int = 0

    async def poll_for_ever(self) -> None:
        chance = Random(0)
        starts = {path: chance.uniform(0, self.poll_seconds) for path in self.versions}
        await asyncio.gather(*(self._poll(path, start) for path, start in starts.items()))

    async def _poll(self, path: str, delay: float) -> None:
        connection, due = Connection(self.port), time.perf_counter() + delay
        try:
            while True:
                await asyncio.sleep(due - time.perf_counter())
                due = max(due + self.poll_seconds, time.perf_counter())
                await self._once(connection, path)
        finally:
            connection.close()

    async def _once(self, connection: Connection, path: str) -> None:
        try:
            reply = await connection.get(path, self.versions[path])
        except OSError, EOFError:
            self.errors += 1
            return
        self.latencies.append(reply.seconds)
        self.errors += reply.status not in (200, 204)
        if reply.status == 200:
            self.versions[path] = reply.version
            if self.wanted in reply.text:
                self.fresh_at.setdefault(path, time.perf_counter())
