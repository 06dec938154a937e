"""A chess event in the database is the same event to the library, by way of its report file."""

from random import Random

import pytest

from pairing.formats import trf
from pairing.state import Outcome, Result
from pairing.systems import system_named
from tests.tourney.builders import (
    add,
    cancel,
    fresh,
    new_event,
    organiser,
    pair,
    pairs,
    play,
    player,
    record,
)
from tests.tourney.pages import submit, text, url
from tourney.actions import players
from tourney.queries.standings import standings_of
from tourney.queries.state import state_of

RESULTS = [Result.FIRST_WINS, Result.DRAW, Result.SECOND_WINS] * 4 + [
    Result.FIRST_BY_FORFEIT,
    Result.DOUBLE_FORFEIT,
]


def order(event):
    return [each.name for each in state_of(fresh(event)).players]


def report(desk, event):
    return trf.read(desk.get(url("desk:export", event, "trf")).content)


def test_pairing_numbers_follow_rating_title_and_name(desk):
    event = new_event("chess", 2)
    add(event, "Zoe")
    add(event, "Émile", email="")
    add(event, "Yuri", rating=2390)
    submit(desk, url("desk:player", event, 5), title="GM", federation="nor", member_id="1503014")
    assert order(event) == ["Ana", "Yuri", "Ben", "Émile", "Zoe"]
    assert list(event.players.values_list("number", flat=True)) == [1, 2, 3, 4, 5]
    assert report(desk, event).state.players[1][1:6] == ("Yuri", 2390, "GM", "NOR", "1503014")


@pytest.mark.parametrize(("rounds", "first"), [(3, "Hiro"), (4, "Ana")])
def test_a_corrected_rating_renumbers_only_until_round_four_is_paired(desk, rounds, first):
    event = new_event("chess", 8, system="adjacent")
    play(event, rounds)
    submit(desk, url("desk:player", event, 8), rating=2700)
    assert order(event)[0] == first


def test_a_late_entrant_is_slotted_in_and_earlier_games_keep_their_players():
    event = new_event("chess")
    before = pairs(play(event))
    zoe = add(event, "Zoe", rating=2395)
    state = state_of(fresh(event))
    assert order(event) == ["Ana", "Zoe", "Ben", "Cleo", "Dev"]
    assert state.rounds[0].byes == {zoe.entry: Outcome.NOT_ENTERED}
    assert pairs(event.rounds.get()) == before


def test_a_booked_bye_keeps_the_player_out_and_scores_when_its_round_comes(desk):
    event = new_event("chess", 6)
    path = url("desk:book_bye", event, 1)
    submit(desk, path, round_number=1, outcome="half_bye")
    submit(desk, url("desk:book_bye", event, 2), round_number=1, outcome="zero_bye")
    assert {name for each in pairs(play(event)) for name in each} == {*order(event)[2:]}
    standings = standings_of(fresh(event))
    assert (standings.row(1).score, standings.row(2).score) == (0.5, 0)
    refused = submit(desk, url("desk:book_bye", event, 3), round_number=1)
    assert "Cleo is already paired in round 1." in text(refused)


def test_a_bye_booked_for_after_a_withdrawal_scores_nothing():
    event = new_event("chess", 6)
    ana = player(event, "Ana")
    players.book_bye(ana, 2, Outcome.HALF_BYE, by=organiser())
    play(event)
    score = standings_of(fresh(event)).row(ana.entry).score
    players.set_active(ana, False, by=ana)
    play(event)
    assert standings_of(fresh(event)).row(ana.entry).score == score


def test_acceleration_pairs_within_each_half_and_is_then_fixed(desk):
    event = new_event("chess", 8)
    submit(desk, url("desk:pairing", event), top_side="first", is_accelerated="on")
    assert pairs(pair(event))[:2] == [("Ana", "Cleo"), ("Dev", "Ben")]
    assert "fixed once round 1" in text(
        submit(desk, url("desk:pairing", event), is_accelerated=None)
    )
    cancel(event)
    submit(desk, url("desk:pairing", event), is_accelerated=None)
    assert pairs(pair(event))[0] == ("Ana", "Elin")


@pytest.mark.parametrize("size", [0, 4])
def test_points_that_acceleration_cannot_use_are_refused(desk, size):
    event = new_event("chess", size, is_accelerated=True)
    assert "needs a win worth two draws" in text(submit(desk, url("desk:scoring", event), win=3))


def test_the_last_of_the_accelerated_group_may_leave_without_having_played(desk):
    event = new_event("chess", 8, is_accelerated=True)
    players.book_bye(player(event, "Dev"), 1, Outcome.ZERO_BYE, by=organiser())
    play(event)
    desk.post(url("desk:remove_player", event, 4))
    assert desk.get(url("standings", event)).status_code == 200


def test_an_added_round_does_not_rewrite_the_acceleration_of_rounds_played(desk):
    event = new_event("chess", 16, is_accelerated=True, total_rounds=4)
    play(event, 4)
    before = report(desk, event).state.virtual_points
    desk.post(url("desk:add_round", event))
    assert report(desk, event).state.virtual_points == before


@pytest.mark.parametrize(
    "setup",
    [{}, {"is_accelerated": True}, {"top_side": "second"}, {"system": "keizer"}],
    ids=str,
)
@pytest.mark.parametrize("seed", range(2))
def test_the_web_pairs_as_the_library_does_on_the_downloaded_file(desk, seed, setup):
    chance = Random(seed)
    event = new_event("chess", 15, **{"total_rounds": 5, "top_side": "first"} | setup)
    for number in range(1, 6):
        resting, leaving = chance.sample(list(fresh(event).players.active()), 2)
        players.book_bye(resting, number, Outcome.HALF_BYE, by=organiser())
        if number in {2, 3}:
            add(event, f"Late{number}", rating=chance.randrange(2200, 2500))
        if number == 4:
            players.set_active(leaving, False, by=organiser())
        file = report(desk, event)
        expected = system_named(file.system, **file.system_options).pair(file.state)
        games = pair(event).games.all()
        assert [(g.first.number, g.second.number) for g in games] == [g[:2] for g in expected.games]
        for game in games:
            record(game, chance.choice(RESULTS))


def test_odd_details_keep_to_their_columns_in_the_report(desk):
    event = new_event("chess", name="Cup\n001 x")
    odd = {"name": "Ana\r\n001    9 " + "é" * 60, "title": "a\nb", "sex": "\x1c", "born": "1\n2"}
    submit(desk, url("desk:player", event, 1), **odd)
    play(event)
    file = report(desk, event)
    assert [each.rating for each in file.state.players] == [2400, 2390, 2380, 2370]
    assert (len(file.state.rounds[0].games), file.warnings) == (2, ())


@pytest.mark.parametrize("born", ["31.12.1990", "1990-12-31", "yesterday"])
def test_a_date_of_birth_is_reported_as_fide_spells_it_or_refused(desk, born):
    event = new_event("chess")
    submit(desk, url("desk:player", event, 1), born=born)
    assert report(desk, event).state.players[0].born in {"1990/12/31", ""}
