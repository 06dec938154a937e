"""The registry of pairing systems. Each is imported only when it is asked for."""

from importlib import import_module
from typing import NamedTuple

from pairing.errors import UnknownNameError
from pairing.systems.protocol import System


class Registration(NamedTuple):
    label: str
    summary: str
    path: str
    scorer: str = "points"


SYSTEMS = {
    "tiers": Registration(
        "Random tiers",
        "Players on equal points meet at random, without rematches.",
        "pairing.systems.tiers:RandomTiers",
    ),
    "dutch": Registration(
        "Dutch Swiss",
        "The Swiss system of FIDE's 2026 rules, with colours.",
        "pairing.systems.dutch:Dutch",
    ),
    "keizer": Registration(
        "Keizer",
        "Neighbours in the Keizer ranking meet; made for club seasons.",
        "pairing.systems.keizer:Keizer",
        scorer="keizer",
    ),
    "mcmahon": Registration(
        "McMahon",
        "For Go: players start on a score from their rank, with colours and handicaps.",
        "pairing.systems.mcmahon:McMahon",
        scorer="MMS",
    ),
    "round-robin": Registration(
        "Round robin",
        "Everyone meets everyone, by the Berger tables.",
        "pairing.systems.round_robin:RoundRobin",
    ),
    "adjacent": Registration(
        "Adjacent",
        "First meets second, third meets fourth, rematch or not; for trying things out.",
        "pairing.systems.adjacent:Adjacent",
    ),
}


def scorer_for(system: str | None) -> str:
    """The id of the scorer that goes with a system."""
    return SYSTEMS[system].scorer if system in SYSTEMS else "points"


def system_named(name: str, **options: object) -> System:
    """The registered system of that name, set up with its options."""
    if name not in SYSTEMS:
        raise UnknownNameError("pairing system", name, SYSTEMS)
    module, _, kind = SYSTEMS[name].path.partition(":")
    system: System = getattr(import_module(module), kind)(**options)
    return system
