"""Taking a write back, by doing the opposite through the same action and its checks."""

from django.core.exceptions import ObjectDoesNotExist

from pairing.state import Outcome
from tourney import codec
from tourney.actions import check_in, clock, players, results, rounds, rulings
from tourney.actions.writing import RefusedError, refetch, writing
from tourney.models import Event, Game, LogEntry, Organiser, Penalty, Verdict


def undo(entry: LogEntry, *, by: Organiser) -> None:
    with writing(entry.event) as event:
        entry = refetch(event.log, entry)
        if entry.undo is None:
            raise RefusedError("That has been changed again since, so it cannot be undone.")
        try:
            _do_the_opposite(event, entry, by)
        except ObjectDoesNotExist:
            raise RefusedError("What that entry was about is gone.") from None
        event.log.filter(pk=entry.pk).update(subject="", undo=None)


def _do_the_opposite(event: Event, entry: LogEntry, by: Organiser) -> None:
    games = Game.objects.filter(round__event=event)
    match entry.subject.partition(":")[0], entry.undo:
        case "game", {"game": pk, "verdict": verdict, "seen": seen}:
            before = codec.from_json(verdict, Verdict)
            results.record_result(games.get(pk=pk), before, seen=seen, by=by)
        case "extension", {"game": pk, "minutes": minutes}:
            clock.extend_table(games.get(pk=pk), minutes, by=by)
        case "clock", {"round": pk, "minutes": minutes}:
            clock.extend_clock(event.rounds.get(pk=pk), minutes, by=by)
        case "round", {"round": pk}:
            rounds.restore_round(event.rounds.get(pk=pk), by=by)
        case "active", {"player": player, "is_active": is_active}:
            players.set_active(event.players.get(entry=player), is_active, by=by)
        case "check-in", {"player": player, "is_here": is_here}:
            check_in.check_in(event.players.get(entry=player), is_here, by=by)
        case "bye", {"player": player, "round": number, "outcome": outcome}:
            before_that = Outcome(outcome) if outcome else None
            players.book_bye(event.players.get(entry=player), number, before_that, by=by)
        case "penalty", {"penalty": pk}:
            rulings.lift_penalty(Penalty.objects.get(pk=pk, player__event=event), by=by)
        case "announcement", {"announcement": pk}:
            rulings.take_down(event.announcements.get(pk=pk), by=by)
