"""What an organiser should know about a draft or a hand edit before it goes out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from pairing.colours import COLOUR_NAMES
from pairing.desk.field import Field, seated
from pairing.history import opponents_met
from pairing.seating import maps_played
from pairing.state import Forbidden, Game, PlayerId, Side, State
from pairing.systems.protocol import System


class Kind(StrEnum):
    REMATCH = "rematch"
    KEPT_APART = "kept_apart"
    SECOND_BYE = "second_bye"
    COLOUR_RULE = "colour_rule"
    WISH_NOT_MET = "wish_not_met"
    MAP_REPEAT = "map_repeat"
    FLOAT = "float"
    BYE = "bye"

    @property
    def label(self) -> str:
        return self.value.replace("_", " ").capitalize()


_RULES = frozenset({Kind.REMATCH, Kind.KEPT_APART, Kind.SECOND_BYE, Kind.COLOUR_RULE})


class Finding(NamedTuple):
    """`text` follows the players' names: "Ada and Ben" "met in round 2"."""

    kind: Kind
    players: tuple[PlayerId, ...]
    text: str

    @property
    def breaks_rule(self) -> bool:
        return self.kind in _RULES


def review(
    state: State,
    games: Sequence[Game],
    bye: PlayerId | None,
    *,
    sides: bool,
    soft: Iterable[Forbidden] = (),
    system: System | None = None,
) -> list[Finding]:
    """The findings for the next round, in the order of `Kind` and then from the top game down."""
    field = Field(state, seated(games, bye), sides=sides, system=system)
    findings = [
        *pairing_findings(field, games, bye),
        *(
            Finding(Kind.WISH_NOT_MET, (game.first, game.second), "would rather not meet")
            for game in games_against(soft, games, state.next_round)
        ),
        *_map_repeats(state, games),
    ]
    order = {kind: place for place, kind in enumerate(Kind)}
    return sorted(findings, key=lambda finding: order[finding.kind])


def pairing_findings(field: Field, games: Iterable[Game], bye: PlayerId | None) -> list[Finding]:
    """The findings that do not depend on tables or wishes."""
    findings = [finding for game in games for finding in _game_findings(field, game)]
    if bye is not None:
        findings.append(
            Finding(Kind.BYE, (bye,), f"has the bye, on {field.records.points_text(bye)}")
        )
        if field.entrants[bye].byes:
            text = "has already had a bye or a win without playing"
            findings.append(Finding(Kind.SECOND_BYE, (bye,), text))
    return findings


def as_reasons(findings: Iterable[Finding]) -> dict[PlayerId, tuple[str, ...]]:
    """The findings as short notes under the players that they are about."""
    reasons: dict[PlayerId, tuple[str, ...]] = {}
    for finding in findings:
        note = f"{finding.kind.label.lower()}: {finding.text}"
        for player in finding.players:
            reasons[player] = (*reasons.get(player, ()), note)
    return reasons


def games_against(rules: Iterable[Forbidden], games: Iterable[Game], number: int) -> list[Game]:
    """The games between two players whom one of these rules keeps apart in that round."""
    groups = defaultdict(set)
    for index, rule in enumerate(rules):
        for player in rule.players if rule.holds_in(number) else ():
            groups[player].add(index)
    return [game for game in games if not groups[game.first].isdisjoint(groups[game.second])]


def _game_findings(field: Field, game: Game) -> Iterator[Finding]:
    both = game.first, game.second
    first, second = field.entrants[game.first], field.entrants[game.second]
    if first.has_met(second):
        turns = enumerate(field.records.history[first.id], 1)
        *earlier, last = (str(n) for n, turn in turns if second.id in opponents_met([turn]))
        rounds = f"rounds {', '.join(earlier)} and {last}" if earlier else f"round {last}"
        yield Finding(Kind.REMATCH, both, f"met in {rounds}")
    if first.is_barred_from(second):
        yield Finding(Kind.KEPT_APART, both, "must be kept apart")
    for entrant, side in ((first, Side.FIRST), (second, Side.SECOND)):
        if entrant.must_have and entrant.must_have is not side:
            text = f"must have {COLOUR_NAMES[entrant.must_have]}, but has {COLOUR_NAMES[side]}"
            yield Finding(Kind.COLOUR_RULE, (entrant.id,), text)
    if first.points != second.points:
        own, other = map(field.records.points_text, both)
        yield Finding(Kind.FLOAT, both, f"are on {own} and {other}")


def _map_repeats(state: State, games: Iterable[Game]) -> Iterator[Finding]:
    played = maps_played(state)
    for game in games:
        players = tuple(each for each in (game.first, game.second) if game.map in played[each])
        if players:
            verb = "has" if len(players) == 1 else "have both"
            yield Finding(Kind.MAP_REPEAT, players, f"{verb} played this map before")
