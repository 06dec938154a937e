from datetime import UTC, datetime, timedelta

import pytest

from tests.tourney.builders import cancel, fresh, new_event, pair, play, player, record
from tests.tourney.pages import text, url
from tourney.actions.clock import raise_due_alarms
from tourney.actions.delivery import send_due_mail

WARNING, CALL = "warning_raised", "time_called"


@pytest.fixture
def event(time):
    event = new_event(size=6)
    pair(event)
    return event


@pytest.fixture
def alarms_after(time):
    """Let minutes pass, sweep twice, and list every alarm so far."""

    def wait(event, minutes):
        time.shift(timedelta(minutes=minutes))
        raise_due_alarms()
        raise_due_alarms()
        alarms = event.log.filter(happening__in=[WARNING, CALL]).order_by("pk")
        return list(alarms.values_list("happening", flat=True))

    return wait


def press(desk, event, **button):
    path = url("desk:clock", event, fresh(event).current_round.pk)
    return text(desk.post(path, button, follow=True))


def test_the_warning_and_the_call_come_on_time_and_once_each(event, alarms_after):
    assert alarms_after(event, 49.75) == []
    assert alarms_after(event, 0.25) == [WARNING]
    assert alarms_after(event, 9.75) == [WARNING]
    assert alarms_after(event, 0.25) == [WARNING, CALL]
    assert alarms_after(event, 600) == [WARNING, CALL]


def test_at_time_the_organiser_is_told_which_tables_still_play(event, alarms_after, desk, smtp):
    record(event.rounds.get().games.get(table=2))
    alarms_after(event, 60)
    send_due_mail()
    assert smtp.subjects("olga") == ["Time is up in round 1 (Cup)"]
    assert "Still playing: tables 1 and 3." in smtp.body("olga")
    assert "Still playing: tables 1 and 3." in text(desk.get(url("desk:home", event)))


def test_after_a_long_stop_only_the_call_is_raised(event, alarms_after):
    assert alarms_after(event, 90) == [CALL]


def test_every_page_counts_down_and_runs_into_overtime(event, alarms_after, desk):
    paths = [url(name, event) for name in ("event", "standings", "projector", "desk:settings")]
    paths.append(player(event, "Ana").private_path)
    alarms_after(event, 52.5)
    assert all("Round 1: last ten minutes 7:30" in text(desk.get(path)) for path in paths)
    alarms_after(event, 9.75)
    assert all("Round 1: time is up +2:15" in text(desk.get(path)) for path in paths)


def test_a_pause_holds_the_clock_and_its_alarms(event, alarms_after, desk):
    alarms_after(event, 20)
    press(desk, event, pause="")
    assert alarms_after(event, 120) == []
    assert "Round 1: paused 40:00" in press(desk, event, pause="")
    press(desk, event, resume="")
    assert "Round 1 40:00" in press(desk, event, resume="")
    assert alarms_after(event, 29) == []
    assert alarms_after(event, 1) == [WARNING]
    assert alarms_after(event, 10) == [WARNING, CALL]


def test_an_extension_moves_both_alarms(event, alarms_after, desk):
    assert "1:15:00" in press(desk, event, minutes=15)
    assert alarms_after(event, 64) == []
    assert alarms_after(event, 10) == [WARNING]
    assert alarms_after(event, 1) == [WARNING, CALL]


def test_an_extension_after_the_warning_does_not_repeat_it(event, alarms_after, desk):
    alarms_after(event, 55)
    assert "Round 1 25:00" in press(desk, event, minutes=20)
    assert alarms_after(event, 20) == [WARNING]
    assert alarms_after(event, 5) == [WARNING, CALL]


def test_a_paused_clock_can_be_extended(event, alarms_after, desk):
    press(desk, event, pause="")
    alarms_after(event, 100)
    assert "paused 1:05:00" in press(desk, event, minutes=5)


def test_no_alarm_fires_for_a_cancelled_round(event, alarms_after, desk):
    path = url("desk:clock", event, event.rounds.get().pk)
    cancel(event)
    assert alarms_after(event, 55) == alarms_after(event, 55) == []
    assert "Round 1 has no clock running." in text(desk.post(path, {"pause": ""}, follow=True))


def test_the_last_result_silences_the_clock(alarms_after):
    event = new_event()
    play(event)
    assert alarms_after(event, 90) == []


@pytest.mark.parametrize(("minutes", "alarms"), [(10, [CALL]), (None, [])])
def test_a_short_or_untimed_round_has_no_warning(alarms_after, minutes, alarms):
    event = new_event(round_minutes=minutes)
    pair(event)
    assert alarms_after(event, 1) == []
    assert alarms_after(event, 9) == alarms


@pytest.mark.parametrize(
    ("day", "end"), [((2030, 3, 31), "03:30 CEST"), ((2030, 10, 27), "02:30 CET")]
)
def test_a_round_across_a_change_of_summer_time_lasts_its_hour(time, alarms_after, smtp, day, end):
    time.move_to(datetime(*day, 0, 30, tzinfo=UTC), tick=False)
    event = new_event(time_zone="Europe/Oslo")
    pair(event)
    send_due_mail()
    assert f"The round ends at {end}." in smtp.body("Ana")
    assert alarms_after(event, 59) == [WARNING]
    assert alarms_after(event, 1) == [WARNING, CALL]
