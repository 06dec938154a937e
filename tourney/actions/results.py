"""Recording a result, or correcting one."""

from django.utils import timezone

from pairing.state import Result
from tourney.actions import outbox
from tourney.actions.writing import RefusedError, log, wake, wake_everyone, writing
from tourney.models import Game, Happening, Organiser, Round
from tourney.wording import result_phrase


def record_result(
    game: Game,
    result: Result,
    scores: tuple[int, int] | None = None,
    drawn_games: int = 0,
    *,
    seen: str | None = None,
    by: Organiser | None,
) -> Game:
    """Set the result. `seen` is the `result_version` that the organiser had before their eyes."""
    with writing(game.round.event) as event:
        game = Game.objects.select_related("round", "first", "second", "map").get(pk=game.pk)
        round_ = game.round
        round_.event = event
        place = f"{event.preset.place} {game.table}"
        if round_.status == Round.Status.CANCELLED:
            raise RefusedError(f"{round_} was cancelled, so {place} has no result to record.")
        if (game.result, game.scores, game.drawn_games) == (result, scores, drawn_games):
            return game
        if seen is not None and seen != game.result_version:
            now = result_phrase(Result(game.result), game.first, game.second, game.scores)
            raise RefusedError(
                f"Someone has just changed {place} to “{now}”. Enter yours again to replace that."
            )
        if result is Result.PENDING and round_ != event.current_round:
            raise RefusedError("A later round is paired, so this game must keep a result.")
        before = _phrase(game)
        game.result, game.drawn_games = result, drawn_games
        game.first_score, game.second_score = scores or (None, None)
        game.save(update_fields=["result", "first_score", "second_score", "drawn_games"])
        facts = {"round": round_.number, "place": place, "before": before, "after": _phrase(game)}
        log(event, by, Happening.RESULT_RECORDED, game.first, game.second, **facts)
        wake(game.first, game.second)
        note_whether_complete(round_)
        return game


def note_whether_complete(round_: Round) -> None:
    """The last result stops the clock, and clearing one starts it again."""
    is_complete = not round_.games.pending().exists()
    if is_complete != (round_.completed_at is not None):
        round_.completed_at = timezone.now() if is_complete else None
        round_.save(update_fields=["completed_at"])
        if is_complete:
            outbox.expire_soon(round_)
        wake_everyone(round_.event)


def _phrase(game: Game) -> str:
    return result_phrase(Result(game.result), "first player", "second player", game.scores)
