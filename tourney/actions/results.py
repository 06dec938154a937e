"""Results: recorded by the staff, reported by the players, and corrected."""

from pairing.state import Result
from tourney import codec
from tourney.actions import outbox
from tourney.actions.bracket import follow_correction
from tourney.actions.cut import follow_seeds
from tourney.actions.games import note_whether_complete
from tourney.actions.writing import (
    Actor,
    RefusedError,
    Undo,
    log,
    refetch,
    wake,
    writing,
)
from tourney.models import Event, Game, Happening, Mail, Organiser, Player, Report, Round, Verdict
from tourney.models.game import GameQuerySet, Scored
from tourney.queries.bracket import bracket_games, play_of, winner_of
from tourney.queries.games import is_built_on, is_correction
from tourney.wording import verdict_phrase


def record_result(
    game: Game,
    verdict: Verdict,
    *,
    seen: str | None = None,
    reason: str = "",
    by: Organiser | None,
) -> Game:
    """`seen` is the version of the game that the organiser had before their eyes."""
    with writing(game.round.event) as event:
        game = _published(event, game, among=Game.objects.all())
        if game.verdict == verdict and (seen is None or _same_players(seen, game)):
            return game
        if seen is not None and seen != game.version:
            raise RefusedError(
                f"Someone has just changed {event.preset.place} {game.table}: it is {game.first} "
                f"against {game.second}, “{verdict_phrase(game.verdict, *game.players)}”. Enter "
                "yours again to replace that."
            )
        settle(game, verdict, reason=reason, by=by)
        return game


def _same_players(seen: str, game: Game) -> bool:
    return seen.split("/")[:2] == game.version.split("/")[:2]


def _published(event: Event, game: Game, among: GameQuerySet) -> Game:
    game = refetch(among.with_names().select_related("round", "map"), game)
    game.round.event = event
    if game.round.status != Round.Status.PUBLISHED:
        raise RefusedError(f"{game.round} is {game.round.status}, so it takes no results.")
    return game


def settle(game: Game, verdict: Verdict, *, reason: str = "", by: Actor) -> None:
    """Write a verdict, for an action that holds the lock."""
    round_, event = game.round, game.round.event
    corrects = is_correction(game)
    if corrects and not reason:
        raise RefusedError("A correction of an earlier round needs a reason.", "reason")
    if verdict.result is Result.PENDING and is_built_on(round_):
        raise RefusedError("The event has gone on from this round, so it must keep a result.")
    _refuse_without_a_winner(game, verdict)
    play, winner = play_of(event) if game.match else None, winner_of(game)
    before, game.verdict = game.verdict, verdict
    game.save(update_fields=[field.name for field in Scored._meta.fields])
    game.reports.all().delete()
    if play and winner and winner_of(game) != winner:
        follow_correction(event, play, game.match)
    if game.match and game.is_pending:
        _refuse_if_its_table_is_taken(game)
    details = {"game": game.pk, "verdict": codec.to_json(before), "seen": game.version}
    log(
        event,
        by,
        Happening.RESULT_RECORDED,
        *game.players,
        undo=None if is_built_on(round_) else Undo(f"game:{game.pk}", details),
        round=round_.number,
        place=f"{event.preset.place} {game.table}",
        before=_phrase(before),
        after=_phrase(verdict),
        reason=reason and f". Reason: {reason}",
    )
    if corrects:
        both = event.players.filter(pk__in=[game.first_id, game.second_id])
        outbox.queue(event, Mail.Kind.CORRECTION, both, round=round_)
    wake(*game.players)
    note_whether_complete(round_)
    if event.cut:
        follow_seeds(event)


def _refuse_if_its_table_is_taken(game: Game) -> None:
    event = game.round.event
    there = bracket_games(event).pending().filter(table=game.table).exclude(pk=game.pk).first()
    if there:
        raise RefusedError(
            f"{there.first} and {there.second} have {event.preset.place} {game.table} by now. "
            "Enter the right result in place of clearing it, or move their game first."
        )


def _refuse_without_a_winner(game: Game, verdict: Verdict) -> None:
    if not game.can_end(verdict.result):
        raise RefusedError("A bracket game needs a winner.", "result")


def _phrase(verdict: Verdict) -> str:
    return verdict_phrase(verdict, "first player", "second player")


def assume_draws(round_: Round, *, by: Organiser) -> None:
    """Give every open game a provisional draw, so that the next round can be paired."""
    with writing(round_.event) as event:
        round_ = refetch(event.rounds.swiss(), round_)
        for game in round_.games.pending().with_players():
            settle(game, Verdict(Result.DRAW, is_provisional=True), by=by)


def report_result(player: Player, game: Game, verdict: Verdict, *, seen: str | None = None) -> Game:
    """Two reports that match make the result. Any others wait for the staff."""
    with writing(player.event) as event:
        game = _published(event, game, among=Game.objects.published().of(player))
        if not event.players_report:
            raise RefusedError("Please take this result to the desk.")
        if seen is not None and not _same_players(seen, game):
            raise RefusedError("Your game has just been changed. Please report it again.")
        if _agreement(game.verdict, verdict) == game.verdict:
            return game  # Sent twice, or the desk was quicker.
        if not game.is_pending:
            raise RefusedError("This game has its result. If that is wrong, tell the organiser.")
        _refuse_without_a_winner(game, verdict)
        said = {report.player_id: report for report in game.reports.all()}
        if len(said) == 2:
            raise RefusedError("The two reports differ, so the staff will settle this game.")
        earlier = said.pop(player.pk, None)
        if earlier and _agreement(earlier.verdict, verdict) == earlier.verdict:
            return game  # Nothing new, and a tap must not erase their scores.
        log(event, player, Happening.RESULT_REPORTED, *game.players, result=_phrase(verdict))
        # A changed report is a new row, so that the staff cannot accept it unseen.
        if earlier:
            earlier.delete()
        if said and (agreed := _agreement(verdict, said.popitem()[1].verdict)):
            settle(game, agreed, by=player)
        else:
            report = Report(game=game, player=player)
            report.verdict = verdict
            report.save()
            wake(*game.players)
        return game


def _agreement(one: Verdict, other: Verdict) -> Verdict | None:
    """The fuller of two reports, unless they contradict each other. What is left out does not."""
    parts = zip(one[:3], other[:3], strict=True)  # The result, the scores and the drawn games.
    if any(ours and theirs and ours != theirs for ours, theirs in parts):
        return None
    return max(one, other, key=lambda verdict: (bool(verdict.scores), verdict.drawn_games))
