"""The wall clock jumps: a laptop wakes, its clock is corrected, or summer time begins."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.support.days import PLAYERS, ROUND_LENGTH, event_day
from tests.support.processes import wait_until


@pytest.fixture
def day():
    with event_day("laptop") as day:
        yield day


def test_after_a_sleep_time_is_called_once_and_a_clock_set_back_stops_nothing(day):
    day.pair(1)
    day.check_mail()
    deadline = day.deadline(round_ := day.rounds()[-1])

    day.move_clock(timedelta(hours=9))
    wait_until(lambda: day.logged("time_called"), "the alarm")
    day.check_mail()
    assert "time is up" in day.desk()
    assert (day.logged("warning_raised"), day.logged("time_called")) == (0, 1)
    assert (day.deadline(round_), day.delivered["olga@example.org"]) == (deadline, 1)

    day.move_clock(timedelta(hours=-8))
    for _ in range(2):  # The first might be served by a sweep that was already on its way.
        day.cancel(day.rounds()[-1])
        day.pair(1)
        day.check_mail()
    assert day.site.complaints() == []


def test_a_round_lasts_its_hour_across_both_changes_of_summer_time(day):
    year = day.now().year + 1
    for number, (month, ends_at) in enumerate([(3, "03:30"), (10, "02:30")], start=1):
        last = datetime(year, month, 31, 1, tzinfo=UTC)
        change = last - timedelta(days=last.isoweekday() % 7)
        day.move_clock(change - timedelta(minutes=29, seconds=50) - day.now())
        day.pair(1)
        mails = day.inbox.wait_for(PLAYERS, "Round 1:")
        assert f"ends at {ends_at}" in mails[0].get_body(["plain"]).get_content()
        day.check_mail()

        day.move_clock(ROUND_LENGTH - timedelta(minutes=9))
        wait_until(lambda number=number: day.logged("warning_raised") == number, "the warning")
        assert day.logged("time_called") == number - 1
        day.move_clock(timedelta(minutes=9))
        wait_until(lambda number=number: day.logged("time_called") == number, "the alarm")
        day.cancel(day.rounds()[-1])
        day.check_mail()
