"""A real server with one large event on it, and an organiser at its desk."""

import asyncio
import json
import resource
from contextlib import closing

from benchmarks.hall.client import Connection
from tests.support import services, sites

SIZE = 2000
VARIABLES = {"PYTHONPATH": str(sites.ROOT), "DJANGO_SETTINGS_MODULE": "benchmarks.hall.settings"}


class Venue:
    def __init__(self, mode: str, site: sites.Site, inbox: services.Inbox, played: int) -> None:
        self.mode, self.site, self.inbox, self.port = mode, site, inbox, site.port
        self.facts = self.inside(f"set_up({SIZE}, {played})")
        self.event = self.facts["event"]
        self.desk = Connection(self.port, self.facts["session"])

    async def measure(self) -> None:
        raise NotImplementedError

    async def run(self) -> None:
        with closing(self.desk):
            await self.measure()

    def inside(self, call: str):
        return json.loads(self.site.shell(f"from benchmarks.hall import inside; inside.{call}"))

    def say(self, label: str, text: str) -> None:
        print(f"{f'{self.mode}: {label}':<58} {text}", flush=True)

    async def pair(self, number: int) -> None:
        await self.desk.post(f"{self.event}desk/rounds/{number}/pair/")

    async def enter(self, game: list, choice: int = 0) -> float:
        path = f"{self.event}desk/games/{game[0]}/quick/"
        return (await self.desk.post(path, htmx=True, choice=choice, seen=game[1])).seconds


def in_both_modes(kind: type[Venue], played: int) -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    # A socket for each phone.
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 16_384), most))
    for mode, start in {"embedded": sites.laptop, "server": sites.server}.items():
        with services.smtp() as inbox, start(EMAIL_URL=inbox.url, **VARIABLES) as site:
            asyncio.run(kind(mode, site, inbox, played).run())
            for complaint in site.complaints():
                print(complaint)
            site.processes.clear()  # Or their whole output would be printed.
