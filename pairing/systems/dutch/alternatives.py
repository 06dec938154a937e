"""What if a bracket had been paired another way: the criterion on which that would have lost."""

from enum import Enum, auto

from pairing.systems.dutch.bracket import Quality, quality
from pairing.systems.dutch.completion import Cover, extend
from pairing.systems.dutch.criteria import C6, Candidate
from pairing.systems.dutch.engine import PairedBracket, best_candidate, pair_brackets
from pairing.systems.dutch.entrants import Entrant, Field, Pair
from pairing.systems.dutch.outlook import Outlook, kept_apart


class Loss(Enum):
    """The ways to lose other than on a quality criterion."""

    INCOMPLETE = auto()
    """The rest of the round could not be paired (C4, C5)."""
    LATER = auto()
    """It is as good, but is generated later (3.8.1)."""


class Alternatives:
    """A paired round. Each question pairs one bracket again, as well as the supposition allows.

    An answer is a `Loss`, or the number of the first criterion on which the alternative is worse.
    """

    def __init__(self, field: Field) -> None:
        self.field = field
        self.brackets = list(pair_brackets(field))

    def with_pair(self, index: int, pair: Pair) -> int | Loss:
        """Suppose that these two, who may meet, did."""
        players, outlook, _ = self.brackets[index]
        others = [player for player in players if player not in pair]
        if not outlook.can_complete(others):
            return Loss.INCOMPLETE
        rest = best_candidate(others, outlook)
        return self._verdict(index, Candidate([pair, *rest.pairs], rest.downfloaters))

    def with_downfloater(self, index: int, downfloater: Entrant) -> int | Loss:
        """Suppose that this player were the only one to move down."""
        players, outlook, _ = self.brackets[index]
        others = [player for player in players if player is not downfloater]
        if not outlook.can_complete([downfloater]):
            return Loss.INCOMPLETE
        if _unpaired(others, outlook.score):
            return C6
        nothing_below = Outlook(outlook.score, [], [Cover([], [])], None)
        pairs = best_candidate(others, nothing_below).pairs
        return self._verdict(index, Candidate(pairs, [downfloater]))

    def fewest_unpaired(self, index: int) -> int:
        """Suppose that no players were waiting below: how many would the bracket leave?"""
        players, outlook, _ = self.brackets[index]
        return _unpaired(players, outlook.score)

    def _verdict(self, index: int, candidate: Candidate) -> int | Loss:
        chosen = self._quality(index, self.brackets[index].chosen)
        values = enumerate(zip(chosen, self._quality(index, candidate), strict=True), C6)
        return next((criterion for criterion, (won, lost) in values if won != lost), Loss.LATER)

    def _quality(self, index: int, candidate: Candidate) -> Quality:
        bracket = self.brackets[index]
        return quality(self.field, bracket, candidate, self._onward(index, bracket, candidate))

    def _onward(self, index: int, bracket: PairedBracket, candidate: Candidate) -> list[Entrant]:
        """Whom the next bracket would leave unpaired (C8)."""
        if not bracket.outlook.groups:
            return []
        below = self.brackets[index + 1]
        if candidate.downfloaters == bracket.chosen.downfloaters:
            return below.chosen.downfloaters
        players = candidate.downfloaters + bracket.outlook.groups[0]
        return best_candidate(players, below.outlook).downfloaters


def _unpaired(players: list[Entrant], score: int) -> int:
    apart = [kept_apart(player) if player.score > score else player for player in players]
    return len(extend(Cover([], []), apart).left)
