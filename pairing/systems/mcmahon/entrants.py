"""What a McMahon round needs to know about each player."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby
from math import floor
from typing import NamedTuple

from pairing.go.ranks import strength_of
from pairing.go.rules import GoRules
from pairing.history import Turn
from pairing.standings.event import Event
from pairing.standings.scorers.go import McMahonScore
from pairing.standings.settings import Settings
from pairing.standings.tiebreaks.go import SumOfOpponents
from pairing.state import FORFEITS, Outcome, Player, PlayerId, Side, State


class Entrant(NamedTuple):
    """A player to be paired. `group` is the score without any half, and `place` counts from 0.

    `club` and `country` are empty for one who need not be kept apart. `forbidden` numbers the
    forbidden groups that they are in. `balance` is even games with White less those with Black.
    """

    id: PlayerId
    group: int
    place: int = 0
    score: Fraction = Fraction(0)
    met: tuple[PlayerId, ...] = ()
    forbidden: frozenset[int] = frozenset()
    club: str = ""
    country: str = ""
    floats_up: int = 0
    floats_down: int = 0
    balance: int = 0
    level: int = 0
    takes_stones: bool = True
    byes: int = 0
    volunteer: bool = False


def entrants_of(state: State, rules: GoRules) -> list[Entrant]:
    """Those present, by score, then SOS, then strength, then their initial order."""
    event = Event(state, Settings(go=rules.options()))
    scorer, sos = McMahonScore(event), SumOfOpponents(event)
    present = state.present()
    scores = {player.id: Fraction(*scorer.value(player.id)) for player in present}
    order = {score: index for index, score in enumerate(sorted(set(scores.values())))}
    present.sort(key=lambda p: (-order[scores[p.id]], -sum(sos.amounts(p.id)), -strength_of(p)))
    forbidden = _forbidden_groups(state)

    def entrant(place: int, player: Player) -> Entrant:
        turns, score = event.turns[player.id], scores[player.id]
        games = [turn for turn in turns if turn.game and turn.outcome not in FORFEITS]
        floats = _floats(player.id, turns, scorer.ledger.running)
        apart = rules.is_kept_apart(player)
        return Entrant(
            player.id,
            floor(score),
            place,
            score,
            met=tuple(turn.opponent for turn in games if turn.opponent is not None),
            forbidden=frozenset(forbidden.get(player.id, ())),
            club=player.club.casefold() if apart else "",
            country=player.federation.casefold() if apart else "",
            floats_up=floats[True],
            floats_down=floats[False],
            balance=sum(map(_whiteness, games)),
            level=rules.handicap_level(player, floor(score)),
            takes_stones=not (rules.even_at_bar and rules.starts_at_bar(player)),
            byes=sum(turn.outcome is Outcome.ALLOCATED_BYE for turn in turns),
            volunteer=player.bye_volunteer,
        )

    return [entrant(place, player) for place, player in enumerate(present)]


def _forbidden_groups(state: State) -> dict[PlayerId, list[int]]:
    groups: dict[PlayerId, list[int]] = {}
    for number, group in enumerate(state.forbidden):
        if group.holds_in(state.next_round):
            for player in group.players:
                groups.setdefault(player, []).append(number)
    return groups


def _floats(
    player: PlayerId, turns: list[Turn], running: dict[PlayerId, list[int]]
) -> Counter[bool]:
    """How often the player was paired up, under True, and down."""
    gaps = [
        running[turn.opponent][index] // 2 - running[player][index] // 2
        for index, turn in enumerate(turns)
        if turn.opponent is not None
    ]
    return Counter([gap > 0 for gap in gaps if gap])


def _whiteness(turn: Turn) -> int:
    if turn.game and turn.game.handicap:
        return 0
    return 1 if turn.side is Side.FIRST else -1


def by_claim_to_the_bye(field: Sequence[Entrant]) -> list[list[Entrant]]:
    """A volunteer, then the fewest byes, then the lowest score. Of equals, the last comes first."""

    def claim(entrant: Entrant) -> tuple[bool, int, Fraction]:
        return not entrant.volunteer, entrant.byes, entrant.score

    return [list(equals)[::-1] for _, equals in groupby(sorted(field, key=claim), claim)]
