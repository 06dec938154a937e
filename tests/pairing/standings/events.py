"""Small events, written out round by round or made at random."""

import re
from fractions import Fraction
from random import Random

from pairing.standings import POINT_PRESETS, Settings, build_by_id
from pairing.state import Adjustment, Game, Outcome, Player, Result, Round, State

RESULTS = {
    ">": Result.FIRST_WINS,
    "=": Result.DRAW,
    "<": Result.SECOND_WINS,
    "+": Result.FIRST_BY_FORFEIT,
    "-": Result.SECOND_BY_FORFEIT,
    "x": Result.DOUBLE_FORFEIT,
    "?": Result.PENDING,
}
BYES = {
    "U": Outcome.ALLOCATED_BYE,
    "F": Outcome.FULL_BYE,
    "H": Outcome.HALF_BYE,
    "Z": Outcome.ZERO_BYE,
    "N": Outcome.NOT_ENTERED,
}


def event(size, *rounds, ratings=(), withdrawn=(), **fields):
    """Players P1, P2 and so on, after rounds such as "1>2 3=4:1:1:1 5U".

    Numbers after a game are the two scores and the drawn games. Anyone not named was absent.
    """
    rated = dict(enumerate(ratings, 1))
    players = (
        Player(n, f"P{n}", rated.get(n), withdrawn=n in withdrawn) for n in range(1, size + 1)
    )
    return State(tuple(players), tuple(map(_round, rounds)), **fields)


def _round(text):
    games, byes = [], {}
    for token in text.split():
        first, mark, rest = re.split(r"(\D)", token, maxsplit=1)
        if mark in BYES:
            byes[int(first)] = BYES[mark]
            continue
        second, *numbers = map(int, rest.split(":"))
        scores, drawn = tuple(numbers[:2]) or None, sum(numbers[2:])
        games.append(Game(int(first), second, RESULTS[mark], scores=scores, drawn_games=drawn))
    return Round(tuple(games), byes)


def values(state, code, **settings):
    """Everyone's value of one tie-break, by id."""
    table = build_by_id(state, "points", [code], Settings(**settings))
    return {row.player.id: row.tiebreaks[0] for row in table}


def ranking(table):
    return [(row.rank, row.player.id) for row in table]


def messy_event(seed):
    """Every kind of result and bye, rematches, adjustments, and ids in no order."""
    rng = Random(seed)
    size, rounds = rng.randint(2, 12), rng.randint(0, 6)
    ids = rng.sample(range(-20, 1000), size)
    ratings = rng.sample(range(1000, 2800), size)
    players = tuple(
        Player(id_, f"P{id_}", rating, withdrawn=rng.random() < 0.1)
        for id_, rating in zip(ids, ratings, strict=True)
    )
    return State(
        players,
        tuple(_messy_round(ids, rng) for _ in range(rounds)),
        points=rng.choice(list(POINT_PRESETS.values())),
        adjustments=(Adjustment(ids[0], 2, Fraction(-1, 3)),) * (seed % 3),
    )


def _messy_round(ids, rng):
    line = rng.sample(ids, len(ids))
    games, byes = [], {}
    while line:
        first = line.pop()
        if line and rng.random() < 0.8:
            result = rng.choice([*Result, *[Result.FIRST_WINS, Result.DRAW] * 5])
            scores = rng.choice([None, (rng.randint(0, 2), rng.randint(0, 2))])
            games.append(Game(first, line.pop(), result, scores=scores))
        else:
            byes[first] = rng.choice([*BYES.values(), Outcome.ABSENT])
    return Round(tuple(games), byes)
