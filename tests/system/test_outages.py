"""Redis, the mail server, PostgreSQL or the disk fails in the middle of an event."""

import resource
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import timedelta
from functools import partial

from tests.support.days import PLAYERS, connect, event_day, is_confirmed, moment
from tests.support.processes import wait_until

STUCK = "Mail has been waiting for minutes"
TROUBLE = "could not be sent"
WAITING = "tourney_mail WHERE status IN ('queued', 'sending')"


def play_a_round(day, number):
    assert day.pair(number).is_redirect
    assert all(day.record(game, "draw") for game in day.results(day.rounds()[-1]))


def wait_until_beat_fails(day):
    """By then the worker has had its last task."""
    beat = day.site.processes["beat"]
    earlier = len(beat.output)
    beat.wait_for(lambda: "Message Error" in beat.output[earlier:])


def has_mail_due(day):
    rows = day.rows(f"SELECT status, due_at FROM {WAITING}")
    return any(status == "sending" or moment(due) <= day.now() for status, due in rows)


def test_the_event_goes_on_without_redis_and_its_mail_catches_up():
    with event_day("server") as day:
        redis = day.site.services["redis"]
        day.pair(1)
        day.check_mail()
        for outage in (redis.frozen, redis.stopped):
            day.cancel(day.rounds()[-1])
            day.check_mail()
            before = day.delivered.total()
            with outage():
                wait_until_beat_fails(day)
                play_a_round(day, len(day.rounds()) + 1)
                day.pair(len(day.rounds()) + 1)
                assert day.site.http.get("/e/cup/standings/").is_success
                day.move_clock(timedelta(minutes=3))
                assert STUCK in day.desk()
            day.check_mail()
            # The matchups of the round that is over have expired.
            assert day.delivered.total() - before == PLAYERS
            assert STUCK not in day.desk()
        day.check_rounds()


def test_the_event_goes_on_without_its_mail_server_and_the_mail_catches_up():
    with event_day("laptop") as day:
        smtp = day.inbox.service
        with smtp.stopped():
            play_a_round(day, 1)
            day.pair(2)
            wait_until(lambda: TROUBLE in day.desk(), "the warning")
            day.move_clock(timedelta(minutes=3))
        day.check_mail()
        assert day.delivered.total() == day.mails("dropped").total() == PLAYERS
        assert TROUBLE not in day.desk()

        with smtp.frozen():
            day.cancel(day.rounds()[-1])
            day.pair(2)
            wait_until(lambda: TROUBLE in day.desk(), "the warning")
            # The jump ends any claim on it, so this one may go twice.
            oldest = Counter(day.column(f"SELECT address FROM {WAITING} ORDER BY id LIMIT 1"))
            day.move_clock(timedelta(minutes=61))
            wait_until(lambda: day.logged("time_called"), "the alarm")
            assert day.record(next(iter(day.results(day.rounds()[-1]))), "draw")
        day.check_mail(in_flight=oldest)
        assert day.mails("sent").total() == 3 * PLAYERS + 1
        day.check_rounds()


def test_mail_catches_up_however_long_its_server_was_away():
    with event_day("laptop") as day:
        with day.inbox.service.stopped():
            day.pair(1)
            for _ in range(12):
                day.move_clock(timedelta(hours=1))
                wait_until(lambda: not has_mail_due(day), "another try")
        day.check_mail()
        assert day.delivered.total() == PLAYERS + 1


def cut_off(day, request):
    """The answer to a change whose connection ends in the middle of its transaction."""
    end = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
    with ThreadPoolExecutor() as pool, connect(day.site) as database:
        database.execute("LOCK tourney_logentry IN EXCLUSIVE MODE")
        answer = pool.submit(day.http.send, request)
        wait_until(lambda: not day.rows(end) and answer.done(), "the change to be cut off")
    return answer.result()


def test_a_restart_of_postgresql_is_explained_and_then_forgotten():
    with event_day("server") as day:
        postgres = day.site.services["postgres"]
        day.pair(1)
        day.check_mail()
        first, second, *_ = day.results(round_ := day.rounds()[-1])
        assert day.record(first, "first_wins")
        request = day.result_form(second, "draw")
        assert "saved whole or not at all" in cut_off(day, request).text
        assert day.results(round_)[second] == "pending"
        with postgres.stopped(), ThreadPoolExecutor() as pool:
            health = pool.submit(day.site.http.get, "/healthz")
            page = day.http.send(request)
            assert (page.status_code, health.result().status_code) == (503, 503)
            assert "The database does not answer" in page.text
            assert "Nothing was saved." in page.text
        wait_until(lambda: is_confirmed(day.http.send(request)), "the database")
        assert list(day.results(round_).values())[:3] == ["first_wins", "draw", "pending"]
        day.cancel(round_)
        day.check_mail()
        assert day.delivered.total() == 2 * PLAYERS
        day.check_rounds()


@contextmanager
def full_disk(process):
    """No file of the process can be written past its first block."""
    family = process.family()
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    for pid in family:
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (4096, limits[1]))
    try:
        yield
    finally:
        for pid in family:
            resource.prlimit(pid, resource.RLIMIT_FSIZE, limits)


def test_a_full_disk_is_named_and_costs_nothing_that_was_saved():
    with event_day("laptop") as day:
        day.pair(1)
        day.check_mail()
        first, second, *_ = day.results(round_ := day.rounds()[-1])
        assert day.record(first, "first_wins")
        request = day.result_form(second, "draw")
        day.desk()
        with full_disk(day.site.processes["web"]):
            sign_in = day.http.post("/accounts/login/", data={"login": "olga", "password": "x"})
            for page in (day.http.send(request), day.cancel(round_), sign_in):
                assert page.status_code == 503
                assert "disk is full" in page.text
                assert "Nothing was saved." in page.text
            assert list(day.results(round_).values())[:2] == ["first_wins", "pending"]
        assert is_confirmed(day.http.send(request))
        assert day.column("PRAGMA integrity_check") == ["ok"]
        day.check_rounds()


def test_a_start_on_a_full_disk_says_so(site):
    def refusal():
        no_room = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (0, 0))
        return site.run("tourney", "up", "--port", "0", preexec_fn=no_room).stderr

    assert refusal().startswith(f"Data cannot be kept in {site.folder / 'data'}: ")
    site.serve().stop()
    assert refusal().endswith("disk I/O error. Is the disk full?\n")
