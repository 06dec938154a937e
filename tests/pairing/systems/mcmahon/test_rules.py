from dataclasses import replace
from itertools import combinations, permutations
from random import Random

import msgspec
import pytest

from pairing.errors import NoLegalRoundError
from pairing.simulate import Recipe, simulate
from pairing.state import Forbidden, Game, Outcome, Result, Round, State
from pairing.systems.mcmahon import McMahon
from tests.pairing.go.events import field, random_file
from tests.pairing.records import meetings, wins, withdraw


def pairs(state, seed=0, **options):
    return sorted(map(sorted, meetings(McMahon(**{"early_rounds": 0} | options).pair(state, seed))))


def test_fold_and_slide_seed_a_group_of_eight():
    state = field("5k " * 8)
    assert pairs(state, seeding="fold") == [[1, 8], [2, 7], [3, 6], [4, 5]]
    assert pairs(state, seeding="slide") == [[1, 5], [2, 6], [3, 7], [4, 8]]


def test_random_seeding_draws_every_way_of_pairing_the_halves():
    draws = {str(pairs(field("5k " * 6), seed, seeding="random")) for seed in range(80)}
    assert len(draws) == 6


def test_a_large_group_is_seeded_as_a_small_one():
    state = field("5k " * 200)
    assert pairs(state, seeding="fold") == [[n, 201 - n] for n in range(1, 101)]
    assert pairs(state, seeding="slide") == [[n, 100 + n] for n in range(1, 101)]
    assert all(top <= 100 < bottom for top, bottom in pairs(state, seeding="random"))


@pytest.mark.parametrize("seeding", ["fold", "slide", "random"])
def test_even_groups_pair_within_themselves(seeding):
    state = field("2k " * 4 + "3k " * 2 + "4k " * 6)
    ranks = {player.id: player.rank for player in state.players}
    assert [ranks[a] == ranks[b] for a, b in pairs(state, seeding=seeding)] == [True] * 6


def test_clubmates_are_kept_apart_below_the_top_and_not_in_a_swiss():
    state = field("5k " * 4, clubs="abab")
    assert pairs(state) == [[1, 4], [2, 3]]
    for options in ({"bar": "5k"}, {"top_rank": "5k"}, {"swiss": True}):
        assert pairs(state, **options) == [[1, 3], [2, 4]]


def test_a_score_gap_is_accepted_to_part_clubmates_only_if_asked():
    state = field("5k 5k 6k 6k", clubs="aabc")
    assert pairs(state) == [[1, 2], [3, 4]]
    assert [1, 2] not in pairs(state, club_gap=3)


def test_the_floater_comes_from_the_middle_or_as_chosen():
    state = field("5k 5k 5k 6k")
    assert [2, 4] in pairs(state)
    assert [3, 4] in pairs(state, float_down_from="bottom")


def test_whoever_was_paired_up_is_next_paired_down():
    # P3 met the stronger P5 and lost, so all of P1, P2 and P3 are on 25.
    past = Round((Game(5, 3, Result.FIRST_WINS),), dict.fromkeys([1, 2, 4], Outcome.ZERO_BYE))
    assert [3, 4] in pairs(withdraw(field("5k 5k 5k 6k 1k", past), 5))


def test_nobody_gets_a_second_bye_while_another_has_had_none():
    state = simulate(McMahon(), Recipe(players=7, rounds=7, draws=0), seed=3)
    assert sorted(player for round_ in state.rounds for player in round_.byes) == [*range(1, 8)]


def test_the_bye_goes_to_the_lowest_score_unless_someone_volunteers():
    state = field("1k 9k 3k")
    assert McMahon().pair(state).bye == 2
    players = (state.players[0]._replace(bye_volunteer=True), *state.players[1:])
    assert McMahon().pair(replace(state, players=players)).reasons[1] == ("bye: volunteered",)


def test_the_bye_passes_to_an_equal_if_that_saves_a_rematch():
    past = Round((Game(1, 2, Result.BOTH_LOSE),), {3: Outcome.ZERO_BYE})
    assert McMahon().pair(field("5k 5k 5k", past)).games[0][:2] in [(3, 1), (3, 2), (2, 3)]


