"""Why this pairing, and why this rank. Both are worked out only when someone asks."""

from dataclasses import replace
from typing import NamedTuple

from pairing.errors import PairingError
from pairing.standings import Criterion, Standings, Term, Working
from pairing.state import PlayerId
from pairing.systems import system_named
from pairing.systems.protocol import Pairing, Step
from tourney import codec
from tourney.models import Player, RoundInput
from tourney.queries.games import Seat
from tourney.queries.schedule import system_of
from tourney.queries.standings import current_state


def why_this_pairing(player: Player, seat: Seat) -> list[Step]:
    """The system's own account, from what it was given at the time, if the game is its work."""
    round_, game = seat.round, seat.game
    stored = RoundInput.objects.filter(round=round_).first()
    if game and game.match:
        steps = [Step("Bracket", f"{game.reasons['title']}. The seeds and earlier games fix it.")]
    elif stored is None:
        steps = _why_imported(player, seat)
    else:
        steps = _why_paired(player, seat, stored)
    if game and game.map:
        rule = "From the top game down, each gets a free map that its players have played least."
        steps.append(Step("Map", f"{rule} This game has {game.map}: {game.reasons['map']}."))
    return steps


def _why_paired(player: Player, seat: Seat, stored: RoundInput) -> list[Step]:
    notes = "".join(f" For this player: {note}." for note in seat.notes)
    if stored.is_relaxed:
        text = "No legal round existed, so the organiser chose the one with the fewest rematches."
        return [Step("No legal round", text + notes)]
    names = dict(player.event.players.values_list("entry", "name"))
    state = codec.unpack_state(bytes(stored.state))
    named = (each._replace(name=names.get(each.id, "")) for each in state.players)
    state = replace(state, players=tuple(named))
    system = system_named(stored.system, **stored.system_options)
    if not _gives(system.pair(state, stored.seed), player, seat):
        text = "This did not come from the pairing system, but from an edit or a repair."
        return [Step("Set by the organiser", text + notes)]
    return system.explain(state, player.entry, stored.seed)


def _why_imported(player: Player, seat: Seat) -> list[Step]:
    """Another program paired the round, so ours may speak only if it does the same."""
    system = system_of(player.event)
    state = current_state(player.event).before(seat.round.number)
    try:
        pairing = system.pair(state)
    except PairingError as error:
        return [Step("From a file", f"This round was imported, and cannot be repeated. {error}")]
    if not _gives(pairing, player, seat):
        text = (
            "This round was imported, and Tourney would have paired it differently. It may have "
            "been paired by hand, or under earlier rules."
        )
        return [Step("From a file", text)]
    note = Step("From a file", "This round was imported. Tourney gives this player the same.")
    return [note, *system.explain(state, player.entry)]


def _gives(pairing: Pairing, player: Player, seat: Seat) -> bool:
    if seat.game is None:
        return pairing.bye == player.entry
    pair = seat.game.as_value()[:2]
    return any(game[:2] == pair for game in pairing.games)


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
