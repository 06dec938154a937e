"""Changing a draft or the current round by hand. A broken rule is warned of, not refused."""

from pairing import state as rules
from pairing.colours import OPPOSITE
from pairing.state import Side
from tourney.actions.games import build_games, refusing_pairing_errors, tell_of_change
from tourney.actions.writing import RefusedError, forget_undo, log, refetch, wake, writing
from tourney.models import Event, Game, Happening, Organiser, Player, Round
from tourney.queries.review import remarks_on
from tourney.queries.room import Seated, seat_games
from tourney.queries.schedule import round_robin_of
from tourney.queries.state import state_before

BY_HAND = ("paired by the organiser",)


def open_round(event: Event, round_: Round) -> Round:
    """The round under the lock, if its opponents may still be changed."""
    latest = event.draft or event.current_round
    if latest is None or latest != round_ or event.cut:
        raise RefusedError(f"{round_} is built upon or gone, so its games cannot be changed.")
    if round_robin_of(event):
        raise RefusedError("A round robin fixes every game in advance.")
    return latest


def swap_players(round_: Round, one: Player, other: Player, *, by: Organiser) -> list[str]:
    """Each takes the other's place. Returns a sentence for each rule that this breaks."""
    with writing(round_.event) as event:
        return _swap(open_round(event, round_), one, other, by)


def pair_by_hand(round_: Round, one: Player, other: Player, *, by: Organiser) -> list[str]:
    """Make these two meet. Those whom they leave meet each other, until the rest is paired."""
    with writing(round_.event) as event:
        round_ = open_round(event, round_)
        if round_.bye == one:
            one, other = other, one
        game = _game_of(round_, one)
        left = game and next(player for player in game.players if player != one)
        warnings = _swap(round_, left, other, by) if left and left != other else []
        if left and left != other:
            round_.games.of(left).update(is_pinned=False)
        round_.games.of(one).update(is_pinned=True)
        log(event, by, Happening.GAME_PINNED, one, other, round=round_.number)
        return warnings


def _game_of(round_: Round, player: Player) -> Game | None:
    """None for the bye."""
    game = round_.games.of(player).with_players().first()
    if game is None and round_.bye != player:
        raise RefusedError(f"{player} is not in round {round_.number}.")
    if game and not game.is_pending:
        raise RefusedError(f"The game of {player} has a result, so it cannot be changed.")
    return game


def _swap(round_: Round, one: Player, other: Player, by: Organiser) -> list[str]:
    event = round_.event
    found = [_game_of(round_, one), _game_of(round_, other)]
    if found[0] == found[1]:
        raise RefusedError(f"{one} and {other} already play each other.")
    games = [game for game in found if game]
    instead = {one.entry: other.entry, other.entry: one.entry}
    entries = [[instead.get(each.entry, each.entry) for each in game.players] for game in games]
    pairs = [rules.Game(first, second) for first, second in entries]
    affected = {one, other, *(player for game in games for player in game.players)}
    seated = [
        Seated(pair, rules.Table(game.table, game.map_id, game.is_streamed), "kept in a swap")
        for pair, game in zip(pairs, games, strict=True)
    ]
    round_.games.filter(pk__in=[game.pk for game in games]).delete()
    if any(player.fixed_table or player.avoids_stream for player in affected):
        taken = set(round_.games.values_list("table", flat=True))
        with refusing_pairing_errors():
            seated = seat_games(event, state_before(round_), pairs, round_.pk, taken)
    rows = build_games(round_, seated, dict.fromkeys((p.entry for p in affected), BY_HAND))
    for row in rows:
        row.is_pinned = True
    Game.objects.bulk_create(rows)
    if round_.bye in (one, other):
        round_.bye, round_.bye_reasons = other if round_.bye == one else one, BY_HAND
        round_.save(update_fields=["bye", "bye_reasons"])
    broken = [
        remark
        for remark in remarks_on(round_)
        if remark.finding.breaks_rule and not instead.keys().isdisjoint(remark.finding.players)
    ]
    warning = "".join(f"; against the rules: {each.finding.kind.label.lower()}" for each in broken)
    log(event, by, Happening.PLAYERS_SWAPPED, one, other, round=round_.number, warning=warning)
    tell_of_change(round_, affected)
    return [f"{remark.finding.kind.label}: {remark.text}." for remark in broken]


def set_pinned(game: Game, is_pinned: bool, *, by: Organiser) -> None:
    with writing(game.round.event) as event:
        game = refetch(Game.objects.filter(round=event.draft), game)
        game.is_pinned = is_pinned
        game.save(update_fields=["is_pinned"])
        happening = Happening.GAME_PINNED if is_pinned else Happening.GAME_UNPINNED
        log(event, by, happening, *game.players, round=game.round.number)


def swap_sides(game: Game, *, by: Organiser) -> None:
    """Record the colours as they were played. Later rounds are paired from those."""
    with writing(game.round.event) as event:
        game = refetch(Game.objects.exclude(round__status=Round.Status.CANCELLED), game)
        game.result = game.as_value().swapped().result
        game.first, game.second = game.second, game.first
        game.first_score, game.second_score = game.second_score, game.first_score
        game.reasons |= {side: game.reasons.get(OPPOSITE[side], []) for side in Side}
        game.save()
        game.reports.all().delete()
        forget_undo(event, f"game:{game.pk}")  # It would bring back a result the wrong way round.
        log(event, by, Happening.SIDES_SWAPPED, *game.players, round=game.round.number)
        wake(*game.players)