@pytest.mark.parametrize("options", [{}, {"handicap_by": "rank"}, {"swiss": True}])
@pytest.mark.parametrize("played", range(3))
def test_4k_gives_14k_nine_stones_whatever_the_colours_so_far(options, played):
    past = [wins((1, 3), (4, 2))] * played
    state = withdraw(field("4k 14k 4k 14k", *past), 3, 4)
    assert McMahon(**options).pair(state).games == (Game(1, 2, handicap=9, komi=0.5),)


@pytest.mark.parametrize(
    ("ranks", "stones"), [("5d 1d", 0), ("5d 1k", 0), ("5d 2k", 1), ("5d 4k", 3), ("1d 4k", 3)]
)
def test_the_threshold_caps_each_level_and_is_no_cliff(ranks, stones):
    (game,) = McMahon().pair(field(ranks)).games
    assert (game.handicap, game.komi) == (stones, 0.5 if stones else 7.5)


def test_nobody_at_the_bar_takes_stones():
    assert McMahon(bar="9k", handicap_by="rank").pair(field("1k 9k")).games[0].handicap == 0


def test_only_even_games_count_for_colours_and_byes_do_not():
    past = [
        Round((Game(1, 3, Result.DRAW, handicap=2),), {2: Outcome.ALLOCATED_BYE}),
        Round((Game(2, 3, Result.DRAW),), {1: Outcome.ALLOCATED_BYE}),
    ]
    state = withdraw(field("5k 5k 5k", *past), 3)
    assert {McMahon().pair(state, seed).games[0].first for seed in range(20)} == {1}


def test_the_round_being_paired_is_not_counted_as_missed():
    steps = McMahon(rounding="none").explain(field("5k 5k"), 1)
    assert steps[0].text == "On 25, number 1 of 2 in the group on 25."


def test_a_forbidden_pair_does_not_meet():
    apart = (Forbidden(frozenset({1, 3})),)
    assert pairs(field("5k " * 4, forbidden=apart)) == [[1, 4], [2, 3]]
    with pytest.raises(NoLegalRoundError):
        pairs(withdraw(field("5k " * 4, forbidden=apart), 2, 4))


@pytest.mark.parametrize("seed", range(60))
def test_a_round_is_refused_only_if_no_bye_keeps_the_forbidden_pairs_apart(seed):
    chance, ids = Random(seed), range(1, 6)
    apart = chance.sample([frozenset(pair) for pair in combinations(ids, 2)], chance.randint(4, 8))
    state = field("1k 4k 7k 10k 13k", forbidden=tuple(map(Forbidden, apart)))
    rounds = ({frozenset(each[:2]), frozenset(each[2:])} for each in permutations(ids, 4))
    if any(round_.isdisjoint(apart) for round_ in rounds):
        assert set(map(frozenset, pairs(state))).isdisjoint(apart)
    else:
        with pytest.raises(NoLegalRoundError):
            pairs(state)


def test_a_double_forfeit_between_two_who_withdrew_does_not_hold_up_the_next_round():
    past = Round((Game(1, 2, Result.DOUBLE_FORFEIT), Game(3, 4, Result.FIRST_WINS)))
    assert pairs(withdraw(field("5k " * 6, past), 1, 2)) == [[3, 5], [4, 6]]


def test_an_unavoidable_rematch_is_played_and_explained():
    pairing = McMahon().pair(field("5k 5k", wins((1, 2))))
    assert pairing.reasons == {
        1: ("paired down from 26", "rematch: no round avoids one"),
        2: ("paired up from 25",),
    }


@pytest.mark.parametrize("seed", range(5))
def test_a_stored_state_without_names_pairs_the_same(seed):
    file = random_file(seed)
    blank = replace(file.state, players=tuple(p._replace(name="") for p in file.state.players))
    text = msgspec.json.encode(blank, enc_hook=str)
    stored = msgspec.json.decode(text, type=State, dec_hook=lambda kind, value: kind(value))
    options = msgspec.json.decode(msgspec.json.encode(file.system_options))
    assert stored == blank
    assert McMahon(**options).pair(stored) == McMahon(**file.system_options).pair(file.state)
