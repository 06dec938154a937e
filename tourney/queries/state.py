"""An event's rows as a `pairing` state. A player's id there is their entry."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from pairing import state as rules
from pairing.acceleration import baku
from pairing.state import Outcome, PlayerId, Result, Side
from tourney import codec
from tourney.models import BookedBye, Event, Game, KeepApart, Penalty, Round
from tourney.text import folded

# The fields of `pairing.state.Player`, and the columns that fill them.
_PLAYER_FIELDS = {"id": "entry", "rank": "go_rank"} | {
    name: name
    for name in (
        *("name", "rating", "title", "federation", "member_id", "sex", "born"),
        *("club", "start_score", "bye_volunteer", "pin"),
    )
}

_RESULTS = {result.value: result for result in Result}


@dataclass(frozen=True)
class ImportedRules:
    """What a file may say about pairing and points beyond the event's own settings."""

    virtual_points: Mapping[int, Mapping[PlayerId, Fraction]] = field(default_factory=dict)
    forbidden: tuple[rules.Forbidden, ...] = ()
    adjustments: tuple[rules.Adjustment, ...] = ()

    def among(self, players: set[PlayerId]) -> ImportedRules:
        """Without those who have been removed since."""
        return ImportedRules(
            {
                number: {player: points[player] for player in points if player in players}
                for number, points in self.virtual_points.items()
            },
            tuple(replace(rule, players=rule.players & players) for rule in self.forbidden),
            tuple(each for each in self.adjustments if each.player in players),
        )


def state_of(event: Event) -> rules.State:
    """The event as it stands, in a fixed number of queries."""
    rounds = list(event.rounds.swiss().values_list("pk", "number", "bye", "bye_outcome"))
    games = _games_by_round([pk for pk, *_ in rounds])
    byes = _booked_byes(event)
    # Players are read last and never deleted once paired, so each one named above is here.
    rows = list(
        event.players.entered().values_list(
            "pk", "is_active", "first_round", *_PLAYER_FIELDS.values()
        )
    )
    entry_of = {row[0]: row[3] for row in rows}
    for _, _, first_round, entry, *_ in rows:
        for number in range(1, min(first_round, len(rounds) + 1)):
            byes[number].setdefault(entry, Outcome.NOT_ENTERED)
    for _, number, player, outcome in rounds:
        if player is not None:
            byes[number][entry_of[player]] = Outcome(outcome)
    imported = codec.from_json(event.imported_rules, ImportedRules).among(set(entry_of.values()))
    state = rules.State(
        players=tuple(_as_player(*row[1:]) for row in rows),
        rounds=tuple(
            _as_round(_as_games(games[pk], entry_of), byes.pop(number, {}))
            for pk, number, _, _ in rounds
        ),
        total_rounds=event.total_rounds,
        points=event.points,
        top_side=Side(event.top_side),
        booked_byes=dict(byes),
        virtual_points=imported.virtual_points,
        forbidden=imported.forbidden + keep_apart(event, hard=True),
        adjustments=imported.adjustments + _penalties(event),
        tables=tuple(
            map(
                rules.Table._make,
                event.tables.active().values_list("number", "map", "is_streaming"),
            )
        ),
    )
    if not event.is_accelerated or not rows:
        return state
    return baku(state, event.last_accelerated)


def keep_apart(event: Event, *, hard: bool) -> tuple[rules.Forbidden, ...]:
    """The event's hard rules or its wishes, with each club as its members of today."""
    stored = list(event.keep_aparts.filter(is_hard=hard).select_related("first", "second"))
    clubs = defaultdict(set)
    if any(rule.first is None for rule in stored):
        for entry, club in event.players.entered().exclude(club="").values_list("entry", "club"):
            clubs[folded(club)].add(entry)

    def groups(rule: KeepApart) -> Iterable[set[PlayerId]]:
        if rule.first and rule.second:
            return [{player.entry for player in (rule.first, rule.second) if not player.is_waiting}]
        return [clubs.get(folded(rule.club), set())] if rule.club else clubs.values()

    return tuple(
        rules.Forbidden(frozenset(group), rule.first_round, rule.last_round)
        for rule in stored
        for group in groups(rule)
        if len(group) > 1
    )


def _penalties(event: Event) -> tuple[rules.Adjustment, ...]:
    rows = Penalty.objects.filter(player__event=event, player__is_waiting=False, points__gt=0)
    return tuple(
        rules.Adjustment(entry, number, -Fraction(points))
        for entry, number, points in rows.values_list("player__entry", "round_number", "points")
    )


def state_before(round_: Round) -> rules.State:
    """The event without this round, which is its last or its draft."""
    return state_of(round_.event).as_of(round_.number - 1)


def _as_player(is_active: bool, first_round: int, *details: Any) -> rules.Player:
    return rules.Player(**dict(zip(_PLAYER_FIELDS, details, strict=True)), withdrawn=not is_active)


def without_personal_details(state: rules.State) -> rules.State:
    """Only what a pairing can depend on."""
    blank: dict[str, Any] = dict.fromkeys(("name", "member_id", "sex", "born", "pin"), "")
    players = (player._replace(**blank) for player in state.players)
    return replace(state, players=tuple(players))


type _GameRow = tuple[Any, ...]


def _games_by_round(round_ids: list[int]) -> dict[int, list[_GameRow]]:
    rows = Game.objects.filter(round__in=round_ids).values_list(
        "round", "first", "second", "result", "map",
        "first_score", "second_score", "drawn_games", "is_rated", "handicap", "komi",
    )  # fmt: skip
    by_round: dict[int, list[_GameRow]] = defaultdict(list)
    for row in rows:
        by_round[row[0]].append(row)
    return by_round


def _as_games(rows: list[_GameRow], entry_of: Mapping[int, PlayerId]) -> tuple[rules.Game, ...]:
    return tuple(
        rules.Game(
            entry_of[first],
            entry_of[second],
            _RESULTS[result],
            map_,
            None if one is None or other is None else (one, other),
            *details,
        )
        for _, first, second, result, map_, one, other, *details in rows
    )


def _as_round(games: tuple[rules.Game, ...], byes: dict[PlayerId, Outcome]) -> rules.Round:
    """A round robin pairs even those who are away, and then the game is what counts."""
    paired = {player for game in games for player in game[:2]} if byes else ()
    return rules.Round(games, {player: byes[player] for player in byes if player not in paired})


def _booked_byes(event: Event) -> defaultdict[int, dict[PlayerId, Outcome]]:
    byes: defaultdict[int, dict[PlayerId, Outcome]] = defaultdict(dict)
    rows = BookedBye.objects.filter(player__event=event, player__is_waiting=False)
    for number, entry, outcome in rows.values_list("round_number", "player__entry", "outcome"):
        byes[number][entry] = Outcome(outcome)
    return byes
