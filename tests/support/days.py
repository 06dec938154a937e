"""An event on a running site. It is run through its pages, and checked in its database."""

import re
import sqlite3
from collections import Counter
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta

import httpx
import psycopg

from tests.support import services, sites
from tests.support.processes import PATIENCE, wait_until

PLAYERS = 24
ROUND_LENGTH = timedelta(minutes=60)
RESULTS = ["first_wins", "draw", "second_wins"]
DESK = "/e/cup/desk/"
CSRF_TOKEN = "x" * 32
SET_UP = f"""
from django.db import transaction
from django.test import Client
from tests.tourney.builders import new_event, organiser
with transaction.atomic():  # Or the worker might send some of the sign-up mail.
    new_event(size={PLAYERS}, total_rounds=9, time_zone="Europe/Berlin")
    Mail.objects.all().delete()
client = Client()
client.force_login(organiser())
session = client.session
session.set_expiry(10 * 366 * 24 * 60 * 60)
session.save()
print(session.session_key)
"""


@contextmanager
def event_day(mode):
    """`mode` is "laptop" or "server". The site has a mail server, and a clock that can be set."""
    variables = {
        "PYTHONPATH": str(sites.ROOT),
        "DJANGO_SETTINGS_MODULE": "tests.support.shifted_settings",
    }
    with services.smtp() as inbox, getattr(sites, mode)(**variables, **inbox.service) as site:
        cookies = f"sessionid={site.shell(SET_UP)}; csrftoken={CSRF_TOKEN}"
        with httpx.Client(
            base_url=site.url,
            headers={"Cookie": cookies, "X-CSRFToken": CSRF_TOKEN, "Connection": "close"},
            timeout=PATIENCE,
            trust_env=False,
        ) as http:
            yield Day(site, inbox, http)


def moment(value):
    """SQLite keeps a time as text in UTC."""
    return datetime.fromisoformat(value).replace(tzinfo=UTC) if isinstance(value, str) else value


def connect(site):
    if url := site.environment.get("DATABASE_URL"):
        return closing(psycopg.connect(url, password=site.environment["PGPASSWORD"]))
    file = site.folder / "data" / "tourney.sqlite3"
    return closing(sqlite3.connect(f"{file.as_uri()}?mode=ro", uri=True, timeout=PATIENCE))


def query(site, sql):
    with connect(site) as database:
        return database.execute(sql).fetchall()


