"""Killing a site in the middle of its work, and comparing what is left with what it confirmed."""

import os
import signal
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

import httpx

from tests.support.chess_files import write_half_played_event
from tests.support.days import PLAYERS, RESULTS, ROUND_LENGTH, is_confirmed
from tests.support.processes import is_listening, wait_until

WORKS = ("pair", "cancel", "result", "import", "mail")
IMPORTED = (15, 3, 21)  # Players, rounds and games.
CLAIM = timedelta(seconds=61)
SLACK = timedelta(seconds=5)  # A clock that can be set loses a little as it starts.
MOST_ROUNDS = 4
UNSETTLED = (
    "SELECT pid FROM pg_stat_activity WHERE backend_type = 'client backend'"
    " AND state <> 'idle' AND pid <> pg_backend_pid()"
)


class Books(NamedTuple):
    """The results of each published round, of each cancelled one, and each imported event."""

    published: tuple = ()
    cancelled: frozenset = frozenset()
    imported: tuple = ()


class Step(NamedTuple):
    """A request, the books once it is carried out, and how its answer says so."""

    send: Callable[[], httpx.Response]
    after: Books
    confirms: Callable[[httpx.Response], bool] = lambda response: response.is_redirect


class Crashes:
    def __init__(self, day, chance):
        self.day, self.chance = day, chance
        self.books = Books()
        self.deadlines = {}
        self.seconds = {}
        self.in_flight = Counter()
        self.outcomes = Counter()
        for work in ("pair", "result", "cancel", "import"):  # To learn how long each takes.
            self.do(work)

    def crash(self, work):
        """Kill the process that does this work at a random moment of it, restart it, and check."""
        site = self.day.site
        name = "worker" if work == "mail" and "worker" in site.processes else "web"
        victim = site.processes[name]
        family = victim.family()
        step = self.prepare("pair" if work == "mail" else work)
        began = self.day.now()
        with ThreadPoolExecutor(1) as pool:
            answer = pool.submit(step.send)
            if work == "mail":
                self.wait_for_some_mail(answer)
            else:
                time.sleep(self.chance.uniform(0, 1.2 * self.seconds[work]))
            for pid in reversed(family):
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
        is_answered = not isinstance(answer.exception(), httpx.TransportError)
        assert not is_answered or step.confirms(answer.result())
        self.restart(name, victim)
        found = self.read_books()
        assert found == step.after or (found == self.books and not is_answered)
        outcome = "confirmed" if is_answered else "undone" if found == self.books else "unconfirmed"
        self.outcomes[work, outcome] += 1
        self.books = found
        self.check(began)

    def wait_for_some_mail(self, answer):
        answer.result()
        left = self.chance.randrange(2, PLAYERS)
        deadline = time.monotonic() + 60
        while self.day.mails("queued").total() > left:  # Too quick a matter for `wait_until`.
            assert time.monotonic() < deadline
            time.sleep(0.002)

    def restart(self, name, victim):
        site = self.day.site
        victim.popen.wait()
        if name == "web":
            wait_until(lambda: not is_listening(site.port), "the port")
        else:
            wait_until(lambda: not self.day.rows(UNSETTLED), "the dead worker's last commit")
        if name == "worker" or "worker" not in site.processes:
            self.in_flight += (claimed := self.day.mails("sending"))
            if claimed:
                self.day.move_clock(CLAIM)
        if name == "web":
            site.serve(*victim.popen.args[:-2])
        else:
            site.start(name, victim.popen.args)

    def do(self, work):
        step = self.prepare(work)
        began, start = self.day.now(), time.perf_counter()
        assert step.confirms(step.send())
        self.seconds[work] = time.perf_counter() - start
        self.books = step.after
        self.check_clocks(began)

    def prepare(self, work):
        """Do what has to come before this work, and return its step."""
        if work == "import":
            return self.importing()
        if work == "pair":
            if len(self.books.published) >= MOST_ROUNDS:
                self.do("cancel")
            while self.open_games():
                self.do("result")
            return self.pairing()
        if not self.open_games():
            self.do("pair")
        return self.cancelling() if work == "cancel" else self.recording()

    def open_games(self):
        last = self.books.published[-1] if self.books.published else ()
        return [index for index, result in enumerate(last) if result == "pending"]

    def pairing(self):
        published = (*self.books.published, ("pending",) * (PLAYERS // 2))
        after = self.books._replace(published=published)
        return Step(lambda: self.day.pair(len(published)), after)

    def cancelling(self):
        round_ = self.day.rounds()[-1]
        *published, last = self.books.published
        cancelled = self.books.cancelled | {(round_, last)}
        after = self.books._replace(published=tuple(published), cancelled=cancelled)
        return Step(lambda: self.day.cancel(round_), after)

    def recording(self):
        index, result = self.chance.choice(self.open_games()), self.chance.choice(RESULTS)
        request = self.day.result_form(list(self.day.results(self.day.rounds()[-1]))[index], result)
        *earlier, last = self.books.published
        published = (*earlier, (*last[:index], result, *last[index + 1 :]))
        after = self.books._replace(published=published)
        return Step(lambda: self.day.http.send(request), after, is_confirmed)

    def importing(self):
        file = write_half_played_event(self.day.site.folder / "harbour.trf")
        upload = self.day.http.post("/import/", files={"file": (file.name, file.read_bytes())})
        form = {"name": "Harbour", "total_rounds": 5, "time_zone": "UTC"}
        after = self.books._replace(imported=(*self.books.imported, IMPORTED))
        return Step(lambda: self.day.http.post(upload.headers["Location"], data=form), after)

    def read_books(self):
        day = self.day
        imported = day.rows(
            "SELECT (SELECT count(*) FROM tourney_player WHERE event_id = e.id),"
            " (SELECT count(*) FROM tourney_round WHERE event_id = e.id),"
            " (SELECT count(*) FROM tourney_game JOIN tourney_round r ON r.id = round_id"
            " WHERE r.event_id = e.id) FROM tourney_event e WHERE e.id > 1"
        )
        return Books(
            tuple(tuple(day.results(pk).values()) for pk in day.rounds()),
            frozenset((pk, tuple(day.results(pk).values())) for pk in day.rounds("cancelled")),
            tuple(imported),
        )

    def check_clocks(self, began):
        """A new round ends an hour after it was paired, and no deadline ever moves."""
        for round_ in self.day.rounds():
            deadline = self.day.deadline(round_)
            if round_ not in self.deadlines:
                assert began - SLACK < deadline - ROUND_LENGTH < self.day.now() + SLACK
            assert deadline == self.deadlines.setdefault(round_, deadline)

    def check(self, began):
        self.day.check_rounds()
        self.check_clocks(began)
        page = self.day.desk()
        if self.open_games():
            ends = self.deadlines[self.day.rounds()[-1]].timestamp()
            shown = int(page.partition('data-ends="')[2].partition('"')[0])
            assert abs(shown / 1000 - ends) < 0.002
        self.day.check_mail(self.in_flight)
