"""Random events, for any pairing system. The same recipe and seed give the same event."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from random import Random

from pairing.errors import PairingError
from pairing.state import Game, Outcome, Player, PlayerId, Points, Result, Side, State
from pairing.systems.protocol import System


@dataclass(frozen=True, slots=True)
class Recipe:
    """The size of an event, and how often each thing happens in it, as a chance from 0 to 1.

    `draws` and `forfeits` are per game, `half_byes` and `withdrawals` per player and round, and
    `late_entries` per player.
    """

    players: int = 20
    rounds: int = 5
    draws: float = 0.3
    forfeits: float = 0.0
    half_byes: float = 0.0
    withdrawals: float = 0.0
    late_entries: float = 0.0
    points: Points = field(default_factory=Points)
    highest_rating: int = 2600
    lowest_rating: int = 1400


def simulate(system: System, recipe: Recipe, seed: int = 0, start: State | None = None) -> State:
    """The event after its last round. Raises `NoLegalRoundError` if a round cannot be paired.

    `start` is an event to carry on from, in place of `new_event(recipe, seed)`.
    """
    state = new_event(recipe, seed) if start is None else start
    while state.next_round <= recipe.rounds:
        state = play_round(system, state, recipe, seed)
    return state


def new_event(recipe: Recipe, seed: int = 0, players: Sequence[Player] = ()) -> State:
    """The event before round 1, with these players or with made-up ones, strongest first."""
    chance = Random(f"{seed} entries")
    players = players or list(_made_up_players(recipe, chance))
    booked: dict[int, dict[PlayerId, Outcome]] = {}
    for player in _some(players, recipe.late_entries, chance):
        for number in range(1, 1 + min(chance.randint(1, 2), recipe.rounds - 1)):
            booked.setdefault(number, {})[player.id] = Outcome.NOT_ENTERED
    return State(
        tuple(players),
        total_rounds=recipe.rounds,
        points=recipe.points,
        top_side=chance.choice(list(Side)),
        booked_byes=booked,
    )


def play_round(system: System, state: State, recipe: Recipe, seed: int = 0) -> State:
    """The event one round later: some drop out or take a bye, and the rest are paired and play."""
    number = state.next_round
    chance = Random(f"{seed} round {number}")
    if state.rounds:
        leaving = {player.id for player in _some(state.present(), recipe.withdrawals, chance)}
        players = (p._replace(withdrawn=True) if p.id in leaving else p for p in state.players)
        state = replace(state, players=tuple(players))
    resting = _some(state.present(), recipe.half_byes, chance)
    later = dict(state.booked_byes)
    byes = {**later.pop(number, {}), **{player.id: Outcome.HALF_BYE for player in resting}}
    state = replace(state, booked_byes={number: byes})
    round_ = system.pair(state, seed).as_round(state)
    ratings = {player.id: player.rating or recipe.lowest_rating for player in state.players}
    games = tuple(
        game._replace(result=_result(game, ratings, recipe, chance)) for game in round_.games
    )
    return replace(state, rounds=(*state.rounds, replace(round_, games=games)), booked_byes=later)


def _made_up_players(recipe: Recipe, chance: Random) -> Iterator[Player]:
    if recipe.lowest_rating > recipe.highest_rating:
        raise PairingError("The lowest rating is above the highest.")
    ratings = chance.choices(
        range(recipe.lowest_rating, recipe.highest_rating + 1), k=recipe.players
    )
    for number, rating in enumerate(sorted(ratings, reverse=True), 1):
        yield Player(number, f"Player {number:04}", rating or None)


def _some(players: Sequence[Player], rate: float, chance: Random) -> list[Player]:
    """Each player with that chance, but always leaving two to play."""
    return [player for player in players if chance.random() < rate][: max(len(players) - 2, 0)]


def _result(game: Game, ratings: dict[PlayerId, int], recipe: Recipe, chance: Random) -> Result:
    if chance.random() < recipe.forfeits:
        forfeits = [Result.FIRST_BY_FORFEIT, Result.SECOND_BY_FORFEIT, Result.DOUBLE_FORFEIT]
        return chance.choices(forfeits, weights=[9, 9, 2])[0]
    if chance.random() < recipe.draws:
        return Result.DRAW
    expected = 1 / (1 + 10 ** ((ratings[game.second] - ratings[game.first]) / 400))  # Elo's curve.
    return Result.FIRST_WINS if chance.random() < expected else Result.SECOND_WINS
