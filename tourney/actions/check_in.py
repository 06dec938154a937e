"""Who has come."""

from tourney.actions.field import admit
from tourney.actions.players import switch
from tourney.actions.writing import RefusedError, Undo, log, refetch, wake, writing
from tourney.models import Event, Happening, Organiser, Player
from tourney.queries.field import closing_of


def check_in(player: Player, is_here: bool = True, *, by: Organiser) -> None:
    with writing(player.event) as event:
        player = refetch(event.players, player)
        if player.is_checked_in != is_here:
            player.is_checked_in = is_here
            player.save(update_fields=["is_checked_in"])
            happening = Happening.CHECKED_IN if is_here else Happening.CHECK_IN_UNDONE
            undo = Undo(
                f"check-in:{player.entry}", {"player": player.entry, "is_here": not is_here}
            )
            log(event, by, happening, player, undo=undo)
            wake(player)


def close_check_in(event: Event, *, by: Organiser) -> None:
    """Drop those who have not come, and give their places to the waitlist."""
    with writing(event) as event:
        if event.current_round:
            raise RefusedError("Round 1 is paired. Drop players one by one, then repair it.")
        closing = closing_of(event)
        if not closing.staying:
            raise RefusedError("Nobody is checked in, so that would drop everyone.")
        for player in closing.dropped:
            switch(player, False, by=by)
        for player in closing.admitted:
            admit(player, by=by)
            # A second press must not drop the very players whom the first let in.
            event.players.filter(pk=player.pk).update(is_checked_in=True)
