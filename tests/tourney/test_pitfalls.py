"""Ways in which tournament software goes wrong. Those of mail and of pressing Pair twice are with
the tests of their actions."""

from fractions import Fraction
from itertools import permutations
from random import Random

import pytest
from django.test import Client

from pairing.state import Outcome, Result
from tests.tourney.builders import (
    add,
    fresh,
    game_of,
    new_event,
    organiser,
    pair,
    pairs,
    play,
    player,
    record,
)
from tests.tourney.pages import Page, press, submit, text, url
from tourney.actions import players, rounds, rulings
from tourney.actions.writing import RefusedError
from tourney.queries.games import seats_of
from tourney.queries.standings import standings_of


def met_in(*rounds):
    return {frozenset(each) for round_ in rounds for each in pairs(round_)}


def fewest_rematches(names, met):
    orders = permutations(names)
    return min(sum({*each} in met for each in zip(o[::2], o[1::2], strict=True)) for o in orders)


def play_at_random(round_, chance):
    for game in round_.games.all():
        record(game, chance.choice([Result.FIRST_WINS, Result.DRAW, Result.SECOND_WINS]))
    return round_


@pytest.mark.parametrize("game", ["cards", "chess"])
def test_no_soft_wish_causes_a_rematch(game):
    event = new_event(game, total_rounds=3)
    event.players.exclude(name="Dev").update(club="Dice")
    rulings.keep_apart(event, club="Dice", by=organiser())
    rulings.keep_apart(
        event, first=player(event, "Ana"), second=player(event, "Dev"), by=organiser()
    )
    assert len(met_in(*(play(event) for _ in range(3)))) == 6


@pytest.mark.parametrize("seed", range(2))
def test_the_rematches_of_a_round_are_the_fewest_possible(seeded, seed):
    seeded(seed)
    event, met, chance = new_event("cards", 6, total_rounds=7), set(), Random(seed)
    names = [each.name for each in event.players.all()]
    for _ in range(7):
        games = met_in(play_at_random(pair(event), chance))
        assert len(games & met) == fewest_rematches(names, met)
        met |= games


def test_nobody_has_a_second_bye_while_another_has_none(seeded):
    seeded(0)
    event, chance = new_event("cards", 7, total_rounds=5), Random(0)
    assert len({play_at_random(pair(event), chance).bye for _ in range(5)}) == 5


@pytest.mark.parametrize("game", ["tabletop", "chess"])
@pytest.mark.parametrize("awarded", range(5))
def test_five_players_pair_whatever_number_of_them_is_awarded_a_bye(game, awarded):
    event = new_event(game, 5)
    resting = list(event.players.all()[:awarded])
    for each in resting:
        players.book_bye(each, 1, Outcome.FULL_BYE, by=organiser())
    round_ = pair(event)
    seated = [each for game in round_.games.all() for each in game.players]
    everyone = [*resting, *seated, *filter(None, [round_.bye])]
    assert sorted(each.entry for each in everyone) == [1, 2, 3, 4, 5]


def test_an_impossible_round_offers_choices_and_never_finishes_the_event(desk):
    event = new_event("chess", 4)
    play(event, 3)
    page = press(desk, url("desk:home", event), "Pair next round")
    assert url("desk:finish", event) in Page(page).links
    assert (fresh(event).is_finished, event.rounds.count()) == (False, 3)
    press(desk, page, "Allow the fewest rematches")
    assert fresh(event).current_round.games.pending().count() == 2


def test_pairing_with_results_missing_is_refused_and_names_the_tables():
    event = new_event(size=8)
    record(pair(event).games.get(table=2))
    with pytest.raises(RefusedError, match=r"^Round 1 has no results yet for tables 1, 3 and 4\.$"):
        rounds.pair_round(event, 2, allow_rematches=True, by=organiser())


@pytest.mark.parametrize("game", ["tabletop", "chess", "cards"])
def test_with_byes_in_play_each_sum_opens_into_terms_that_add_up_to_it(game):
    event = new_event(game, 5, tiebreaks=["BH", "SB"])
    play(event, 3)
    standings = standings_of(fresh(event))
    for row in standings:
        for column, value in enumerate(row.values):
            terms = standings.working(row.player.id, column).terms
            assert sum((term.value for term in terms), Fraction()) == value


def test_each_round_of_a_late_entrant_shows_its_own_state(client):
    event = new_event(total_rounds=5, system="adjacent")
    play(event)
    zoe = add(event, "Zoe")
    players.book_bye(zoe, 2, Outcome.ABSENT, by=organiser())
    play(event)
    assert play(event).bye == zoe
    pair(event)
    record(game_of(event, "Zoe"), Result.DOUBLE_FORFEIT)
    states = ["Not yet entered", "Absent", "Bye", "Forfeited"]
    assert [seat.label for seat in seats_of(player(event, "Zoe"))] == states
    page = text(client.get(zoe.private_path)).partition("Your results")[2]
    assert sorted(states, key=page.index) == states


def test_consent_to_the_stream_is_live(client):
    event = new_event(size=4, tables=3, system="adjacent")
    event.tables.filter(number=1).update(is_streaming=True)
    assert pair(event).games.get(is_streamed=True).first.name == "Ana"
    assert "Ana" in text(client.get(url("overlay", event, 1)))
    press(Client(), player(event, "Ana").private_path, "Keep me off")
    assert "Ana" not in text(client.get(url("overlay", event, 1)))
    for game in fresh(event).current_round.games.all():
        record(game)
    for _ in range(3):
        play(event)
        assert not game_of(event, "Ana").is_streamed


def test_a_locked_list_refuses_its_player_who_sees_what_the_staff_enter(client, desk):
    event = new_event(started=False)
    ana, ben = (player(event, name).private_path for name in ("Ana", "Ben"))
    submit(desk, url("desk:player", event, 1), army_lock="locked")
    army = {"units": "Wolves", "points": 1}
    assert "Your army is locked." in text(client.post(ana + "army/", army))
    assert "Your army is saved." in text(client.post(ben + "army/", army, follow=True))
    submit(desk, url("desk:army", event, 1), units="Giants", points=2)
    assert "Giants 2 points Entered by the organiser." in text(client.get(ana))
