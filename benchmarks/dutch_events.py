"""Seeded events for trying the Dutch engine: varied ones, and ones that are hard on purpose."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from random import Random

from pairing.acceleration import baku
from pairing.errors import NoLegalRoundError
from pairing.simulate import Recipe, new_event, play_round
from pairing.state import Forbidden, Game, Outcome, Points, Result, State
from pairing.systems.dutch import Dutch
from pairing.systems.protocol import Pairing

POINT_SYSTEMS = (
    Points(),
    Points(bye=Fraction(1, 2)),
    Points(win=Fraction(2), draw=Fraction(1)),
    Points(win=Fraction(3), draw=Fraction(1)),
    Points(win=Fraction(3), draw=Fraction(2), loss=Fraction(1)),
)


def eventful(players: int, rounds: int = 9) -> Recipe:
    """An open with the usual share of forfeits, byes, withdrawals and late entries."""
    return Recipe(
        players, rounds, forfeits=0.02, half_byes=0.02, withdrawals=0.01, late_entries=0.02
    )


class _Recorder:
    """Pairs by the Dutch system, and keeps each state that it was asked to pair."""

    def __init__(self) -> None:
        self.states: list[State] = []

    def pair(self, state: State, seed: int = 0) -> Pairing:
        self.states.append(state)
        return Dutch().pair(state)


def rounds_of(recipe: Recipe, seed: int, start: State | None = None) -> list[State]:
    """The state before each round, up to the last or to one that has no legal pairing."""
    recorder, state = _Recorder(), start or new_event(recipe, seed)
    with suppress(NoLegalRoundError):
        for _ in range(recipe.rounds):
            state = play_round(recorder, state, recipe, seed)
    return recorder.states


def varied_rounds(seed: int, smallest: int, largest: int) -> list[State]:
    """The rounds of one event, with its size, its rules and its mishaps all drawn from the seed."""
    chance = Random(seed)
    players = chance.randint(smallest, largest)
    recipe = Recipe(
        players,
        rounds=chance.randint(3, min(players + 1, 13)),
        draws=chance.choice([0, 0.1, 0.3, 0.7]),
        forfeits=chance.choice([0, 0.03, 0.2]),
        half_byes=chance.choice([0, 0.03, 0.2]),
        withdrawals=chance.choice([0, 0, 0.03]),
        late_entries=chance.choice([0, 0.1]),
        points=chance.choice(POINT_SYSTEMS) if chance.random() < 0.4 else Points(),
    )
    start = new_event(recipe, seed)
    if chance.random() < 0.25 and recipe.points.win == 2 * recipe.points.draw:
        start = baku(start)
    if chance.random() < 0.3:
        ids = [player.id for player in start.players]
        sizes = [
            chance.choice([2, 2, 3, max(2, players // 3)]) for _ in range(chance.randint(1, 4))
        ]
        groups = (
            Forbidden(frozenset(chance.sample(ids, size)), 1, chance.randint(1, recipe.rounds))
            for size in sizes
        )
        start = replace(start, forbidden=tuple(groups))
    return rounds_of(recipe, seed, start)


def scripted_rounds(start: State, result: Callable[[Game], Result]) -> Iterator[State]:
    """The state before each round of an event whose results follow a rule."""
    state = start
    while state.next_round <= (state.total_rounds or 0):
        yield state
        round_ = Dutch().pair(state).as_round(state)
        games = tuple(game._replace(result=result(game)) for game in round_.games)
        state = replace(state, rounds=(*state.rounds, replace(round_, games=games)))


def _second_round(start: State, result: Callable[[Game], Result]) -> State:
    rounds = scripted_rounds(start, result)
    next(rounds)
    return next(rounds)


def after_half_byes(players: int) -> State:
    """Round 2, after the lowest 30% took a half-point bye. They are not to float down again."""
    start = new_event(Recipe(players, 9))
    resting = {player.id: Outcome.HALF_BYE for player in start.players[players * 7 // 10 :]}

    def result(game: Game) -> Result:
        board = min(game.first, game.second)
        return Result.DRAW if board <= players // 50 * 2 + 1 else _favourite_wins(game)

    return _second_round(replace(start, booked_byes={1: resting}), result)


def with_forced_floats(players: int) -> State:
    """Round 2, where the only two players on zero have met, so a large group must send two down."""
    start = new_event(Recipe(players, 9))

    def result(game: Game) -> Result:
        board = min(game.first, game.second)
        return Result.BOTH_LOSE if board == 8 else [Result.BOTH_WIN, Result.DRAW][board % 2]

    return _second_round(start, result)


def with_forbidden_group(players: int) -> State:
    """Round 1, where the lowest 40% and the last player of the top half may not meet each other."""
    start = new_event(Recipe(players, 9))
    group = [start.players[players // 2 - 1], *start.players[players * 3 // 5 :]]
    return replace(start, forbidden=(Forbidden(frozenset(player.id for player in group)),))


def _favourite_wins(game: Game) -> Result:
    return Result.FIRST_WINS if game.first < game.second else Result.SECOND_WINS


SCRIPTS: dict[str, Callable[[Game], Result]] = {
    "the favourite always wins": _favourite_wins,
    "every game is drawn": lambda game: Result.DRAW,
    "White always wins": lambda game: Result.FIRST_WINS,
}
