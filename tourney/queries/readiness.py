"""What stands in the way of an event's next step. The desk shows it; the actions enforce it."""

from enum import StrEnum
from typing import NamedTuple

from pairing.seating import TooFewTablesError
from tourney import limits
from tourney.models import Event, Game
from tourney.queries.schedule import round_robin_of
from tourney.text import counted, listed


class Step(StrEnum):
    ADD_MAPS = "add-maps"
    ADD_PLAYERS = "add-players"
    START = "start"
    ENTER_RESULTS = "enter-results"
    PAIR = "pair"
    FINISH = "finish"
    NOTHING = "nothing"


class NextStep(NamedTuple):
    """The one thing to do next and, unless that is to pair, why no round can be paired."""

    step: Step
    obstacle: str = ""


def next_step(event: Event) -> NextStep:
    if event.is_finished:
        return NextStep(Step.NOTHING, "The event is finished.")
    if missing := missing_results(event):
        return NextStep(Step.ENTER_RESULTS, missing)
    if event.rounds_paired >= event.total_rounds:
        return NextStep(Step.FINISH, "Every round has been played.")
    if not event.has_started:
        return NextStep(Step.START, "The start time has not passed.")
    return missing_players_or_tables(event) or NextStep(Step.PAIR)


def missing_results(event: Event) -> str:
    """A sentence that names the tables still playing, or nothing."""
    open_games = Game.objects.published().pending().filter(round__event=event)
    earliest = open_games.select_related("round").order_by("round__number").first()
    if earliest is None:
        return ""
    tables = earliest.round.open_tables()
    place = event.preset.place
    if len(tables) == 1:
        return f"{earliest.round} has no result yet for {place} {tables[0]}."
    return f"{earliest.round} has no results yet for {place}s {listed(tables)}."


def missing_players_or_tables(event: Event) -> NextStep | None:
    present = event.players.active().exclude(booked_byes__round_number=event.next_round).count()
    if present < 2:
        return NextStep(
            Step.ADD_PLAYERS,
            f"A round needs at least 2 players, and this one has {counted(present, 'player')}.",
        )
    if not event.rounds_paired and round_robin_of(event):
        inactive = list(event.players.filter(is_active=False))
        if inactive:
            return NextStep(
                Step.ADD_PLAYERS,
                f"{listed(inactive)} would forfeit every game of the round robin. Remove inactive "
                "players, or make them active.",
            )
    if event.preset.has_maps and (tables := event.tables.active().count()) < present // 2:
        return NextStep(Step.ADD_MAPS, f"{TooFewTablesError(present // 2, tables)} Add a map.")
    return None


def sign_up_obstacle(event: Event) -> str:
    """Why nobody can sign up, or nothing."""
    if event.has_started:
        return "Sign-up closed when the event started. For a late entry, ask the organiser."
    if event.players.active().count() >= (event.player_cap or limits.PLAYERS):
        return "The event is full."
    return ""
