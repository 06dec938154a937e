"""The resident memory of all Tourney's processes after each round of a 2,000-player event."""

import asyncio
import resource
from contextlib import closing
from pathlib import Path

from benchmarks.hall.client import Connection
from benchmarks.hall.venue import Venue, in_both_modes
from benchmarks.measure import report

ROUNDS, WARM_AFTER, RESULTS_AT_THE_DESK = 9, 3, 10


def main() -> None:
    in_both_modes(WholeEvent, played=0)


class WholeEvent(Venue):
    async def measure(self) -> None:
        sizes = []
        for number in range(1, ROUNDS + 1):
            await self.play(number)
            sizes.append(sum(_megabytes(each.popen.pid) for each in self.site.processes.values()))
        label = f"{self.mode}: memory after round {ROUNDS} / round {WARM_AFTER}"
        detail = ", ".join(f"{size:.0f}" for size in sizes)
        report(label, sizes[-1] / sizes[WARM_AFTER - 1], f"{detail} MB")

    async def play(self, number: int) -> None:
        """Every phone polls, every tenth loads its whole page, and each result is looked at."""
        await self.pair(number)
        with closing(Connection(self.port)) as phone:
            for path in self.facts["phones"]:
                await phone.get(path, version="old")
            for path in list(self.facts["phones"])[::10]:
                if f"· Round {number}".encode() not in (await phone.get(path)).text:
                    raise RuntimeError(f"Round {number} is not on a player's page.")
        games = await asyncio.to_thread(self.inside, "games()")
        for game in games[:RESULTS_AT_THE_DESK]:
            await self.enter(game)
            for page in ("desk/", "standings/", "players/1/", "event.json"):
                await self.desk.get(self.event + page)
        await asyncio.to_thread(self.inside, "end_round()")


def _megabytes(pid: int) -> float:
    """Of a process and all below it. This reads Linux's /proc."""
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return pages * resource.getpagesize() / 1e6 + sum(map(_megabytes, map(int, children)))
