"""Round robins by the Berger tables (FIDE Handbook C.05, Annex 1)."""

from collections.abc import Iterator
from dataclasses import dataclass

from pairing.errors import NoLegalRoundError, PairingError
from pairing.state import Game, Outcome, PlayerId, Result, Round, State
from pairing.systems.protocol import Pairing, Step

_BY_PRESENCE = {
    (True, True): Result.PENDING,
    (True, False): Result.FIRST_BY_FORFEIT,
    (False, True): Result.SECOND_BY_FORFEIT,
    (False, False): Result.DOUBLE_FORFEIT,
}


class _Fixtures(Pairing):
    """A round in which whoever is away keeps their game, so that it replaces their booked bye."""

    __slots__ = ()

    def as_round(self, state: State) -> Round:
        paired = {player for game in self.games for player in (game.first, game.second)}
        byes = super().as_round(state).byes
        return Round(self.games, {p: bye for p, bye in byes.items() if p not in paired})


@dataclass(frozen=True, slots=True)
class RoundRobin:
    """Everyone meets everyone `cycles` times. Places in the table are the pairing numbers.

    Withdrawals and absences never shift the table: those games are paired as forfeits.
    """

    cycles: int = 1

    def __post_init__(self) -> None:
        if self.cycles not in (1, 2):
            raise PairingError(f"A round robin has 1 or 2 cycles, not {self.cycles}.")

    def round_count(self, players: int) -> int:
        """How many rounds a field of this size plays."""
        return self.cycles * _cycle_length(players)

    def schedule(self, state: State) -> list[Pairing]:
        """Every round from the first, as the table has it, whoever turns up."""
        everyone = {player.id for player in state.players}
        rounds = range(1, self.round_count(len(everyone)) + 1)
        return [self._round(state, number, everyone) for number in rounds]

    def pair(self, state: State, seed: int = 0) -> Pairing:
        size = len(state.players)
        if size < 2:
            raise NoLegalRoundError("A round robin needs at least two players.")
        if state.next_round > self.round_count(size):
            raise NoLegalRoundError(
                f"The round robin is complete: {size} players play {self.round_count(size)} "
                f"round{'s' * (self.round_count(size) > 1)}."
            )
        self._check_nothing_repeats(state)
        return self._round(state, state.next_round, {player.id for player in state.present()})

    def explain(self, state: State, player: PlayerId, seed: int = 0) -> list[Step]:
        numbers = _numbers(state)
        pairing = self.pair(state)
        text = f"Number {numbers[player]} of {len(numbers)} in the table, which fixes every round."
        table = Step("Table", text, "C.05 Annex 1")
        game = next((each for each in pairing.games if player in (each.first, each.second)), None)
        if game is None:
            text = "In an odd field each player in turn has a free round, which scores nothing."
            return [table, Step("Free round", text)]
        text = (
            f"In round {state.next_round}, number {numbers[game.first]} meets number "
            f"{numbers[game.second]}. The first named has White, or goes first."
        )
        if game.result is not Result.PENDING:
            text += " A player who is away or has withdrawn forfeits the game."
        return [table, Step("Opponent", text)]

    def _round(self, state: State, number: int, present: set[PlayerId]) -> Pairing:
        seats = [player.id for player in state.players]
        games, free = [], None
        for white, black in self._boards(len(seats), number):
            if max(white, black) > len(seats):
                free = seats[min(white, black) - 1]
            else:
                first, second = seats[white - 1], seats[black - 1]
                games.append(Game(first, second, _BY_PRESENCE[first in present, second in present]))
        reasons: dict[PlayerId, tuple[str, ...]] = {
            player: ("away, so the game is forfeited",)
            for player in seats
            if player not in present and player != free
        }
        if free is None or free not in present:
            return _Fixtures(tuple(games), None, reasons)
        return _Fixtures(tuple(games), free, reasons | {free: ("free round",)}, Outcome.ZERO_BYE)

    def _boards(self, players: int, number: int) -> Iterator[tuple[int, int]]:
        length = _cycle_length(players)
        if number > length:
            return ((black, white) for white, black in _berger(length, number - length))
        if self.cycles == 2 and length > 1:
            # With the first cycle's last two rounds swapped, nobody has a colour thrice running.
            number = {length: length - 1, length - 1: length}.get(number, number)
        return _berger(length, number)

    def _check_nothing_repeats(self, state: State) -> None:
        """A field that was changed after the start has another table, with other rounds."""
        numbers, length = _numbers(state), _cycle_length(len(state.players))
        done = len(state.rounds) % length
        start = len(state.rounds) - done
        to_come = {
            _diagonal(length, *next(self._boards(len(numbers), number)))
            for number in range(state.next_round, start + length + 1)
        }
        for played_in, round_ in enumerate(state.rounds[start:], start + 1):
            for game in round_.games:
                pair = numbers[game.first], numbers[game.second]
                if _diagonal(length, *pair) in to_come:
                    raise NoLegalRoundError(
                        f"Numbers {pair[0]} and {pair[1]} met in round {played_in}, but the table "
                        f"for {len(numbers)} players has that game still to come. A round robin "
                        "must keep the players, the order and the games that it started with."
                    )


def _numbers(state: State) -> dict[PlayerId, int]:
    return {player.id: number for number, player in enumerate(state.players, 1)}


def _cycle_length(players: int) -> int:
    return players - 1 + players % 2 if players > 1 else 0


def _berger(length: int, number: int) -> Iterator[tuple[int, int]]:
    """White and Black on each board, in a table of `length` rounds and one more seat."""
    last = length + 1
    pivot = (number - 1) * last // 2 % length
    yield (pivot + 1, last) if number % 2 else (last, pivot + 1)
    for step in range(1, last // 2):
        yield (pivot + step) % length + 1, (pivot - step) % length + 1


def _diagonal(length: int, one: int, other: int) -> int:
    """What the games of one round share: the sum of their seats, modulo the table's length."""
    low, high = sorted((one, other))
    return (low + (low if high > length else high)) % length
