"""The players of one round as the desk sees them, whichever system paired it."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import batched, groupby

from pairing.colours import Strength
from pairing.errors import PairingError
from pairing.state import Game, PlayerId, Side, State
from pairing.systems.dutch.boards import Boards
from pairing.systems.dutch.entrants import by_rank, field_of
from pairing.systems.protocol import System
from pairing.systems.records import records_of
from pairing.systems.tiers.entrants import Entrant, Pair, Plan, entrants_of

_DUE_ORDER = {Side.FIRST: 0, None: 1, Side.SECOND: 2}


class Field:
    """Exactly these players, even those whom the state has as withdrawn or away.

    An entrant's `byes` is 0 if they may have the bye. With `sides`, that and their points and
    colours follow the Dutch rules. Without, the bye is for those who have had the fewest.
    If the event's `system` is McMahon, the points are its scores and only a bye counts as one.
    """

    def __init__(
        self,
        state: State,
        players: Iterable[PlayerId],
        *,
        sides: bool,
        system: System | None = None,
    ) -> None:
        self.state = _with_only(state, set(players))
        self.records = records_of(self.state, system)
        self.entrants = {each.id: each for each in entrants_of(self.state, self.records)}
        self._dutch = {each.id: each for each in field_of(self.state).entrants} if sides else {}
        fewest = min((each.byes for each in self.entrants.values()), default=0)
        for entrant in self.entrants.values():
            entrant.byes -= fewest
        for player, dutch in self._dutch.items():
            entrant = self.entrants[player]
            entrant.points, entrant.due = dutch.score, dutch.due.side
            entrant.byes = int(not dutch.may_get_bye)  # C2
            if dutch.due.strength is Strength.ABSOLUTE and not dutch.topscorer:  # C3
                entrant.must_have = dutch.due.side

    def games(self, pairs: Iterable[Pair]) -> tuple[Game, ...]:
        """These pairs, top game first, with their colours if there are sides."""
        if self._dutch:
            ranked = (sorted((self._dutch[a.id], self._dutch[b.id]), key=by_rank) for a, b in pairs)
            return Boards(self.state).games((leader, other) for leader, other in ranked)
        ordered = [(b, a) if b.points > a.points else (a, b) for a, b in pairs]
        ordered.sort(key=lambda pair: (-pair[0].points, -pair[1].points))
        return tuple(Game(first.id, second.id) for first, second in ordered)


def seated(games: Iterable[Game], bye: PlayerId | None = None) -> list[PlayerId]:
    """Everyone who is in these games or has the bye."""
    players = [player for game in games for player in (game.first, game.second)]
    return players if bye is None else [*players, bye]


def first_try(entrants: Iterable[Entrant]) -> Plan:
    """A round to improve on: each tier folded in half, so that opposite colours meet."""
    line = sorted(entrants, key=lambda each: (-each.points, _DUE_ORDER[each.due]))
    pairs: list[Pair] = []
    left_over = []
    for _, group in groupby(line, key=lambda each: each.points):
        tier = list(group)
        half = len(tier) // 2
        pairs += zip(tier[:half], reversed(tier), strict=False)
        left_over += tier[half : len(tier) - half]
    bye = left_over.pop() if len(left_over) % 2 else None
    return Plan(pairs + [(a, b) for a, b in batched(left_over, 2, strict=True)], bye)


def _with_only(state: State, ids: set[PlayerId]) -> State:
    if unknown := ids.difference(player.id for player in state.players):
        raise PairingError(f"Player {min(unknown)} is not in this event.")
    players = tuple(player._replace(withdrawn=player.id not in ids) for player in state.players)
    return replace(state, players=players, booked_byes={})
