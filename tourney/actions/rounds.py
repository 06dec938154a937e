"""A round's life: paired or drafted, published, cancelled, restored."""

from contextlib import suppress

from django.utils import timezone

from pairing.acceleration import last_of_group_a
from pairing.systems import SYSTEMS
from tourney.actions import outbox
from tourney.actions.clock import shift_deadline, start_clock
from tourney.actions.games import build_games, note_whether_complete
from tourney.actions.handicaps import fix_start_scores, release_start_scores
from tourney.actions.planning import Plan, is_stale, plan_round
from tourney.actions.writing import (
    RefusedError,
    Undo,
    forget_undo,
    log,
    refetch,
    wake_everyone,
    want_snapshot,
    writing,
)
from tourney.models import BookedBye, Event, Game, Happening, Organiser, Round
from tourney.queries.bracket import bracket_games, play_of
from tourney.queries.readiness import Step, missing_results, next_step
from tourney.text import counted


def pair_round(
    event: Event, number: int, *, allow_rematches: bool = False, by: Organiser | None
) -> Round:
    """Pair and seat round `number`, then mail and start it, unless the event uses drafts.

    A second press for the same number gets the same round.
    """
    seen = Event.objects.get(pk=event.pk)
    # Worked out before the lock is taken, so that nobody waits for it.
    is_ready = number == seen.next_round and next_step(seen).step is Step.PAIR
    plan = None
    # A refusal may come of another press that got in meanwhile, so it counts only under the lock.
    with suppress(RefusedError):
        plan = plan_round(seen, allow_rematches=allow_rematches) if is_ready else None
    with writing(event) as event:
        latest = event.draft or event.current_round
        if latest and latest.number == number:
            return latest
        if plan is None or event.list_stamp != seen.list_stamp:
            _refuse_unless_ready(event, number)
            plan = plan_round(event, allow_rematches=allow_rematches)
        round_ = _store_draft(event, plan, as_draft=event.uses_drafts, by=by)
        if not event.uses_drafts:
            go_live(round_)
        return round_


def _refuse_unless_ready(event: Event, number: int) -> None:
    if number != event.next_round:
        raise RefusedError(f"That page was out of date: the next round is {event.next_round}.")
    if obstacle := next_step(event).obstacle:
        raise RefusedError(obstacle)


def _store_draft(event: Event, plan: Plan, *, as_draft: bool, by: Organiser | None) -> Round:
    pairing = plan.pairing
    round_ = Round(event=event, number=event.next_round, status=Round.Status.DRAFT)
    if pairing.bye is not None:
        round_.bye = event.players.get(entry=pairing.bye)
        round_.bye_outcome = pairing.bye_outcome
        round_.bye_reasons = pairing.reasons.get(pairing.bye, ())
    round_.save()
    plan.input.round = round_
    plan.input.save(force_insert=True)
    Game.objects.bulk_create(build_games(round_, plan.seated, pairing.reasons))
    if event.is_accelerated and round_.number == 1:
        Event.objects.filter(pk=event.pk).update(last_accelerated=last_of_group_a(plan.state))
    system = "the fewest rematches" if plan.input.is_relaxed else SYSTEMS[plan.input.system].label
    happening = Happening.DRAFT_MADE if as_draft else Happening.ROUND_PAIRED
    log(event, by, happening, round=round_.number, system=system, seed=plan.input.seed)
    return round_


def go_live(round_: Round) -> None:
    """Show a stored round to everyone, mail it, and start its clock."""
    event = round_.event
    round_.status = Round.Status.PUBLISHED
    start_clock(round_)
    round_.save()
    Event.objects.filter(pk=event.pk).update(next_round_at=None)
    # A bye that was booked before a withdrawal earns nothing after it.
    booked = BookedBye.objects.filter(player__event=event, round_number=round_.number)
    booked.filter(player__is_active=False).delete()
    # What went before is now built upon, and taking it back with one press is no longer safe.
    for subject in ("round:", "clock") if round_.is_bracket else ("round:", "clock", "game:"):
        forget_undo(event, subject)
    fix_start_scores(event)
    outbox.queue_matchups(round_)
    want_snapshot(event, f"{round_}: published")
    note_whether_complete(round_)
    wake_everyone(event)


def publish_round(draft: Round, *, by: Organiser) -> None:
    with writing(draft.event) as event:
        if event.current_round == draft:
            return
        draft = _the_draft(event, draft)
        if missing := missing_results(event):
            raise RefusedError(missing)
        if is_stale(draft.input, event):
            raise RefusedError(
                "Players, results or tables have changed since this draft was made. Pair it "
                "again; pinned games stay."
            )
        go_live(draft)
        log(event, by, Happening.ROUND_PUBLISHED, round=draft.number)


