"""What lies below a bracket, and what it asks of the downfloaters (C4, C5 and C8)."""

from collections.abc import Iterator, Sequence
from copy import copy
from itertools import accumulate, chain
from typing import NamedTuple

from pairing.errors import NoLegalRoundError
from pairing.systems.dutch.completion import Cover, extend
from pairing.systems.dutch.criteria import Candidate
from pairing.systems.dutch.entrants import KEPT_APART, Bye, Entrant


class Horizon(NamedTuple):
    """The scoregroups below a bracket that a search takes into account.

    Of the players out of sight it keeps only a stand-in for each that their cover leaves over, who
    needs an opponent and accepts anyone not of the cover's crowd. So a horizon allows every legal
    candidate, and a near one perhaps some more. `bye` is set if its receiver is in sight.
    """

    groups: Sequence[list[Entrant]]
    whole_field: bool
    bye: Bye | None
    out_of_sight: Cover
    below: Cover

    @property
    def stand_ins(self) -> int:
        return len(self.out_of_sight.left) - (self.bye is not None)

    @property
    def needed(self) -> int:
        """The fewest downfloaters that the lower groups and the bye can do with."""
        return len(self.below.left)

    def gives_bye(self, score: int) -> bool:
        """Whether a single downfloater from the bracket on this score would get the bye (C9)."""
        return self.bye is not None and self.bye.score >= score


class Outlook(NamedTuple):
    """The scoregroups below the bracket on `score`, highest first.

    `covers[n]` pairs what it can of the bye and of all but the first n groups.
    """

    score: int
    groups: Sequence[list[Entrant]]
    covers: Sequence[Cover]
    bye: Bye | None

    def horizon(self, depth: int) -> Horizon:
        lowest = self.groups[depth - 1][0].score if depth else self.score
        bye = self.bye if self.bye and self.bye.score >= lowest else None
        whole_field = depth == len(self.groups)
        return Horizon(self.groups[:depth], whole_field, bye, self.covers[depth], self.covers[0])

    def horizons(self) -> Iterator[Horizon]:
        """The bracket alone, then with the next scoregroup, then with the whole field."""
        for depth in sorted({0, min(1, len(self.groups)), len(self.groups)}):
            yield self.horizon(depth)

    def gives_bye(self, downfloaters: Sequence[Entrant]) -> bool:
        """Whether there is just one downfloater, who is then bound to get the bye."""
        return len(downfloaters) == 1 and self.horizon(0).gives_bye(self.score)

    def can_complete(self, players: Sequence[Entrant], depth: int = 0) -> bool:
        """C4 and C5: whether these players and all but the first `depth` groups can be paired."""
        return not extend(self.covers[depth], players).left

    def confirms(self, candidate: Candidate, horizon: Horizon) -> bool:
        """Whether the best candidate within this horizon is sure to be the best of all."""
        downfloaters = candidate.downfloaters
        if horizon.whole_field or not candidate.pairs:
            return True
        if horizon.groups:
            return self.can_complete(candidate.onward, 1)
        if not downfloaters or self.gives_bye(downfloaters):
            return True  # The stand-ins and the bye were all that the lower groups needed.
        return self._next_bracket_is_ideal(downfloaters)

    def _next_bracket_is_ideal(self, downfloaters: Sequence[Entrant]) -> bool:
        """C4 and C8: whether it can be shown to do as well as its numbers allow.

        That is to leave no more unpaired than it must, and to pair the highest of those moved down.
        """
        residents, lower = self.groups[0], self.covers[1]
        pairs = min(len(residents), (len(downfloaters) + len(residents) - len(lower.left)) // 2)
        if floating_on := downfloaters[pairs:]:
            lower = extend(lower, list(map(kept_apart, floating_on)))
        guests = list(map(kept_apart, chain(lower.left, downfloaters[:pairs])))
        return not extend(Cover([], guests), residents).left


def kept_apart(player: Entrant) -> Entrant:
    """A double of the player, who can meet neither another such double nor the bye."""
    if isinstance(player, Bye):
        return player
    guest = copy(player)
    guest.cliques |= KEPT_APART
    guest.may_get_bye = False
    return guest


def outlooks(groups: Sequence[list[Entrant]]) -> list[Outlook]:
    """The outlook from each scoregroup, with the bye on the lowest score that allows a round."""
    for bye in _possible_byes(groups):
        start = Cover([], [bye] if bye else [])
        whole, *covers = reversed(list(accumulate(reversed(groups), extend, initial=start)))
        if not whole.left:
            return [
                Outlook(group[0].score, groups[index + 1 :], covers[index:], bye)
                for index, group in enumerate(groups)
            ]
        if len(whole.left) > 2:  # No other bye can help that many.
            break
    raise NoLegalRoundError(  # 1.9.3
        "No legal pairing exists for this round: every way to pair it has a rematch, a forbidden "
        "pair, two players who must have the same colour, or a bye for a player who may not get "
        "one. The rules leave it to the arbiter."
    )


def _possible_byes(groups: Sequence[list[Entrant]]) -> Iterator[Bye | None]:
    """C5: the lowest score first."""
    if sum(map(len, groups)) % 2 == 0:
        yield None
        return
    for group in reversed(groups):
        if any(player.may_get_bye for player in group):
            yield Bye(group[0].score)
