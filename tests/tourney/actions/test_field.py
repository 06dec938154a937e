"""The waitlist and the check-in."""

from functools import partial

import pytest

from pairing.state import Outcome
from tests.tourney.builders import at_once, mailed, new_event, organiser, player
from tests.tourney.pages import press, text, url
from tourney.actions import check_in, events, players, rulings
from tourney.actions.writing import RefusedError


def active(event):
    return [each.name for each in event.players.active()]


@pytest.fixture
def event():
    """Ana and Ben are in. Xia, Yan and Zoe wait, in that order."""
    event = new_event(size=2, started=False, player_cap=2)
    for name in ("Xia", "Yan", "Zoe"):
        players.sign_up(event, name=name, email=f"{name}@example.org")
    return event


@pytest.mark.django_db(transaction=True)
def test_of_those_who_race_for_the_last_place_one_gets_it():
    event = new_event(size=2, started=False, player_cap=3)
    racers = at_once(*(partial(players.sign_up, event, name=name) for name in "WXYZ"))
    assert sorted(each.is_waiting for each in racers) == [False, True, True, True]
    assert list(event.players.entered().values_list("number", flat=True)) == [1, 2, 3]


@pytest.mark.django_db(transaction=True)
def test_check_in_from_several_devices_at_once_counts_each_player_once():
    event, by = new_event(), organiser()
    at_once(*(partial(check_in.check_in, each, by=by) for each in [*event.players.all()] * 2))
    assert event.players.filter(is_checked_in=True).count() == 4
    assert event.log.filter(happening="checked_in").count() == 4


@pytest.mark.parametrize(
    "free_a_place",
    [
        lambda ana: players.set_active(ana, False, by=ana),
        lambda ana: players.remove_player(ana, by=organiser()),
        lambda ana: rulings.penalise(ana, "disqualification", "Banned", by=organiser()),
        lambda ana: events.change_event(ana.event, {"player_cap": 3}, by=organiser()),
    ],
    ids=["withdrawal", "removal", "disqualification", "higher cap"],
)
def test_a_free_place_goes_to_the_head_of_the_waitlist(event, free_a_place):
    free_a_place(player(event, "Ana"))
    assert mailed(event, "admitted") == active(event)[-1:] == ["Xia"]


def test_someone_on_the_waitlist_cannot_be_disqualified_and_then_admitted(event):
    with pytest.raises(RefusedError, match="only on the waitlist"):
        rulings.penalise(player(event, "Xia"), "disqualification", "Banned", by=organiser())


def test_closing_drops_the_unchecked_and_admits_those_waiting_in_the_hall_first(event, desk):
    close = url("desk:close_check_in", event)
    assert "would drop everyone" in text(desk.post(close, follow=True))
    for typed, name in [("AN", "Ana"), ("zo", "Zoe")]:
        press(desk, f"{url('desk:check_in', event)}?q={typed}", name)
    for _ in range(2):
        desk.post(close)
        assert active(event) == ["Ana", "Zoe"]


def test_a_bye_for_a_player_who_was_just_removed_is_refused():
    ana = player(new_event(), "Ana")
    players.remove_player(ana, by=organiser())
    with pytest.raises(RefusedError, match="has just been changed or removed"):
        players.book_bye(ana, 1, Outcome.ABSENT, by=organiser())
