"""Why this pairing, and why this rank. Both are worked out only when someone asks."""

from dataclasses import replace
from typing import NamedTuple

from pairing.errors import PairingError
from pairing.standings import Criterion, Standings, Term, Working
from pairing.state import PlayerId
from pairing.systems import system_named
from pairing.systems.protocol import Step
from tourney import codec
from tourney.models import Player, RoundInput
from tourney.queries.games import Seat
from tourney.queries.schedule import system_of
from tourney.queries.standings import current_state


def why_this_pairing(player: Player, seat: Seat) -> list[Step]:
    """The system's own account, from what it was given at the time."""
    event = player.event
    stored = RoundInput.objects.filter(round=seat.round).first()
    if stored is None:
        return _why_imported(player, seat)
    names = dict(event.players.values_list("entry", "name"))
    state = codec.unpack_state(bytes(stored.state))
    named = (each._replace(name=names.get(each.id, "")) for each in state.players)
    system = system_named(stored.system, **stored.system_options)
    steps = system.explain(replace(state, players=tuple(named)), player.entry, stored.seed)
    if seat.game and seat.game.map:
        steps.append(
            Step(
                "Map",
                "From the top game down, each gets a free map that its two players have played "
                f"least. This game got {seat.game.map}: {seat.game.reasons['map']}.",
            )
        )
    return steps


def _why_imported(player: Player, seat: Seat) -> list[Step]:
    """Another program paired the round, so ours may speak only if it does the same."""
    system = system_of(player.event)
    state = current_state(player.event).before(seat.round.number)
    try:
        pairing = system.pair(state)
    except PairingError as error:
        return [Step("From a file", f"This round was imported, and cannot be repeated. {error}")]
    if seat.game:
        pair = seat.game.first.entry, seat.game.second.entry
        is_same = any(game[:2] == pair for game in pairing.games)
    else:
        is_same = pairing.bye == player.entry
    if not is_same:
        text = (
            "This round was imported, and Tourney would have paired it differently. It may have "
            "been paired by hand, or under earlier rules."
        )
        return [Step("From a file", text)]
    note = Step("From a file", "This round was imported. Tourney gives this player the same.")
    return [note, *system.explain(state, player.entry)]


class Account(NamedTuple):
    """One column of a player's row, opened into its terms and their opponents' names."""

    criterion: Criterion
    value: str
    working: Working
    terms: list[tuple[Term, str]]


def why_this_rank(standings: Standings, player: PlayerId) -> list[Account]:
    def name(opponent: PlayerId | None) -> str:
        return "" if opponent is None else standings.row(opponent).player.name

    workings = (standings.working(player, column) for column, _ in enumerate(standings.criteria))
    return [
        Account(
            criterion,
            criterion.show(working.value),
            working,
            [(term, name(term.opponent)) for term in working.terms],
        )
        for criterion, working in zip(standings.criteria, workings, strict=True)
    ]
