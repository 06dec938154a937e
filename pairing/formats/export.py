"""What the writers of Go files share."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from pairing.formats.event_file import EventFile
from pairing.go.ranks import WEAKEST, rank_at, rank_of
from pairing.go.rules import GoRules
from pairing.state import Game, Player, PlayerId, Result

_WHY = {
    Result.PENDING: "has no result",
    Result.DRAW: "is a draw",
    Result.FIRST_BY_FORFEIT: "is a forfeit",
    Result.SECOND_BY_FORFEIT: "is a forfeit",
    Result.DOUBLE_FORFEIT: "is a double forfeit",
}
WINNERS = {Result.FIRST_WINS: "w", Result.SECOND_WINS: "b"}
PARTICLES = frozenset(
    {"da", "de", "del", "den", "der", "di", "dos", "du", "ten", "ter", "van", "von"}
)


class Written(NamedTuple):
    """A file, and a sentence for each thing that its format could not hold."""

    data: bytes
    warnings: tuple[str, ...] = ()


def written(lines: Iterable[str], warnings: Iterable[str]) -> Written:
    return Written("".join(f"{line}\n" for line in lines).encode(errors="replace"), tuple(warnings))


def go_rules(file: EventFile) -> GoRules:
    """Under another system than McMahon, nobody has a start score."""
    return GoRules.of(file.system_options) if file.system == "mcmahon" else GoRules(swiss=True)


def reported_rank(player: Player, warnings: list[str]) -> str:
    """A rating office needs a rank for everyone."""
    if not rank_of(player):
        warnings.append(f"{called(player)} has no rank, and is reported as {rank_at(WEAKEST)}.")
    return rank_of(player) or rank_at(WEAKEST)


def called(player: Player) -> str:
    return player.name or f"Player {player.id}"


def not_held(number: int, game: Game, players: Mapping[PlayerId, Player], instead: str) -> str:
    """The warning that names a game."""
    white, black = called(players[game.first]), called(players[game.second])
    why = _WHY.get(game.result, "has an awarded result")
    return f"Round {number}: {white} against {black} {why}, and is {instead}."


def name_parts(name: str) -> tuple[str, str]:
    """The surname and the given name.

    Without a comma, the surname is the last word with any particles before it, as in Bob Van Dam.
    """
    if "," in name:
        last, _, first = name.partition(",")
        return last.strip(), first.strip()
    words = name.split()
    start = len(words) - 1
    while start > 1 and words[start - 1].lower() in PARTICLES:
        start -= 1
    return " ".join(words[start:]), " ".join(words[:start])


def joined_name(last: str, first: str) -> str:
    return ", ".join(filter(None, (last, first)))
