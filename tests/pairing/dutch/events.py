"""States for the tests: written out as a crosstable, or with a history drawn at random."""

from dataclasses import replace
from fractions import Fraction
from random import Random

from benchmarks.dutch_events import POINT_SYSTEMS
from pairing.state import (
    Adjustment,
    Forbidden,
    Game,
    Outcome,
    Player,
    Points,
    Result,
    Round,
    Side,
    State,
)

RESULTS = {
    "1": Result.FIRST_WINS,
    "=": Result.DRAW,
    "0": Result.SECOND_WINS,
    "+": Result.FIRST_BY_FORFEIT,
    "-": Result.SECOND_BY_FORFEIT,
    "?": Result.PENDING,
}
BYES = {
    "U": Outcome.ALLOCATED_BYE,
    "F": Outcome.FULL_BYE,
    "H": Outcome.HALF_BYE,
    "Z": Outcome.ZERO_BYE,
}


def event(players, *rounds, away=(), **settings):
    """Each round is like "1-4:1 5-2:= 3:U": White, Black and the result, or a player and a bye."""
    played = []
    for text in rounds:
        entries = [word.split(":") for word in text.split()]
        games = [
            Game(*map(int, who.split("-")), RESULTS[code]) for who, code in entries if "-" in who
        ]
        byes = {int(who): BYES[code] for who, code in entries if "-" not in who}
        played.append(Round(tuple(games), byes))
    return State(
        tuple(Player(number) for number in range(1, players + 1)),
        tuple(played),
        booked_byes={len(rounds) + 1: dict.fromkeys(away, Outcome.ZERO_BYE)},
        **{"total_rounds": 9} | settings,
    )


def scrambled(seed, smallest, largest):
    """An event that no system paired, so that lopsided colours and repeated floats are common."""
    chance = Random(seed)
    size = chance.randint(smallest, largest)
    ids = chance.sample(range(-size, 3 * size), size)
    results = chance.choice(
        [list(Result), [Result.DRAW] * 9 + list(RESULTS.values()), list(RESULTS.values())[:3]]
    )
    rounds = []
    for _ in range(chance.randint(0, min(size - 2, 6))):
        playing = [id_ for id_ in ids if chance.random() < 0.93]
        chance.shuffle(playing)
        byes = {id_: BYES[chance.choice("FHHZ")] for id_ in ids if id_ not in playing}
        if len(playing) % 2:
            byes[playing.pop()] = Outcome.ALLOCATED_BYE
        games = zip(playing[::2], playing[1::2], strict=True)
        rounds.append(Round(tuple(Game(*game, chance.choice(results)) for game in games), byes))
    state = State(
        tuple(Player(id_, withdrawn=chance.random() < 0.05) for id_ in ids),
        tuple(rounds),
        total_rounds=len(rounds) + chance.choice([1, 3]),
        points=chance.choice([*POINT_SYSTEMS, Points(), Points(absence=Fraction(1, 4))]),
        top_side=chance.choice(list(Side)),
    )
    if chance.random() < 0.3:
        sizes = [chance.randint(2, max(2, size // 2)) for _ in range(chance.randint(1, 4))]
        state = replace(
            state, forbidden=tuple(Forbidden(frozenset(chance.sample(ids, n))) for n in sizes)
        )
    if chance.random() < 0.2:
        top_half = dict.fromkeys(ids[: size // 2], Fraction(1, 2))
        state = replace(state, virtual_points=dict.fromkeys(range(1, 4), top_half))
    if chance.random() < 0.1:
        state = replace(state, adjustments=(Adjustment(ids[0], 1, Fraction(-1, 3)),))
    return state
