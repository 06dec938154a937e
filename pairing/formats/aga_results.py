"""The results file that the American Go Association rates an event from."""

from collections.abc import Iterator, Sequence
from itertools import count

from pairing.formats.event_file import EventFile
from pairing.formats.export import (
    WINNERS,
    Written,
    called,
    go_rules,
    joined_name,
    name_parts,
    not_held,
    reported_rank,
    written,
)
from pairing.formats.text import on_one_line
from pairing.go.rules import GoRules
from pairing.state import Game, Player, PlayerId

_FIRST_TEMPORARY_NUMBER = 99999


def write(file: EventFile) -> Written:
    """The games that were played and won, and their players."""
    warnings: list[str] = []
    header = list(_header(file, warnings))
    players = {player.id: player for player in file.state.players}
    games = []
    for number, round_ in enumerate(file.state.rounds, 1):
        for game in round_.games:
            if game.result in WINNERS and game.rated:
                games.append(game)
            else:
                warnings.append(not_held(number, game, players, "left out"))
    playing = {player for game in games for player in game[:2]}
    listed = [player for player in players.values() if player.id in playing]
    numbers = _numbers(listed, warnings)
    rules = go_rules(file)
    lines = [
        *header,
        "PLAYERS",
        *(f"{numbers[player.id]} {_player(player, warnings)}" for player in listed),
        "GAMES",
        *(f"{numbers[game.first]} {numbers[game.second]} {_terms(game, rules)}" for game in games),
    ]
    return written(lines, warnings)


def _header(file: EventFile, warnings: list[str]) -> Iterator[str]:
    start, finish = file.start_date, file.end_date or file.start_date
    facts = {"name": file.name, "place": file.city, "dates": start, "rules": file.rules}
    if missing := [fact for fact, value in facts.items() if not value]:
        warnings.append(f"The AGA asks for what the event does not give: its {', '.join(missing)}.")
    yield f"TOURNEY {on_one_line(', '.join(filter(None, (file.name, file.city))))}"
    for key, day in (("start", start), ("finish", finish)):
        if day:
            yield f"        {key}={day.month}/{day.day}/{day.year}"
    if file.rules:
        yield f"        rules={on_one_line(file.rules)}"


def _numbers(players: Sequence[Player], warnings: list[str]) -> dict[PlayerId, str]:
    """Each player's AGA number, or a temporary one from far above the real ones."""
    owners: dict[str, PlayerId] = {}
    for player in players:
        number = player.member_id.upper().removeprefix("USA").lstrip("0")
        if number.isascii() and number.isdecimal():
            owners.setdefault(number, player.id)
    numbers = {player: number for number, player in owners.items()}
    free = (text for text in map(str, count(_FIRST_TEMPORARY_NUMBER, -1)) if text not in owners)
    for player in players:
        if player.id not in numbers:
            numbers[player.id] = next(free)
            warnings.append(
                f"{called(player)} has no AGA number of their own, and is {numbers[player.id]}."
            )
    return numbers


def _player(player: Player, warnings: list[str]) -> str:
    rank = reported_rank(player, warnings)
    return f"{joined_name(*name_parts(on_one_line(player.name))) or 'Unknown'} {rank}"


def _terms(game: Game, rules: GoRules) -> str:
    """The winner, the stones and the komi. The half point of komi goes without saying."""
    komi = rules.komi_with(game.handicap) if game.komi is None else game.komi
    return f"{WINNERS[game.result]} {game.handicap if game.handicap > 1 else 0} {int(komi)}"
