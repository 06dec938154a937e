"""Moving a game to another table."""

from django.db.models import Q

from pairing import state as rules
from pairing.state import Result
from tourney.actions.games import tell_of_change
from tourney.actions.writing import RefusedError, log, refetch, writing
from tourney.models import Event, Game, Happening, Organiser, Round


def move_game(game: Game, number: int, *, retire: bool = False, by: Organiser) -> None:
    """A game at that table changes places with it. `retire` takes the old table out of use."""
    with writing(game.round.event) as event:
        live = Game.objects.filter(round__event=event).exclude(round__status=Round.Status.CANCELLED)
        game = refetch(live.pending(), game)
        if number == game.table:
            raise RefusedError("The game is already there.", "table")
        old = rules.Table(game.table, game.map_id, game.is_streamed)
        new = _table(event, number)
        in_the_way = Q(round=game.round) | Q(result=Result.PENDING)
        other = live.filter(in_the_way, table=number).first()
        if other and not other.is_pending:
            raise RefusedError(
                f"{other.first} and {other.second} have played there, and a round uses each "
                f"{event.preset.place} once.",
                "table",
            )
        if other and (retire or other.round != game.round):
            raise RefusedError(f"{other.first} and {other.second} have that table.", "table")
        if retire:
            event.tables.filter(number=old.number).update(is_active=False)
        if other:
            live.filter(pk=other.pk).update(table=0)  # Out of the way of the unique constraint.
        _put(event, game, new, by, may_leave_fixed=retire)
        if other:
            _put(event, other, old, by, may_leave_fixed=False)


def _table(event: Event, number: int) -> rules.Table:
    if not event.preset.has_maps:
        return rules.Table(number)
    table = event.tables.active().filter(number=number).first()
    if table is None:
        raise RefusedError(f"There is no active table {number}.", "table")
    return rules.Table(number, table.map_id, table.is_streaming)


def _put(
    event: Event, game: Game, table: rules.Table, by: Organiser, *, may_leave_fixed: bool
) -> None:
    place = event.preset.place
    for player in game.players:
        if table.streaming and player.avoids_stream:
            raise RefusedError(f"Table {table.number} is streamed, and {player} has opted out.")
        if player.fixed_table == game.table and not may_leave_fixed:
            raise RefusedError(f"{player} has {place} {game.table} as their fixed {place}.")
    before, after = f"{place} {game.table}", f"{place} {table.number}"
    game.table, game.map_id, game.is_streamed = table
    game.reasons["map"] = "the organiser moved the game there"
    game.save()
    log(event, by, Happening.GAME_MOVED, *game.players, before=before, after=after)
    tell_of_change(game.round, game.players)