def pair_the_rest(draft: Round, *, by: Organiser) -> None:
    """Replace the draft. Its pinned games stay, if both their players are still to be paired."""
    with writing(draft.event) as event:
        draft = _the_draft(event, draft)
        away = event.players.filter(booked_byes__round_number=draft.number)
        pins = draft.games.filter(is_pinned=True, first__is_active=True, second__is_active=True)
        pinned = list(pins.exclude(first__in=away).exclude(second__in=away).with_players())
        is_relaxed = draft.input.is_relaxed and not pinned
        _discard(draft)
        values = [
            game.as_value()._replace(map=None, handicap=game.handicap, komi=game.komi)
            for game in pinned
        ]
        plan = plan_round(event, values, allow_rematches=is_relaxed)
        again = _store_draft(event, plan, as_draft=True, by=by)
        again.games.filter(first__in=[game.first for game in pinned]).update(is_pinned=True)


def discard_draft(draft: Round, *, by: Organiser) -> None:
    with writing(draft.event) as event:
        _discard(_the_draft(event, draft))
        log(event, by, Happening.DRAFT_DISCARDED, round=draft.number)


def _the_draft(event: Event, draft: Round) -> Round:
    if event.draft is None or event.draft != draft:
        raise RefusedError("That draft has just been published, replaced or discarded.")
    return event.draft


def _discard(draft: Round) -> None:
    _forget_group_a(draft)
    draft.delete()


def _forget_group_a(round_: Round) -> None:
    if round_.number == 1:
        round_.event.last_accelerated = None
        round_.event.save(update_fields=["last_accelerated"])


def cancel_round(round_: Round, *, by: Organiser | None) -> None:
    """Take back the current round. Its games are kept, but count for nothing."""
    with writing(round_.event) as event:
        if event.current_round is None or event.current_round != round_:
            raise RefusedError(f"That pairing of round {round_.number} is not the current round.")
        round_ = event.current_round
        if event.cut and not round_.is_bracket:
            raise RefusedError("The bracket is seeded from this round. Remove the bracket first.")
        if event.draft:
            _discard(event.draft)
        round_.status, round_.cancelled_at = Round.Status.CANCELLED, timezone.now()
        round_.save(update_fields=["status", "cancelled_at"])
        if round_.number == 1:
            release_start_scores(round_)
        event.players.filter(first_round__gt=round_.number).update(first_round=round_.number)
        _forget_group_a(round_)
        if not event.rounds.published().filter(is_bracket=True).exists():
            event.cuts.update(seeds=[])
        outbox.recall_matchups(round_)
        results = counted(round_.games.count() - round_.games.pending().count(), "result")
        undo = Undo(f"round:{round_.pk}", {"round": round_.pk})
        log(event, by, Happening.ROUND_CANCELLED, undo=undo, round=round_.number, results=results)
        wake_everyone(event)


def restore_round(round_: Round, *, by: Organiser) -> None:
    """Bring a cancelled round back with its results, and with the time that it had left."""
    with writing(round_.event) as event:
        round_ = refetch(event.rounds, round_)
        if round_.cancelled_at is None:
            return
        newer = event.rounds.filter(pk__gt=round_.pk).exclude(status=Round.Status.CANCELLED)
        if round_.number != event.next_round or event.draft or newer.exists():
            raise RefusedError(f"Another round has taken the place of that round {round_.number}.")
        if round_.is_bracket or event.cut:
            _refuse_unless_in_the_bracket(event, round_)
        elif missing := missing_results(event):
            raise RefusedError(missing)
        if not round_.paused_at:
            shift_deadline(round_, timezone.now() - round_.cancelled_at)
        round_.status, round_.cancelled_at = Round.Status.PUBLISHED, None
        round_.save()
        fix_start_scores(event)
        forget_undo(event, f"round:{round_.pk}")
        outbox.queue_matchups(round_)
        note_whether_complete(round_)
        log(event, by, Happening.ROUND_RESTORED, round=round_.number)
        wake_everyone(event)


def _refuse_unless_in_the_bracket(event: Event, round_: Round) -> None:
    play = play_of(event)
    waiting = {(match.key, frozenset(match.players)) for match in play.waiting} if play else set()
    games = {(game.match, frozenset(game.as_value()[:2])) for game in round_.games.with_players()}
    if play is None or not games <= waiting:
        raise RefusedError("The bracket has changed since that round was cancelled.")
    in_play = bracket_games(event).pending().values("table")
    if taken := round_.games.pending().filter(table__in=in_play).first():
        place = f"{event.preset.place.capitalize()} {taken.table}"
        raise RefusedError(f"{place} is now in use. Move that game first.")
    event.cuts.update(seeds=list(play.bracket.seeds))