class Day:
    def __init__(self, site, inbox, http):
        self.site, self.inbox, self.http = site, inbox, http
        self.shift = timedelta()
        self.delivered = Counter()

    def rows(self, sql):
        return query(self.site, sql)

    def column(self, sql):
        return [value for (value,) in self.rows(sql)]

    def now(self):
        return datetime.now(UTC) + self.shift

    def move_clock(self, by):
        """Every later request and task of the site sees the new time."""
        self.shift += by
        draft = self.site.folder / "next-clock-shift"
        draft.write_text(str(self.shift.total_seconds()))
        draft.replace(self.site.folder / "clock-shift")

    def desk(self):
        return self.http.get(DESK).raise_for_status().text

    def rounds(self, status="published"):
        where = f"event_id = 1 AND status = '{status}'"
        return self.column(f"SELECT id FROM tourney_round WHERE {where} ORDER BY id")

    def results(self, round_):
        """By the id of the game."""
        sql = f"SELECT id, result FROM tourney_game WHERE round_id = {round_} ORDER BY id"
        return dict(self.rows(sql))

    def deadline(self, round_):
        return moment(*self.column(f"SELECT ends_at FROM tourney_round WHERE id = {round_}"))

    def logged(self, happening):
        return len(self.rows(f"SELECT id FROM tourney_logentry WHERE happening = '{happening}'"))

    def pair(self, number):
        return self.http.post(f"{DESK}rounds/{number}/pair/")

    def cancel(self, round_):
        return self.http.post(f"{DESK}pairings/{round_}/cancel/")

    def result_form(self, game, result):
        """What the button of an open game sends."""
        sql = f"SELECT first_id, second_id FROM tourney_game WHERE id = {game}"
        first, second = (self.rows(sql) or [(0, 0)])[0]
        seen = f"{first}/{second}/pending/None/0/False/False"
        url, data = f"{DESK}games/{game}/quick/", {"choice": RESULTS.index(result), "seen": seen}
        return self.http.build_request("POST", url, data=data, headers={"HX-Request": "true"})

    def record(self, game, result):
        """Says whether the page confirmed it."""
        return is_confirmed(self.http.send(self.result_form(game, result)))

    def repair(self, absent):
        """Look at the proposal, and accept it if there is one."""
        page = self.http.get(f"{DESK}repair/", params={"absent": absent})
        seen = re.search(r'name="seen" value="([^"]*)"', page.text)
        return self.http.post(page.url, data={"seen": seen[1]}) if seen else page

    def mails(self, *statuses):
        """How many each address has in the outbox."""
        rows = self.rows("SELECT address, status FROM tourney_mail")
        return Counter(address for address, status in rows if status in statuses)

    def wait_for_mail(self):
        """Until the outbox is worked off. Time passes while a claim or a retry holds it up."""

        def is_worked_off():
            rows = self.rows(
                "SELECT due_at, status FROM tourney_mail WHERE status IN ('queued', 'sending')"
            )
            retries = [moment(due) for due, status in rows if status == "queued"]
            if rows and len(retries) == len(rows) and min(retries) > self.now():
                self.move_clock(min(retries) - self.now())
            return not rows

        wait_until(is_worked_off, "the outbox")
        self.delivered.update(self.inbox.take_recipients())

    def check_mail(self, in_flight=None):
        """All that was still wanted has come once. Only what was in flight may have come again."""
        self.wait_for_mail()
        rows = self.rows("SELECT status, expires_at FROM tourney_mail WHERE status <> 'sent'")
        assert {status for status, _ in rows} <= {"dropped"}
        assert all(moment(expiry) <= self.now() for _, expiry in rows)
        sent = self.mails("sent")
        assert sent <= self.delivered <= sent + (in_flight or Counter())

    def check_rounds(self):
        """Each round is whole, the published ones count up, and only the last has open games."""
        rounds = self.rows(
            "SELECT id, number, status, bye_id, completed_at FROM tourney_round "
            "WHERE event_id = 1 ORDER BY id"
        )
        published = [number for _, number, status, *_ in rounds if status == "published"]
        assert published == list(range(1, len(published) + 1))
        inputs = self.column("SELECT round_id FROM tourney_roundinput ORDER BY round_id")
        assert inputs == [pk for pk, *_ in rounds]
        assert self.logged("round_paired") == len(rounds)
        assert self.logged("round_cancelled") == len(rounds) - len(published)
        for pk, number, status, bye, completed_at in rounds:
            self._check_seats(pk, number, bye, is_published=status == "published")
            is_open = "pending" in self.results(pk).values()
            assert is_open == (completed_at is None)
            assert not (is_open and status == "published" and number < len(published))

    def _check_seats(self, round_, number, bye, *, is_published):
        games = self.rows(f"SELECT first_id, second_id FROM tourney_game WHERE round_id = {round_}")
        seated = [player for game in games for player in game] + ([bye] if bye else [])
        away = self.column(f"SELECT player_id FROM tourney_bookedbye WHERE round_number = {number}")
        assert len(seated) == len(set(seated))
        assert len({*seated, *away}) == PLAYERS
        assert not (is_published and set(seated) & set(away))
        mailed = self.column(f"SELECT player_id FROM tourney_mail WHERE round_id = {round_}")
        assert set(seated) <= set(mailed)


def is_confirmed(response):
    """A refusal makes the page reload, where a saved result is answered with its row."""
    return response.status_code == 200 and "HX-Refresh" not in response.headers
