"""Pairing a round, and cancelling it."""

import logging
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from pairing import state as rules
from pairing.acceleration import last_of_group_a
from pairing.errors import PairingError
from pairing.seating import map_notes, seat
from pairing.systems import SYSTEMS, system_named
from pairing.systems.protocol import Pairing
from tourney import codec
from tourney.actions import outbox
from tourney.actions.results import note_whether_complete
from tourney.actions.writing import RefusedError, log, wake_everyone, writing
from tourney.models import Event, Game, Happening, Organiser, Round, RoundInput
from tourney.models.chance import new_seed
from tourney.models.round import WARNING_LEAD
from tourney.queries.readiness import Step, next_step
from tourney.queries.state import state_of, without_personal_details
from tourney.text import counted

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Plan:
    """A round that is worked out but not stored."""

    state: rules.State
    input: RoundInput
    pairing: Pairing
    tables: list[rules.Table]
    map_notes: list[str]


def pair_round(event: Event, number: int, *, by: Organiser | None) -> Round:
    """Pair, seat, mail and start round `number`. A second press for it gets the same round."""
    seen = Event.objects.get(pk=event.pk)
    # Worked out before the lock is taken, so that nobody waits for it.
    is_ready = number == seen.next_round and next_step(seen).step is Step.PAIR
    plan = _plan(seen) if is_ready else None
    with writing(event) as event:
        if event.current_round and event.current_round.number == number:
            return event.current_round
        if plan is None or event.list_stamp != seen.list_stamp:
            _refuse_unless_ready(event, number)
            plan = _plan(event)
        round_ = _store(event, plan)
        outbox.queue_matchups(round_)
        note_whether_complete(round_)
        system = SYSTEMS[plan.input.system].label
        log(event, by, Happening.ROUND_PAIRED, round=number, system=system, seed=plan.input.seed)
        wake_everyone(event)
        return round_


def _refuse_unless_ready(event: Event, number: int) -> None:
    if number != event.next_round:
        raise RefusedError(f"That page was out of date: the next round is {event.next_round}.")
    if obstacle := next_step(event).obstacle:
        raise RefusedError(obstacle)


def _plan(event: Event) -> _Plan:
    system, options = event.system_in_force
    seed = new_seed()
    try:
        state = without_personal_details(state_of(event))
        pairing = system_named(system, **options).pair(state, seed)
        if event.preset.has_maps:
            tables = seat(state, pairing.games, seed)
            notes = map_notes(state, pairing.games, tables)
        else:
            tables = [rules.Table(number) for number, _ in enumerate(pairing.games, 1)]
            notes = [""] * len(tables)
    except PairingError as error:
        raise RefusedError(f"Round {event.next_round} cannot be paired. {error}") from error
    except Exception as error:
        logger.exception("Pairing failed in event %s with seed %s", event.slug, seed)
        raise RefusedError(f"Pairing failed, and nothing was changed: {error!r}") from error
    packed = codec.pack_state(state)
    stored = RoundInput(system=system, system_options=options, seed=seed, state=packed)
    return _Plan(state, stored, pairing, tables, notes)


def _store(event: Event, plan: _Plan) -> Round:
    pairing = plan.pairing
    pk_of = dict(event.players.values_list("entry", "pk"))
    round_ = Round(event=event, number=event.next_round, bye_outcome=pairing.bye_outcome)
    if pairing.bye is not None:
        round_.bye_id = pk_of[pairing.bye]
        round_.bye_reasons = pairing.reasons.get(pairing.bye, ())
    if event.round_minutes:
        length = timedelta(minutes=event.round_minutes)
        round_.ends_at = timezone.now() + length
        round_.needs_warning = length > WARNING_LEAD
    round_.save()
    plan.input.round = round_
    plan.input.save(force_insert=True)
    Game.objects.bulk_create(
        Game(
            round_id=round_.pk,
            table=table.number,
            map_id=table.map,
            is_streamed=table.streaming,
            first_id=pk_of[game.first],
            second_id=pk_of[game.second],
            result=game.result,
            reasons={
                "first": pairing.reasons.get(game.first, ()),
                "second": pairing.reasons.get(game.second, ()),
                "map": note,
            },
        )
        for game, table, note in zip(pairing.games, plan.tables, plan.map_notes, strict=True)
    )
    if event.is_accelerated and event.last_accelerated is None:
        event.last_accelerated = last_of_group_a(plan.state)
        event.save(update_fields=["last_accelerated"])
    return round_


def cancel_round(round_: Round, *, by: Organiser | None) -> None:
    """Take back the current round. Its games are kept, but count for nothing."""
    with writing(round_.event) as event:
        if event.current_round != round_:
            raise RefusedError(f"That pairing of round {round_.number} is not the current round.")
        round_.status = Round.Status.CANCELLED
        round_.save(update_fields=["status"])
        event.players.filter(first_round__gt=round_.number).update(first_round=round_.number)
        if round_.number == 1:
            Event.objects.filter(pk=event.pk).update(last_accelerated=None)
        outbox.recall_matchups(round_)
        results = counted(round_.games.count() - round_.games.pending().count(), "result")
        log(event, by, Happening.ROUND_CANCELLED, round=round_.number, results=results)
        wake_everyone(event)
