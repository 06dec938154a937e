"""What an organiser should see before a draft, an edit, a repair or a correction goes out."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import NamedTuple

from pairing import state as rules
from pairing.desk import Finding, Repair, repair, review
from pairing.standings import build
from tourney.models import Event, Game, Player, Round, Verdict
from tourney.queries.bracket import seeds_of
from tourney.queries.field import expected_in
from tourney.queries.room import Seated, seat_games
from tourney.queries.schedule import system_of
from tourney.queries.standings import current_state, ranking_of, standings_of
from tourney.queries.state import keep_apart, state_before
from tourney.text import listed


class Remark(NamedTuple):
    finding: Finding
    text: str


def remarks_on(round_: Round) -> list[Remark]:
    """The rematches, map repeats, floats and bye of a draft or of the current round."""
    event = round_.event
    state = state_before(round_)
    findings = review(
        state,
        [game.as_value() for game in round_.games.with_players()],
        round_.bye.entry if round_.bye else None,
        sides=event.preset.has_colour_rules,
        system=system_of(event),
        soft=keep_apart(event, hard=False),
    )
    return _with_names(state, findings)


def _with_names(state: rules.State, findings: Iterable[Finding]) -> list[Remark]:
    name = {player.id: player.name for player in state.players}
    return [
        Remark(each, f"{listed([name[player] for player in each.players])} {each.text}")
        for each in findings
    ]


class Proposal(NamedTuple):
    """A repair as the pages and the action need it. `players` has everyone that it mentions."""

    repair: Repair
    removed: list[Game]
    added: list[Seated]
    players: dict[int, Player]
    has_new_bye: bool
    remarks: list[Remark]

    @property
    def changes_nothing(self) -> bool:
        return not (self.removed or self.added or self.has_new_bye)

    @property
    def version(self) -> str:
        """Tells whether this is still the repair that the organiser was shown."""
        added = [(*each.game[:2], each.table.number) for each in self.added]
        return str(([game.pk for game in self.removed], added, self.repair.bye))


def propose_repair(round_: Round, absent: Collection[int], *, allow_rematches: bool) -> Proposal:
    """Raises `PairingError` if there is no legal repair, or no table for it."""
    event = round_.event
    state = state_before(round_)
    games = {game.as_value(): game for game in round_.games.with_players()}
    bye = round_.bye.entry if round_.bye else None
    found = repair(
        state,
        list(games),
        bye,
        present=set(expected_in(round_).values_list("entry", flat=True)) - set(absent),
        locked=[value for value, game in games.items() if not game.is_pending],
        sides=event.preset.has_colour_rules,
        system=system_of(event),
        allow_rematches=allow_rematches,
    )
    taken = {games[value].table for value in found.kept}
    removed = [games[value] for value in found.removed]
    mentioned = {player for game in found.removed + found.added for player in game[:2]}
    mentioned |= {each for each in (bye, found.bye) if each and bye != found.bye}
    return Proposal(
        found,
        removed,
        seat_games(event, state, found.added, round_.pk, taken, {game.table for game in removed}),
        {player.entry: player for player in event.players.filter(entry__in=mentioned)},
        found.bye != bye,
        _with_names(state, found.findings),
    )


class Move(NamedTuple):
    name: str
    before: int
    after: int


class Effect(NamedTuple):
    """What a corrected result would do. `moves` has its two players first."""

    moves: list[Move]
    into_cut: list[str]
    out_of_cut: list[str]


def effect_of(event: Event, game: Game, verdict: Verdict) -> Effect:
    state, pair = current_state(event), game.as_value()[:2]
    result, scores, drawn_games, *_ = verdict
    rounds = list(state.rounds)
    index = game.round.number - 1
    games = tuple(
        each._replace(result=result, scores=scores, drawn_games=drawn_games)
        if each[:2] == pair
        else each
        for each in rounds[index].games
    )
    rounds[index] = replace(rounds[index], games=games)
    before = standings_of(event)
    after = build(replace(state, rounds=tuple(rounds)), *ranking_of(event))
    moves = [
        Move(row.player.name, before.row(row.player.id).rank, row.rank)
        for row in sorted(after, key=lambda row: row.player.id not in pair)
        if row.player.id in pair or row.rank != before.row(row.player.id).rank
    ]
    old, new = (seeds_of(event.cut), seeds_of(event.cut, after)) if event.cut else ([], [])
    return Effect(
        moves,
        [after.row(seed).player.name for seed in new if seed not in old],
        [after.row(seed).player.name for seed in old if seed not in new],
    )
