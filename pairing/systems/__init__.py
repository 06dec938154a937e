"""The registry of pairing systems. Each is imported only when it is asked for."""

from pkgutil import resolve_name
from typing import NamedTuple

from pairing.errors import UnknownNameError
from pairing.systems.protocol import System


class Registration(NamedTuple):
    label: str
    summary: str
    path: str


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


def system_named(name: str, **options: object) -> System:
    """The registered system of that name, set up with its options."""
    if name not in SYSTEMS:
        raise UnknownNameError("pairing system", name, SYSTEMS)
    system: System = resolve_name(SYSTEMS[name].path)(**options)
    return system
