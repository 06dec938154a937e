"""A round file: a line for each game, and comments that say who sat out."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from pairing.errors import PairingError
from pairing.formats.tde.lines import normal_id
from pairing.formats.tde.register import Entry, Report
from pairing.go.rules import MAX_KOMI, MAX_STONES
from pairing.state import Game, Outcome, Player, PlayerId, Result, Round

AWAY_WORDS = {
    Outcome.ALLOCATED_BYE: "BYE",
    Outcome.ABSENT: "DROP",
    Outcome.FULL_BYE: "FULL_BYE",
    Outcome.HALF_BYE: "HALF_BYE",
    Outcome.ZERO_BYE: "ZERO_BYE",
    Outcome.NOT_ENTERED: "NOT_ENTERED",
}
_OUTCOMES = {word: outcome for outcome, word in AWAY_WORDS.items()}
_AWAY = re.compile(
    rf"\s*#\s*({'|'.join(_OUTCOMES)})\s*:\s*(\w{{1,40}})\b", re.IGNORECASE | re.ASCII
)
_RESULTS = {"w": Result.FIRST_WINS, "b": Result.SECOND_WINS, "?": Result.PENDING}


def round_number(name: str) -> int | None:
    """The round that a file of this name holds."""
    match = re.fullmatch(r"0*([1-9][0-9]{0,8})\.tde", name, re.IGNORECASE)
    return int(match[1]) if match else None


def away_note(text: str) -> tuple[str, Outcome] | None:
    """The id and the outcome in a comment such as `# BYE: USA7`."""
    match = _AWAY.match(text)
    return (normal_id(match[2]), _OUTCOMES[match[1].upper()]) if match else None


def game_in(text: str, ids: Mapping[str, PlayerId]) -> Game | None:
    """The game on a line, unless it is blank or a comment."""
    words = text.partition("#")[0].split()
    if not words:
        return None
    if len(words) != 5:
        raise PairingError("A game needs five fields: White, Black, result, handicap and komi.")
    white, black = map(normal_id, words[:2])
    result, stones, komi = words[2:]
    for id_ in (white, black):
        if id_ not in ids:
            raise PairingError(f"{id_} is not in the register.")
    if result.lower() not in _RESULTS:
        raise PairingError(f"The result must be w, b or ?, not “{result[:40]}”.")
    if not re.fullmatch("[0-9]{1,2}", stones) or int(stones) > MAX_STONES:
        raise PairingError(f"The handicap must be from 0 to {MAX_STONES}, not “{stones[:40]}”.")
    if not re.fullmatch(r"[-+]?[0-9]{1,3}(\.[0-9]{0,9})?", komi) or abs(float(komi)) > MAX_KOMI:
        raise PairingError(f"“{komi[:40]}” is not a komi.")
    return Game(
        ids[white], ids[black], _RESULTS[result.lower()], handicap=int(stones), komi=float(komi)
    )


def read_round(
    texts: Sequence[str], name: str, number: int, entries: Mapping[str, Entry], report: Report
) -> tuple[Round, list[Player]]:
    """The round, and those who have no game in it for no stated reason."""
    ids = {id_: entry.player.id for id_, entry in entries.items()}
    games, away = [], {}
    seated: dict[PlayerId, int] = {}
    for line, text in enumerate(texts, 1):
        with report.at(name, line):
            if game := game_in(text, ids):
                for side, player in (("White", game.first), ("Black", game.second)):
                    if player in seated:
                        raise PairingError(f"{side} already plays on line {seated[player]}.")
                    seated[player] = line
                games.append(game)
            elif (note := away_note(text)) and note[0] in ids:
                away[ids[note[0]]] = note[1]
    byes = {p: how for p, how in away.items() if p not in seated and how is not Outcome.ABSENT}
    left_over = [
        player
        for player, drops in entries.values()
        if not (player.id in seated or player.id in away or player.withdrawn or number in drops)
    ]
    return Round(tuple(games), byes), left_over


def with_unrecorded_byes(
    rounds: Sequence[tuple[Round, list[Player]]], report: Report
) -> Iterator[Round]:
    """Someone who is alone in being left over had the bye, unless they miss other rounds too."""
    missed = Counter(player.id for round_, left in rounds if round_.games for player in left)
    for number, (round_, left) in enumerate(rounds, 1):
        has_bye = Outcome.ALLOCATED_BYE in round_.byes.values()
        if has_bye or not round_.games or len(left) != 1 or missed[left[0].id] > 1:
            yield round_
            continue
        report.warnings.append(
            f"{number}.tde: {left[0].name} alone has no game, and is taken to have had the bye. "
            f"For an absence, add DROP{number} to their line in the register."
        )
        yield Round(round_.games, {**round_.byes, left[0].id: Outcome.ALLOCATED_BYE})
