"""Whole requests, middleware and templates included, on SQLite as a laptop runs it."""

import re
import statistics
import sys
from collections.abc import Callable
from functools import partial
from html import unescape
from itertools import count
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from benchmarks.measure import report, seconds, whole_process
from benchmarks.web_events import PLAYED, event_under_way, round_robin
from tourney.actions.rounds import cancel_round, pair_round
from tourney.actions.writing import wake_everyone
from tourney.models import Event, Organiser
from tourney.presets import CHESS, TABLETOP

SMALL, LARGE, DUTCH, REPEAT = 200, 2000, 1000, 7
NO_FASTER_THAN_THE_FIELD = ("check-in", "print", "a repair", "a result", "a slip")
SHEETS = ("names", "tables", "slips", "standings", "cards")


class Desk:
    """An organiser's browser, open on one event."""

    def __init__(self, event: Event, organiser: Organiser) -> None:
        self.event, self.organiser = event, organiser
        self.client = Client(SERVER_NAME="localhost")
        self.client.force_login(organiser)

    def path(self, name: str, *args: object) -> str:
        return reverse(name, args=[self.event.slug, *args])

    def get(self, path: str) -> bytes:
        return _body(self.client.get(path), 200)

    def pair_seconds(self) -> float:
        """The round is cancelled after each press, and stands paired at the end."""
        press = partial(self.client.post, self.path("desk:pair", PLAYED + 1))

        def cancel() -> None:
            round_ = self.event.rounds.published().get(number=PLAYED + 1)
            cancel_round(round_, by=self.organiser)

        pair_round(self.event, PLAYED + 1, by=self.organiser)
        time = _each_after(cancel, press)
        self.round = self.event.rounds.published().get(number=PLAYED + 1)
        return time

    def cold_seconds(self, path: str) -> float:
        """The first visit after a change, when nothing is cached."""
        return _each_after(partial(wake_everyone, self.event), partial(self.get, path))

    def result_seconds(self) -> float:
        games = iter(self.round.games.all())

        def enter() -> None:
            game = next(games)
            data = {"choice": 0, "seen": game.version}
            path = self.path("desk:quick_result", game.pk)
            if b"Won" not in _body(
                self.client.post(path, data, headers={"HX-Request": "true"}), 200
            ):
                raise RuntimeError("The result was refused.")

        return seconds(enter, REPEAT)

    def slip_seconds(self) -> float:
        path = self.path("desk:slips")
        tables = iter(list(self.round.games.pending().values_list("table", flat=True)))

        def enter() -> None:
            _body(
                self.client.post(path, {"slip": f"{next(tables)} 1", "round": self.round.pk}), 302
            )

        return seconds(enter, REPEAT)

    def repair_seconds(self) -> float:
        """Seeing and then making the repair for two no-shows, from the top and the middle."""
        games = list(self.round.games.pending().with_players())
        no_shows = zip(games, games[len(games) // 2 :], strict=False)

        def repair() -> None:
            query = "&".join(f"absent={game.first.entry}" for game in next(no_shows))
            path = f"{self.path('desk:repair')}?{query}"
            (seen,) = re.findall(r'name="seen" value="([^"]+)"', self.get(path).decode())
            if self.client.post(path, {"seen": unescape(seen)}).url != self.path("desk:home"):
                raise RuntimeError("The repair was refused.")

        return seconds(repair, REPEAT)

    def entry_seconds(self) -> float:
        path, numbers = self.path("desk:add_player"), count()
        return seconds(
            lambda: _body(self.client.post(path, {"name": f"Late {next(numbers)}"}), 302), REPEAT
        )

    def times(self) -> dict[str, float]:
        times = {"Pair": self.pair_seconds()}
        times["check-in search"] = self.cold_seconds(self.path("desk:check_in") + "?q=pla")
        for kind in SHEETS:
            times[f"print {kind}"] = self.cold_seconds(self.path("desk:print", kind))
        return times | {
            "a repair": self.repair_seconds(),
            "a result": self.result_seconds(),
            "a slip": self.slip_seconds(),
            "a late entry": self.entry_seconds(),
        }


def _body(response, status: int) -> bytes:
    if response.status_code != status:
        raise RuntimeError(f"{response.request['PATH_INFO']} gave {response.status_code}.")
    return response.content


def _each_after(prepare: Callable[[], object], work: Callable[[], object]) -> float:
    times = []
    for _ in range(REPEAT):
        prepare()
        times.append(seconds(work, repeat=1))
    return statistics.median(times)


def compare(label: str, one: float, other: float, at_most: float | None = None) -> None:
    report(label, one / other, f"{one * 1000:.0f} ms / {other * 1000:.0f} ms", at_most=at_most)


def dutch_against_the_command(organiser: Organiser) -> None:
    desk, folder = (
        Desk(event_under_way(CHESS, DUTCH, organiser), organiser),
        settings.DATA_FOLDER.path,
    )
    file = folder / "event.trf"
    file.write_bytes(desk.get(desk.path("desk:export", "trf")))
    command = [Path(sys.executable).with_name("tourney-pair"), "--dutch", file, "-p"]
    alone = whole_process(command, folder, REPEAT)
    compare(f"Dutch Pair / tourney-pair, {DUTCH:,} players", desk.pair_seconds(), alone, 5)


def round_robin_schedule(organiser: Organiser) -> None:
    def cold_seconds(size: int) -> float:
        desk = Desk(round_robin(size, organiser), organiser)
        return desk.cold_seconds(desk.path("schedule"))

    label = f"Round robin, {LARGE:,} / {SMALL}: schedule page, cold"
    compare(label, cold_seconds(LARGE), cold_seconds(SMALL), LARGE // SMALL)


def main() -> None:
    call_command("migrate", verbosity=0)
    organiser = Organiser.objects.create(username="organiser")
    dutch_against_the_command(organiser)
    round_robin_schedule(organiser)
    for preset in (TABLETOP, CHESS):
        small, large = (
            Desk(event_under_way(preset, size, organiser), organiser).times()
            for size in (SMALL, LARGE)
        )
        for job in small:
            target = 15 if job == "Pair" and preset.has_maps else None
            if job.startswith(NO_FASTER_THAN_THE_FIELD):
                target = LARGE // SMALL
            label = f"{preset.label}, {LARGE:,} / {SMALL}: {job}"
            compare(label, large[job], small[job], target)
