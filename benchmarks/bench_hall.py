"""A 2,000-player event in round 6, in both modes: polls, the rush, results and mail."""

import asyncio
import os
import re
import smtplib
import statistics
import time
from contextlib import closing
from email.message import EmailMessage
from urllib.parse import urlsplit

from benchmarks.hall.client import Connection, Phones, requests_per_second
from benchmarks.hall.venue import Venue, in_both_modes
from benchmarks.measure import report
from tests.support import services

PLAYED, RESULT_SECONDS, PATIENCE = 5, 60, 180
BY_THE_DESK, BETWEEN_TAPS = 40, 2
DRAW = 1  # Its place among the quick results.


def main() -> None:
    in_both_modes(Hall, PLAYED)


class Hall(Venue):
    async def measure(self) -> None:
        await self.rates()
        await self.cold_page()
        wanted = f"· Round {PLAYED + 1}".encode()
        phones = Phones(self.port, self.facts["phones"], self.facts["poll_seconds"], wanted)
        polling = asyncio.create_task(phones.poll_for_ever())
        await asyncio.sleep(phones.poll_seconds)
        await self.publication(phones)
        await self.results(phones)
        polling.cancel()
        await self.mail_rate()

    async def rates(self) -> None:
        path, version = next(iter(self.facts["phones"].items()))
        asked = {
            "bare": ("/bare", "", 200),
            "poll": (path, version, 204),
            "page": (self.event, "", 200),
        }
        runs = {name: [] for name in asked}
        for _ in range(3):
            for name, arguments in asked.items():
                runs[name].append(await requests_per_second(self.port, *arguments))
        bare, poll, page = map(statistics.median, runs.values())
        detail = f"{poll:.0f} and {bare:.0f} a second"
        report(f"{self.mode}: idle poll against a bare view", poll / bare, detail, at_least=0.6)
        detail = f"{page:.0f} and {bare:.0f} a second"
        report(f"{self.mode}: event page against a bare view", page / bare, detail, at_least=0.3)

    async def cold_page(self) -> None:
        phone = Connection(self.port)
        replies = [page := await phone.get(next(iter(self.facts["phones"])))]
        files = set(re.findall(r'"(/static/[^"#]+)', page.text.decode()))
        replies += [await phone.get(file) for file in files]
        phone.close()
        size = sum(len(reply.head) + len(reply.body) for reply in replies) / 1000
        self.say("a player's page, cold", f"{size:.0f} KB in {len(replies)} requests (at most 60)")

    async def publication(self, phones: Phones) -> None:
        phones.latencies.clear()
        start = time.perf_counter()
        await self.pair(PLAYED + 1)
        published = time.perf_counter()
        await _until(lambda: len(phones.fresh_at) == len(phones.versions))
        await asyncio.sleep(published + 10 - time.perf_counter())
        p99 = statistics.quantiles(phones.latencies, n=100)[-1] * 1000
        fresh = max(phones.fresh_at.values()) - start
        self.say(
            "the rush",
            f"{phones.errors} errors, p99 {p99:.0f} ms (under 300), "
            f"{len(phones.fresh_at)} phones up to date in {fresh:.1f} s (within 10)",
        )
        await _until(lambda: self.mails() >= len(phones.versions))
        self.say(
            "matchup mails during the rush",
            f"{self.mails()} of {len(phones.versions)} in {time.perf_counter() - published:.0f} s",
        )

    def mails(self) -> int:
        return len(os.listdir(self.inbox.maildir / "new"))  # noqa: PTH208

    async def results(self, phones: Phones) -> None:
        games = await asyncio.to_thread(self.inside, "games()")
        at_the_desk, reported = games[:BY_THE_DESK], games[BY_THE_DESK:]
        phones.latencies.clear()
        start = time.perf_counter()
        gap = (RESULT_SECONDS - 5) / len(reported)
        reports = asyncio.gather(
            *(self.both_report(n * gap, *game) for n, game in enumerate(reported))
        )
        pause = (RESULT_SECONDS - 10) / BY_THE_DESK
        busy = [await self.enter_after(pause, game) for game in at_the_desk]
        await reports
        seconds = time.perf_counter() - start
        p99 = statistics.quantiles(phones.latencies, n=100)[-1] * 1000
        interval, phones.poll_seconds = phones.poll_seconds, 3600
        await asyncio.sleep(interval + 1)
        won, logged = await asyncio.to_thread(self.inside, "recorded()")
        # The same entry with nobody polling: each of the desk's results is changed to a draw.
        games = await asyncio.to_thread(self.inside, "games()")
        idle = [await self.enter_after(0.1, game, DRAW) for game in games[:BY_THE_DESK]]
        self.say(
            "results",
            f"{len(games)} sent in {seconds:.0f} s, {won} stored, {logged} logged; "
            f"polls: {phones.errors} errors, p99 {p99:.0f} ms",
        )
        slow, quick = statistics.median(busy), statistics.median(idle)
        detail = f"{slow * 1000:.0f} ms and {quick * 1000:.0f} ms"
        report(f"{self.mode}: result entry, busy against idle", slow / quick, detail, at_most=3)

    async def both_report(self, delay: float, pk: int, version: str, *pages: str) -> None:
        """Each taps on their own phone, one a little after the other."""
        for page, pause in zip(pages, (delay, BETWEEN_TAPS), strict=True):
            await asyncio.sleep(pause)
            with closing(Connection(self.port)) as phone:
                await phone.post(f"{page}games/{pk}/quick/", htmx=True, choice=0, seen=version)

    async def enter_after(self, pause: float, game: list, choice: int = 0) -> float:
        await asyncio.sleep(pause)
        return await self.enter(game, choice)

    async def mail_rate(self) -> None:
        """The next round's matchups with nobody polling, against the same mails from a loop."""
        before = self.mails()
        await self.pair(PLAYED + 2)
        await _until(lambda: self.mails() > before)
        start, count = time.perf_counter(), len(self.facts["phones"])
        await _until(lambda: self.mails() >= before + count)
        ours = (self.mails() - before) / (time.perf_counter() - start)
        plain = _plain_loop(self.inbox, count)
        detail = f"{ours:.0f} and {plain:.0f} a second"
        report(
            f"{self.mode}: mail against a plain smtplib loop", ours / plain, detail, at_least=0.5
        )


def _plain_loop(inbox: services.Inbox, count: int) -> float:
    """Mails a second, each built as text and HTML with the standard library."""
    like = inbox.mails()[0]
    text, html = (like.get_body([kind]).get_content() for kind in ("plain", "html"))
    start = time.perf_counter()
    with smtplib.SMTP("127.0.0.1", urlsplit(inbox.url).port) as smtp:
        for number in range(count):
            mail = EmailMessage()
            mail["From"], mail["To"] = "bench@example.org", f"{number}@example.org"
            mail["Subject"] = str(like["Subject"])
            mail.set_content(text)
            mail.add_alternative(html, subtype="html")
            smtp.send_message(mail)
    return count / (time.perf_counter() - start)


async def _until(condition) -> None:
    deadline = time.perf_counter() + PATIENCE
    while not condition() and time.perf_counter() < deadline:
        await asyncio.sleep(0.2)
