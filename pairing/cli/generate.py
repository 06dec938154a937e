"""`-g`: a random event, correctly paired, from a model file, a configuration or just a seed."""

from argparse import Namespace
from dataclasses import replace
from fractions import Fraction
from random import Random, SystemRandom

from pairing.cli.files import (
    accelerated,
    read_bytes,
    read_event,
    system_of,
    with_chosen_system,
    write,
)
from pairing.errors import FileFormatError, PairingError, TooLargeError, UnknownNameError
from pairing.formats import trf
from pairing.formats.event_file import EventFile
from pairing.formats.text import decode
from pairing.simulate import Recipe, new_event, simulate
from pairing.state import Points, State
from pairing.systems.protocol import System
from pairing.systems.round_robin import RoundRobin

# The lowest and the highest value of each setting. A rate of N is one in N, and 0 is never.
_WHOLE_NUMBERS = {
    "PlayersNumber": (2, trf.MAX_PLAYERS),
    "RoundsNumber": (1, trf.MAX_ROUNDS),
    "DrawPercentage": (0, 100),
    "HighestRating": (0, 9999),
    "LowestRating": (0, 9999),
}
_RATES = ("ForfeitRate", "RetiredRate", "HalfPointByeRate")
_POINTS = {
    "PointsForWin": "win",
    "PointsForDraw": "draw",
    "PointsForLoss": "loss",
    "PointsForZPB": "absence",
    "PointsForForfeitLoss": "forfeit_loss",
    "PointsForPAB": "bye",
}

type Config = dict[str, Fraction]


def generate(options: Namespace) -> None:
    seed, config = _seed_and_config(options)
    model = read_event(options) if options.file else None
    if model and model.game == "go":
        raise PairingError("-g writes TRF, which cannot hold a Go event. Give it a TRF model.")
    file = model or with_chosen_system(EventFile(State(())), options)
    system = system_of(file)
    recipe = _recipe(config, file.state, system, Random(seed))
    players = [player._replace(withdrawn=False) for player in file.state.players]
    start = accelerated(new_event(recipe, seed, players), options)
    event = EventFile(
        simulate(system, recipe, seed, start),
        name=f"AutoTest Tournament {seed}",
        system=file.system,
        system_options=file.system_options,
    )
    write(trf.write(event), options.output, keep=options.file or options.generate)
    if options.checklist is not None:
        from pairing.cli.checklist import tables, write_checklist

        write_checklist(tables(event.state, dict(enumerate(event.state.rounds, 1))), options)


def _seed_and_config(options: Namespace) -> tuple[int, Config]:
    """JaVaFo takes a seed where bbpPairings takes only a file."""
    if options.generate.isdecimal():
        return int(options.generate[:100]), {}
    seed = SystemRandom().getrandbits(31) if options.seed is None else options.seed
    return seed, _read_config(read_bytes(options.generate)) if options.generate else {}


def _read_config(data: bytes) -> Config:
    if len(data) > trf.MAX_BYTES:
        raise TooLargeError("This file is too large to be a configuration.")
    keys = {key.lower(): key for key in (*_WHOLE_NUMBERS, *_RATES, *_POINTS)}
    config = {}
    for number, line in enumerate(decode(data).splitlines(), 1):
        name, _, text = map(str.strip, line.partition("="))
        if not line.strip() or name.startswith("#"):
            continue
        if name.lower() not in keys:
            raise FileFormatError(
                str(UnknownNameError("setting", name[:40], keys.values())), number
            )
        config[keys[name.lower()]] = _value(keys[name.lower()], text, number)
    return config


def _value(key: str, text: str, line: int) -> Fraction:
    if len(text) > 20 or not text.replace(".", "", 1).isdecimal():
        raise FileFormatError(f"{key} needs a number, as in {key}=10.", line)
    value = Fraction(text)
    if key in _WHOLE_NUMBERS:
        lowest, highest = _WHOLE_NUMBERS[key]
        if not value.is_integer() or not lowest <= value <= highest:
            error = TooLargeError if value > highest else FileFormatError
            raise error(f"{key} must be a whole number from {lowest} to {highest}.", line)
    return value


def _recipe(config: Config, model: State, system: System, chance: Random) -> Recipe:
    """What neither the configuration nor the model settles is drawn at random."""
    is_table = isinstance(system, RoundRobin)
    drawn = chance.randint(4, 16) if is_table else chance.randint(15, 215)
    players = len(model.players) or int(config.get("PlayersNumber", drawn))
    if isinstance(system, RoundRobin):
        usual_rounds = system.round_count(players)
    else:  # With more rounds than half the field, a Swiss may run out of opponents.
        usual_rounds = max(min(chance.randint(5, 15), players // 2), 1)
    rounds = int(
        config.get("RoundsNumber", model.total_rounds or len(model.rounds) or usual_rounds)
    )
    if rounds > trf.MAX_ROUNDS:
        raise TooLargeError(f"An event can have at most {trf.MAX_ROUNDS} rounds.")
    forfeits, retired, half_byes = (config.get(key, chance.randint(10, 60)) for key in _RATES)
    highest = int(config.get("HighestRating", max(2600, config.get("LowestRating", 0))))
    points: Points = replace(
        model.points, **{_POINTS[k]: config[k] for k in _POINTS if k in config}
    )
    return Recipe(
        players=players,
        rounds=rounds,
        draws=float(config.get("DrawPercentage", chance.randint(10, 50)) / 100),
        forfeits=_one_in(forfeits),
        withdrawals=_one_in(retired * rounds),
        half_byes=0 if is_table else _one_in(half_byes * rounds),
        points=points,
        highest_rating=highest,
        lowest_rating=int(config.get("LowestRating", min(1400, highest))),
    )


def _one_in(rate: Fraction | int) -> float:
    return float(1 / rate) if rate else 0.0
