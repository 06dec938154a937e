"""Putting games into a round, for the actions that hold the lock."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from django.utils import timezone

from pairing.errors import NoLegalRoundError, PairingError
from tourney.actions import outbox
from tourney.actions.handicaps import with_handicaps
from tourney.actions.writing import RefusedError, wake, wake_everyone, want_snapshot
from tourney.models import Game, Player, Round
from tourney.queries.room import Seated

type Reasons = Mapping[int, Sequence[str]]


class NoLegalRoundRefusedError(RefusedError):
    """The organiser may allow the fewest rematches instead."""


@contextmanager
def refusing_pairing_errors(lead: str = "") -> Iterator[None]:
    try:
        yield
    except NoLegalRoundError as error:
        raise NoLegalRoundRefusedError(f"{lead} {error}".strip()) from error
    except PairingError as error:
        raise RefusedError(f"{lead} {error}".strip()) from error


def build_games(round_: Round, seated: Sequence[Seated], reasons: Reasons) -> list[Game]:
    """Rows for these games, yet to be saved."""
    pk_of = dict(round_.event.players.values_list("entry", "pk"))
    games = with_handicaps(round_, [each.game for each in seated])
    return [
        Game(
            round_id=round_.pk,
            table=table.number,
            map_id=table.map,
            is_streamed=table.streaming,
            first_id=pk_of[game.first],
            second_id=pk_of[game.second],
            result=game.result,
            handicap=game.handicap,
            komi=game.komi,
            reasons={
                "first": reasons.get(game.first, ()),
                "second": reasons.get(game.second, ()),
                "map": note,
            },
        )
        for game, (_, table, note) in zip(games, seated, strict=True)
    ]


def tell_of_change(round_: Round, players: Iterable[Player]) -> None:
    """Only a published round has been seen, and only these players need to look again."""
    if not round_.is_draft:
        affected = list(players)
        outbox.queue_changes(round_, affected)
        wake(*affected)
        note_whether_complete(round_)


def note_whether_complete(round_: Round) -> None:
    """The last result stops the clock, and clearing one starts it again."""
    is_complete = not round_.games.pending().exists()
    if is_complete != (round_.completed_at is not None):
        round_.completed_at = timezone.now() if is_complete else None
        round_.save(update_fields=["completed_at"])
        if is_complete:
            outbox.expire_soon(round_)
            want_snapshot(round_.event, f"{round_}: every result in")
        if round_.ends_at:
            wake_everyone(round_.event)
