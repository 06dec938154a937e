"""The engine against a brute-force reading of the rules, against itself, and against gacrux."""

from functools import cache

import pytest

from benchmarks import dutch_events
from benchmarks.gacrux_peer import gacrux_call, our_boards
from pairing.errors import NoLegalRoundError
from pairing.simulate import Recipe, new_event
from pairing.systems.dutch import Dutch, engine, solver, walk
from pairing.systems.dutch.bracket import brackets
from pairing.systems.dutch.entrants import field_of
from tests.pairing.dutch.events import scrambled
from tests.pairing.dutch.oracle import Oracle


@cache
def small_cases():
    """States with the oracle's brackets."""
    states = [scrambled(seed, 3, 10) for seed in range(500)]
    states += [state for seed in range(60) for state in dutch_events.varied_rounds(seed, 5, 10)]
    return [(state, Oracle(state).brackets()) for state in states]


def by_id(pairs, downfloaters):
    return [(a.id, b.id) for a, b in pairs], [player.id for player in downfloaters]


def engine_brackets(state, short_cuts):
    try:
        paired = list(engine.pair_brackets(field_of(state), short_cuts=short_cuts))
    except NoLegalRoundError:
        return None
    return [by_id(each.chosen.pairs, each.chosen.downfloaters) for each in paired]


def assert_agrees_with_oracle(short_cuts, cases):
    for state, expected in cases:
        wanted = expected and [by_id(pairs, left) for pairs, left, _ in expected]
        assert engine_brackets(state, short_cuts) == wanted, state


@pytest.fixture
def eager_walk(monkeypatch):
    """Every short cut is tried, even in brackets too small for it to pay."""
    monkeypatch.setattr(walk, "PAIRS_WORTH_KEEPING", 1)
    monkeypatch.setattr(walk, "PLAYERS_WORTH_A_TRANSPORT", 0)


def test_the_general_search_alone_gives_the_brute_force_round():
    assert_agrees_with_oracle(False, small_cases())


@pytest.mark.usefixtures("eager_walk")
def test_the_short_cuts_give_the_brute_force_round():
    assert_agrees_with_oracle(True, small_cases())


@pytest.mark.parametrize("bits", [0, 30, 40])
def test_the_order_of_generation_may_be_settled_in_any_batches(monkeypatch, bits):
    monkeypatch.setattr(solver, "MAX_WEIGHT_BITS", bits)
    assert_agrees_with_oracle(False, small_cases())


def test_colours_and_the_value_of_each_criterion_are_the_brute_force_ones():
    for state, expected in small_cases():
        if expected is not None:
            assert [each.quality for each in brackets(state)] == [each[2] for each in expected]
            seated = Oracle(state).white_and_black
            games = {seated(*pair) for pairs, _, _ in expected for pair in pairs}
            assert {game[:2] for game in Dutch().pair(state).games} == games


def test_the_small_cases_reach_every_criterion_and_impossible_rounds():
    qualities = [each[2] for _, expected in small_cases() for each in expected or ()]
    assert all(any(values) for values in zip(*qualities, strict=True))
    assert any(expected is None for _, expected in small_cases())


@pytest.mark.usefixtures("eager_walk")
def test_the_short_cuts_change_nothing_in_fields_too_large_for_brute_force():
    for seed in range(250):
        state = scrambled(seed, 12, 60)
        assert engine_brackets(state, True) == engine_brackets(state, False), seed


@pytest.mark.usefixtures("eager_walk")
def test_the_short_cuts_change_nothing_in_lopsided_events():
    for players in range(40, 46):
        start = dutch_events.with_forbidden_group(players)
        white_wins = dutch_events.SCRIPTS["White always wins"]
        for state in (
            *dutch_events.rounds_of(Recipe(players, 5), players, start),
            *dutch_events.scripted_rounds(new_event(Recipe(players, 7)), white_wins),
        ):
            assert engine_brackets(state, True) == engine_brackets(state, False)


AWKWARD = [
    dutch_events.after_half_byes,
    dutch_events.with_forced_floats,
    dutch_events.with_forbidden_group,
]


@pytest.mark.parametrize("make", AWKWARD)
@pytest.mark.parametrize("players", [50, 51, 52])
def test_awkward_rounds_are_paired_as_gacrux_pairs_them(make, players):
    state = make(players)
    boards = our_boards(state)
    assert len(boards) == (players + 1) // 2
    assert boards == gacrux_call(state)()


@pytest.mark.parametrize("make", AWKWARD)
def test_large_awkward_rounds_need_no_large_matching(monkeypatch, make):
    state, sizes, matching = make(1000), [0], solver.heaviest_matching
    monkeypatch.setattr(
        solver, "heaviest_matching", lambda size, edges: sizes.append(size) or matching(size, edges)
    )
    assert len(Dutch().pair(state).games) == 500
    assert max(sizes) < 40


@pytest.mark.parametrize(("seeds", "sizes"), [(range(30), (4, 24)), (range(30, 33), (50, 80))])
def test_generated_events_are_paired_as_gacrux_pairs_them(seeds, sizes):
    for seed in seeds:
        for state in dutch_events.varied_rounds(seed, *sizes):
            assert our_boards(state) == gacrux_call(state)(), (seed, state.next_round)
