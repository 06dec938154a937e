"""Which game feeds which. That depends only on the number of seeds, never on a result."""

from collections.abc import Iterable, Sequence
from itertools import batched, count
from typing import NamedTuple

from pairing.knockout.match import Section

RESET = "F2-1"

_ROUND_NAMES = {1: "Final", 2: "Semi-final", 4: "Quarter-final"}


class Feed(NamedTuple):
    """The winner or the loser of a game that is really played."""

    key: str
    won: bool


type Source = int | Feed | None
"""Who takes a slot: a seed, a player from an earlier game, or nobody."""


class Node(NamedTuple):
    key: str
    title: str
    sources: tuple[Source, ...]

    @property
    def is_bye(self) -> bool:
        return None in self.sources

    @property
    def winner(self) -> Source:
        if self.is_bye:
            return self.sources[0] or self.sources[1]
        return Feed(self.key, won=True)

    @property
    def loser(self) -> Source:
        return None if self.is_bye else Feed(self.key, won=False)


class Stage(NamedTuple):
    """One round of a section. `place` is the best open to a player whom it puts out."""

    section: Section
    title: str
    nodes: list[Node]
    place: int

    @property
    def winners(self) -> list[Source]:
        return [node.winner for node in self.nodes]

    @property
    def losers(self) -> list[Source]:
        return [node.loser for node in self.nodes]

    @property
    def is_played(self) -> bool:
        return not all(node.is_bye for node in self.nodes)


def single_tree(size: int, *, third_place: bool) -> list[Stage]:
    """The stages, each after all that feed it."""
    *early, final = _winners_side(size, "")
    stages = [*early, final._replace(section=Section.FINAL)]
    if third_place and early:
        stages.append(_stage(Section.THIRD_PLACE, "T1", "Third-place game", early[-1].losers, 4))
    return stages


def double_tree(size: int, *, reset: bool) -> list[Stage]:
    """The stages, each after all that feed it."""
    upper = _winners_side(size, "Winners' ")
    lower = _losers_side(upper)
    challenger = lower[-1].winners if lower else upper[0].losers
    finals = [_stage(Section.FINAL, "F1", "Grand final", upper[-1].winners + challenger, 2)]
    if reset:
        again = finals[0].losers + finals[0].winners
        finals.append(_stage(Section.FINAL, "F2", "Grand final reset", again, 2))
    return upper + lower + finals


def _winners_side(size: int, prefix: str) -> list[Stage]:
    line: list[Source] = [seed if seed <= size else None for seed in _seed_line(size)]
    stages: list[Stage] = []
    while games := len(line) // 2:
        name = prefix + _ROUND_NAMES.get(games, f"Round of {len(line)}")
        key = f"W{len(stages) + 1}"
        stages.append(_stage(Section.WINNERS, key, name.capitalize(), line, games + 1))
        line = stages[-1].winners
    return stages


def _seed_line(size: int) -> list[int]:
    """Seeds down the first column, so that in every round the best left meets the worst left."""
    line = [1]
    while len(line) < size:
        line = [each for seed in line for each in (seed, 2 * len(line) + 1 - seed)]
    return line


def _losers_side(upper: list[Stage]) -> list[Stage]:
    """By turns, the survivors meet each other and those who have just dropped down."""
    stages: list[Stage] = []

    def play(line: Iterable[Source], place: int) -> list[Source]:
        number = 1 + sum(stage.is_played for stage in stages)
        name = "Losers' final" if place == 3 else f"Losers' round {number}"
        stages.append(_stage(Section.LOSERS, f"L{len(stages) + 1}", name, line, place))
        return stages[-1].winners

    survivors = upper[0].losers
    for turn, stage in enumerate(upper[1:]):
        games = len(stage.nodes)
        pairs = zip(_crossed(stage.losers, turn), play(survivors, 3 * games + 1), strict=True)
        survivors = play((source for pair in pairs for source in pair), 2 * games + 1)
    return stages


def _crossed(dropped: Sequence[Source], turn: int) -> list[Source]:
    """Send each wave of losers to another quarter of the draw, away from those they have met."""
    last, half = len(dropped) - 1, len(dropped) // 2
    flip = (last, last - half, half, 0)[turn % 4]
    return [dropped[index ^ flip] for index in range(len(dropped))]


def _stage(section: Section, key: str, name: str, line: Iterable[Source], place: int) -> Stage:
    """Neighbours in the line meet. Only the games that are played get a number in their title."""
    pairs = list(batched(line, 2, strict=True))
    several = sum(None not in pair for pair in pairs) > 1
    is_numbered = name[-1].isdigit()
    numbers = count(1)
    nodes = []
    for position, pair in enumerate(pairs, 1):
        title = name
        if several and None not in pair:
            title += f"{', game' if is_numbered else ''} {next(numbers)}"
        nodes.append(Node(f"{key}-{position}", title, pair))
    return Stage(section, name + "s" * (several and not is_numbered), nodes, place)
