"""Working a round out. Nothing here writes, so it can run before the lock is taken."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

from pairing import state as rules
from pairing.desk import grant_wishes, pair_with_fewest_rematches
from pairing.systems.protocol import Pairing
from tourney import codec
from tourney.actions.games import refusing_pairing_errors
from tourney.actions.writing import RefusedError
from tourney.models import Event, RoundInput
from tourney.models.chance import new_seed
from tourney.queries.room import Seated, needs_of, seat_games
from tourney.queries.schedule import system_of
from tourney.queries.state import keep_apart, state_of, without_personal_details

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Plan:
    state: rules.State
    input: RoundInput
    pairing: Pairing
    seated: list[Seated]


def plan_round(
    event: Event, pinned: Sequence[rules.Game] = (), *, allow_rematches: bool = False
) -> Plan:
    seed = new_seed()
    state = without_personal_details(state_of(event))
    try:
        with refusing_pairing_errors(f"Round {event.next_round} cannot be paired."):
            engine = system_of(event)
            if allow_rematches:
                sides = event.preset.has_colour_rules
                pairing = pair_with_fewest_rematches(state, seed, sides=sides, system=engine)
                given = state
            else:
                soft = keep_apart(event, hard=False)
                pairing, given = grant_wishes(engine, state, seed, pinned=pinned, soft=soft)
            seated = seat_games(event, state, pairing.games, seed)
    except RefusedError:
        raise
    except Exception as error:
        logger.exception("Pairing failed in event %s with seed %s", event.slug, seed)
        raise RefusedError(f"Pairing failed, and nothing was changed: {error!r}") from error
    system, options = event.system_in_force
    stored = RoundInput(
        system=system,
        system_options=options,
        seed=seed,
        state=codec.pack_state(given),
        seating_needs=codec.to_json(needs_of(event)),
        basis=basis_of(event, state) if event.uses_drafts else "",
        is_relaxed=allow_rematches,
    )
    return Plan(state, stored, pairing, seated)


def basis_of(event: Event, state: rules.State) -> str:
    """A digest of all that a draft was made from."""
    rest = event.system_in_force, needs_of(event), keep_apart(event, hard=False), event.first_table
    return sha256(codec.pack_state(state) + repr(rest).encode()).hexdigest()


def is_stale(draft_input: RoundInput, event: Event) -> bool:
    return draft_input.basis != basis_of(event, without_personal_details(state_of(event)))
