"""The cut, and the games of its bracket."""

from dataclasses import replace
from typing import Any

from pairing import state as rules
from pairing.knockout import MAX_SEEDS, Match
from tourney.actions import outbox
from tourney.actions.cut import follow_seeds
from tourney.actions.games import build_games, refusing_pairing_errors, tell_of_change
from tourney.actions.rounds import go_live
from tourney.actions.writing import (
    Actor,
    RefusedError,
    forget_undo,
    log,
    refetch,
    wake_everyone,
    writing,
)
from tourney.models import Cut, Event, Game, Happening, Organiser, Player, Round
from tourney.models.chance import new_seed
from tourney.queries.bracket import Play, bracket_games, play_of, seeds_of
from tourney.queries.readiness import missing_results, provisional_results
from tourney.queries.room import Seated, seat_games
from tourney.queries.state import state_of
from tourney.text import counted, listed


def make_cut(event: Event, *, by: Organiser | None, **shape: Any) -> None:
    """Set the bracket up, or change it while none of its games has started."""
    with writing(event) as event:
        _refuse_once_under_way(event)
        if obstacle := missing_results(event):
            raise RefusedError(obstacle)
        if not event.has_started:
            raise RefusedError("The start time has not passed.")
        cut = Cut(event=event, **shape)
        seeds = seeds_of(cut)
        if not 2 <= len(seeds) <= MAX_SEEDS:
            found = counted(len(seeds), "player")
            raise RefusedError(f"That gives {found}, and a bracket takes 2 to {MAX_SEEDS}.")
        event.rounds.filter(status=Round.Status.DRAFT).delete()
        event.cuts.all().delete()
        cut.save()
        forget_undo(event, "game:")  # From here on, changing one of them is a correction.
        log(event, by, Happening.CUT_MADE, cut=str(cut))
        follow_seeds(event)


def remove_cut(event: Event, *, by: Organiser) -> None:
    with writing(event) as event:
        _refuse_once_under_way(event)
        event.cuts.all().delete()
        event.players.update(cut_answer="")
        outbox.queue_qualified(event, [])
        log(event, by, Happening.CUT_REMOVED)
        wake_everyone(event)


def answer_cut(player: Player, answer: Player.CutAnswer, *, by: Actor) -> None:
    """Confirm a qualifier, or mark one absent. The seeds close up by themselves."""
    with writing(player.event) as event:
        _refuse_once_under_way(event)
        player = refetch(event.players, player)
        if event.cut is None or not (player.cut_answer or player.entry in seeds_of(event.cut)):
            raise RefusedError(f"{player} is not in the cut.")
        if by == player and player.cut_answer:
            return
        player.cut_answer = answer
        player.save(update_fields=["cut_answer"])
        log(event, by, Happening.CUT_ANSWERED, player, answer=answer.label.lower())
        follow_seeds(event)


def _refuse_once_under_way(event: Event) -> None:
    if event.cut and event.cut.seeds:
        raise RefusedError("The bracket has started. An absent player now gives a walkover.")


def start_games(event: Event, keys: list[str] | None = None, *, by: Organiser | None) -> Round:
    """Start the games whose players are known, or only these, as far as tables are free."""
    with writing(event) as event:
        play = play_of(event)
        matches = [m for m in play.waiting if keys is None or m.key in keys] if play else []
        if play is None or not matches:
            raise RefusedError("No game of the bracket is waiting to start.")
        if not play.games and (obstacle := missing_results(event) or provisional_results(event)):
            raise RefusedError(obstacle)
        if event.preset.has_maps:
            free = event.tables.active().exclude(number__in=_tables_in_use(play)).count()
            matches = matches[: max(free, 1)]
        seated = _seat(event, play, matches, _tables_in_use(play))
        event.cuts.update(seeds=list(play.bracket.seeds))
        title = _title(play, matches)
        round_ = event.rounds.create(
            number=event.next_round, status=Round.Status.DRAFT, is_bracket=True, title=title
        )
        Game.objects.bulk_create(_rows(round_, matches, seated))
        go_live(round_)
        log(event, by, Happening.GAMES_STARTED, games=counted(len(matches), "game"), title=title)
        return round_


def follow_correction(event: Event, before: Play, key: str) -> None:
    """After a changed winner, put the right players into the games that have started since."""
    later = [before.games[m.key] for m in before.bracket.later(key) if m.key in before.games]
    for game in later:
        if not game.is_pending:
            raise _blocked_by(game, "has a result")
    after = play_of(event) or before
    for game in later:
        match = after.bracket[game.match]
        if not (match.is_ready or match.skipped):
            raise _blocked_by(game, "has started")
        _replace(event, game, after)


def _blocked_by(game: Game, state: str) -> RefusedError:
    return RefusedError(
        f"{game.reasons['title']}, {game.first} against {game.second}, depends on this game and "
        f"{state}. Clear or cancel that one first."
    )


def _as_game(match: Match) -> rules.Game:
    first, second = match.players
    return rules.Game(first, second)


def _replace(event: Event, game: Game, play: Play) -> None:
    match, round_ = play.bracket[game.match], game.round
    game.delete()
    players = list(event.players.filter(entry__in=match.players))
    if match.is_ready:
        table = rules.Table(game.table, game.map_id, game.is_streamed)
        seated = [Seated(_as_game(match), table, "kept after a correction")]
        if any(player.fixed_table or player.avoids_stream for player in players):
            taken = bracket_games(event).pending() | bracket_games(event).filter(round=round_)
            seated = _seat(event, play, [match], set(taken.values_list("table", flat=True)))
        Game.objects.bulk_create(_rows(round_, [match], seated))
    tell_of_change(round_, {*game.players, *players})


def _tables_in_use(play: Play) -> set[int]:
    return {game.table for game in play.games.values() if game.is_pending}


def _seat(event: Event, play: Play, matches: list[Match], taken: set[int]) -> list[Seated]:
    state = state_of(event)
    so_far = rules.Round(tuple(game.as_value() for game in play.games.values()))
    state = replace(state, rounds=(*state.rounds, so_far))
    games = [_as_game(match) for match in matches]
    with refusing_pairing_errors():
        return seat_games(event, state, games, new_seed(), taken)


def _rows(round_: Round, matches: list[Match], seated: list[Seated]) -> list[Game]:
    seeds = {slot.player or 0: [f"seed {slot.seed}"] for match in matches for slot in match.slots}
    rows = build_games(round_, seated, seeds)
    for row, match in zip(rows, matches, strict=True):
        row.match, row.reasons["title"] = match.key, match.title
    return rows


def _title(play: Play, matches: list[Match]) -> str:
    titles = [
        column.title
        for panel in play.bracket.layout
        for column in panel.columns
        if any(cell.match in matches for cell in column.cells)
    ]
    return listed(titles) if len(titles) < 3 else "Bracket games"
