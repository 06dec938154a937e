"""The players' cells, joined into rounds of games."""

from collections.abc import Mapping, Sequence
from math import lcm

from pairing.errors import FileFormatError
from pairing.formats.trf.entries import Entry
from pairing.formats.trf.layout import UNRATED_CODES
from pairing.state import OUTCOMES, PLAYED, Game, Outcome, PlayerId, Round, Side, State

_RESULTS = {outcomes: result for result, outcomes in OUTCOMES.items()}


def read_rounds(
    entries: Mapping[PlayerId, Entry], paired: int, settings: State
) -> tuple[Round, ...]:
    """The rounds. A file has no board numbers, so games come in the order of C.04.2, 3.6."""
    values = settings.points.by_outcome()
    virtual = {bonus for bonuses in settings.virtual_points.values() for bonus in bonuses.values()}
    scale = lcm(*(value.denominator for value in [*values.values(), *virtual]))
    units = {outcome: int(value * scale) for outcome, value in values.items()}
    ranks = {player.id: rank for rank, player in enumerate(settings.players)}
    scores = dict.fromkeys(entries, 0)
    rounds = []
    for index in range(paired):
        games, byes = _games_and_byes(entries, index)
        pairing_scores = scores.copy()
        for player, bonus in settings.virtual_points.get(index + 1, {}).items():
            pairing_scores[player] += bonus.numerator * scale // bonus.denominator
        rounds.append(Round(_in_board_order(games, pairing_scores, ranks), byes))
        for player, entry in entries.items():
            scores[player] += units[entry.outcomes[index]]
    return tuple(rounds)


def _in_board_order(
    games: Sequence[Game], scores: Mapping[PlayerId, int], ranks: Mapping[PlayerId, int]
) -> tuple[Game, ...]:
    def place(game: Game) -> tuple[int, int, int]:
        first, second = scores[game.first], scores[game.second]
        if first == second:
            return -first, -second, min(ranks[game.first], ranks[game.second])
        if first > second:
            return -first, -second, ranks[game.first]
        return -second, -first, ranks[game.second]

    return tuple(sorted(games, key=place))


def _games_and_byes(
    entries: Mapping[PlayerId, Entry], index: int
) -> tuple[list[Game], dict[PlayerId, Outcome]]:
    games, byes = [], {}
    for player, entry in entries.items():
        opponent = entry.opponents[index]
        if not opponent:
            if entry.outcomes[index] != Outcome.ABSENT:
                byes[player] = entry.outcomes[index]
            continue
        other = entries.get(opponent)
        if other is None or other is entry or other.opponents[index] != player:
            raise _unanswered(entry, other, index)
        if player < opponent:
            games.append(_game(entry, other, index))
    return games, byes


def _game(first: Entry, second: Entry, index: int) -> Game:
    colours = first.colours[index] + second.colours[index]
    if colours == "BW":
        first, second = second, first
    outcomes = first.outcomes[index], second.outcomes[index]
    if outcomes not in _RESULTS:
        codes = f"“{first.codes[index]}” and “{second.codes[index]}”"
        raise _conflict(first, second, index, f"have results that do not go together, {codes}")
    if colours != "WB" and colours != "BW" and outcomes[0] in PLAYED:
        raise _conflict(first, second, index, "do not have opposite colours")
    if first.codes[index] in UNRATED_CODES:
        return Game(first.player.id, second.player.id, _RESULTS[outcomes], rated=False)
    return Game(first.player.id, second.player.id, _RESULTS[outcomes])


def _conflict(first: Entry, second: Entry, index: int, fault: str) -> FileFormatError:
    return first.record.error(
        f"In round {index + 1}, {first.describe()} and {second.describe()}, "
        f"on line {second.record.line}, {fault}."
    )


def _unanswered(entry: Entry, other: Entry | None, index: int) -> FileFormatError:
    if other is None:
        opponent = f"player {entry.opponents[index]}, who is not in the file"
    elif other is entry:
        opponent = "themselves"
    else:
        named = f"player {other.opponents[index]}" if other.opponents[index] else "nobody"
        opponent = f"{other.describe()}, but line {other.record.line} has them meeting {named}"
    return entry.record.error(f"In round {index + 1}, {entry.describe()} meets {opponent}.")


def implied_top_side(entries: Mapping[PlayerId, Entry], order: Sequence[PlayerId]) -> Side:
    """The initial colour that the first games show: it goes to odd numbers (C.04.3, 5.2.5)."""
    for index in range(len(entries[order[0]].codes)):
        paired = [
            entry
            for entry in map(entries.__getitem__, order)
            if entry.opponents[index] or entry.outcomes[index] == Outcome.ALLOCATED_BYE
        ]
        for number, entry in enumerate(paired, 1):
            if entry.colours[index] in "WB":
                white = entry.colours[index] == "W"
                return Side.FIRST if white == (number % 2 == 1) else Side.SECOND
    return Side.FIRST
