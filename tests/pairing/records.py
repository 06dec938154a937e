"""Small events, written out or made at random, for the systems that pair by record."""

from dataclasses import replace
from fractions import Fraction
from itertools import batched
from random import Random

from pairing.state import Adjustment, Forbidden, Game, Outcome, Player, Result, Round, State

RESULTS = [Result.FIRST_WINS] * 6 + [Result.DRAW, Result.FIRST_BY_FORFEIT]


def event(size, *rounds, **settings):
    """Players P1, P2 and so on, after these rounds."""
    players = tuple(Player(number, f"P{number}") for number in range(1, size + 1))
    return State(players, rounds, **settings)


def wins(*pairs, bye=None):
    """A round in which the first of each pair won."""
    games = tuple(Game(winner, loser, Result.FIRST_WINS) for winner, loser in pairs)
    return Round(games, {bye: Outcome.ALLOCATED_BYE} if bye else {})


def withdraw(state, *ids):
    return replace(state, players=tuple(p._replace(withdrawn=p.id in ids) for p in state.players))


def meetings(pairing):
    return {frozenset((game.first, game.second)) for game in pairing.games}


def tangled_event(seed, size, rounds, groups=0):
    """An event paired blindly, so that its past is in the way far more than a real one's is."""
    rng = Random(seed)
    ids = list(range(1, size + 1))
    played = []
    for _ in range(rounds):
        line = rng.sample(ids, size)
        byes = {line.pop(): Outcome.ALLOCATED_BYE} if size % 2 else {}
        games = tuple(Game(*pair, rng.choice(RESULTS)) for pair in batched(line, 2, strict=True))
        played.append(Round(games, byes))
    forbidden = tuple(
        Forbidden(frozenset(rng.sample(ids, rng.randint(2, size // 2 + 1)))) for _ in range(groups)
    )
    penalties = (Adjustment(rng.choice(ids), 1, Fraction(-1, 3)),) if seed % 4 == 0 else ()
    return event(size, *played, forbidden=forbidden, adjustments=penalties)
