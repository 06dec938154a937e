"""The brackets of a round, in the terms of the rules, for those who want to look inside."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from pairing.state import PlayerId, State
from pairing.systems.dutch.criteria import C9, C17, C18, C21, Candidate, Costs
from pairing.systems.dutch.engine import PairedBracket, pair_brackets
from pairing.systems.dutch.entrants import Entrant, Field, field_of

type Players = tuple[PlayerId, ...]
type Scores = tuple[Fraction, ...]


class Quality(NamedTuple):
    """A candidate's value on each criterion of 2.4. The smaller tuple is the better candidate.

    Lists of scores, and of score differences, run from the largest to the smallest.
    """

    c6: int
    """Downfloaters."""
    c7: Scores
    """Their scores."""
    c8: tuple[int, Scores]
    """C6 and C7 of the next bracket; `(0, ())` if there is none."""
    c9: int
    """Unplayed rounds of the only downfloater, if that player gets the bye."""
    c10: int
    """Topscorers, or their opponents, whose colour difference goes beyond 2."""
    c11: int
    """Topscorers, or their opponents, who get one colour for the third time running."""
    c12: int
    """Players who do not get the colour they are due."""
    c13: int
    """Those of them whose preference is strong."""
    c14: int
    """Resident downfloaters who floated down in the last round."""
    c15: int
    """Opponents of players moved down who floated up in the last round."""
    c16: int
    """As C14, two rounds ago."""
    c17: int
    """As C15, two rounds ago."""
    c18: Scores
    """The leads of players in the limbo who floated down in the last round."""
    c19: Scores
    """The score differences of the pairs counted by C15."""
    c20: Scores
    """As C18, two rounds ago."""
    c21: Scores
    """The score differences of the pairs counted by C17."""


class Bracket(NamedTuple):
    """A scoregroup, with those moved down into it, and how it was paired (1.3, article 3).

    Players are given by id, in ranking order. The subgroups are the original ones, before any
    transposition or exchange.
    """

    score: Fraction
    """The pairing score of the residents."""
    residents: Players
    moved_down: Players
    """Those left unpaired by the bracket before. Without any, the bracket is homogeneous."""
    s1: Players
    """The players moved down who are paired here or, if homogeneous, one player for each pair."""
    s2: Players
    """The residents who are not in S1."""
    limbo: Players
    """The players moved down who move down again."""
    remainder: Players
    """The residents who meet no player moved down. Empty if the bracket is homogeneous."""
    s1r: Players
    """S1 of the remainder."""
    s2r: Players
    """S2 of the remainder."""
    exchanged: Players
    """Those who changed between S1 and S2, or between S1R and S2R (4.3)."""
    pairs: tuple[tuple[PlayerId, PlayerId], ...]
    """Each has the higher-ranked player first, whatever the colours."""
    downfloaters: Players
    """The one that the last bracket leaves gets the bye."""
    quality: Quality


class Subgroups(NamedTuple):
    """A paired bracket taken apart. A homogeneous one is treated as all remainder."""

    moved_down: list[Entrant]
    residents: list[Entrant]
    paired_down: list[Entrant]
    top: list[Entrant]
    bottom: list[Entrant]


def brackets(state: State) -> list[Bracket]:
    """The brackets of the next round, highest first. Raises `NoLegalRoundError` as `pair` does."""
    field = field_of(state)
    paired = list(pair_brackets(field))
    onward = [bracket.chosen.downfloaters for bracket in paired[1:]]
    return [_described(field, *each) for each in zip(paired, [*onward, []], strict=False)]


def subgroups(bracket: PairedBracket) -> Subgroups:
    score, pairs = bracket.outlook.score, bracket.chosen.pairs
    moved_down = [player for player in bracket.players if player.score > score]
    residents = bracket.players[len(moved_down) :]
    taken = {resident: leader for leader, resident in pairs if leader.score > score}
    remainder = [player for player in residents if player not in taken]
    size = len(pairs) - len(taken)
    return Subgroups(moved_down, residents, [*taken.values()], remainder[:size], remainder[size:])


def quality(
    field: Field, bracket: PairedBracket, candidate: Candidate, onward: Sequence[Entrant]
) -> Quality:
    """The quality of a candidate, after which the next bracket would leave `onward` unpaired."""
    outlook, downfloaters = bracket.outlook, candidate.downfloaters
    costs = Costs(bracket.players, outlook.score, gives_bye=outlook.gives_bye(downfloaters))
    digits = costs.digits(costs.of(candidate.pairs, downfloaters))

    def scores(players: Sequence[Entrant]) -> Scores:
        return tuple(field.points(player.score) for player in players)

    def listed(criterion: int) -> Scores:
        leads = sorted({player.score - outlook.score for player in bracket.players}, reverse=True)
        counts = ((lead, digits.get((criterion, lead), 0)) for lead in leads)
        return tuple(field.points(lead) for lead, count in counts for _ in range(count))

    return Quality._make(
        [
            len(downfloaters),
            scores(downfloaters),
            (len(onward), scores(onward)),
            *(digits[criterion] for criterion in range(C9, C17 + 1)),
            *(listed(criterion) for criterion in range(C18, C21 + 1)),
        ]
    )


def _described(field: Field, bracket: PairedBracket, onward: Sequence[Entrant]) -> Bracket:
    moved_down, residents, paired_down, top, bottom = subgroups(bracket)
    chosen = bracket.chosen
    leaders = {leader for leader, _ in chosen.pairs}
    return Bracket(
        score=field.points(bracket.outlook.score),
        residents=_ids(residents),
        moved_down=_ids(moved_down),
        s1=_ids(paired_down if moved_down else top),
        s2=_ids(residents if moved_down else bottom),
        limbo=_ids(player for player in moved_down if player not in leaders),
        remainder=_ids(top + bottom if moved_down else ()),
        s1r=_ids(top if moved_down else ()),
        s2r=_ids(bottom if moved_down else ()),
        exchanged=_ids([p for p in top if p not in leaders] + [p for p in bottom if p in leaders]),
        pairs=tuple((leader.id, other.id) for leader, other in chosen.pairs),
        downfloaters=_ids(chosen.downfloaters),
        quality=quality(field, bracket, chosen, onward),
    )


def _ids(players: Iterable[Entrant]) -> Players:
    return tuple(player.id for player in players)
