"""What stands in the way of an event's next step. The desk shows it; the actions enforce it."""

from enum import StrEnum
from typing import NamedTuple

from pairing.knockout import MAX_SEEDS
from pairing.seating import TooFewTablesError
from tourney import limits
from tourney.models import Event, Game
from tourney.models.game import GameQuerySet
from tourney.queries.bracket import play_of
from tourney.queries.schedule import round_robin_of
from tourney.text import counted, listed


class Step(StrEnum):
    ADD_MAPS = "add-maps"
    ADD_PLAYERS = "add-players"
    START = "start"
    PAIR = "pair"
    PUBLISH = "publish"
    ENTER_RESULTS = "enter-results"
    CUT = "cut"
    START_GAMES = "start-games"
    FINISH = "finish"
    NOTHING = "nothing"


class NextStep(NamedTuple):
    """The one thing to do next and, unless that is to pair, why no round can be paired."""

    step: Step
    obstacle: str = ""


def next_step(event: Event) -> NextStep:
    if event.is_finished:
        return NextStep(Step.NOTHING, "The event is finished.")
    if not event.has_started:
        return NextStep(Step.START, "The start time has not passed.")
    if event.cut:
        return _next_in_bracket(event)
    if missing := missing_results(event):
        return NextStep(Step.ENTER_RESULTS, missing)
    if event.draft:
        return NextStep(Step.PUBLISH, f"{event.draft} has a draft.")
    if event.total_rounds == 0:
        return NextStep(Step.CUT, "The event is a bracket alone, which is not set up yet.")
    if event.rounds_paired >= event.total_rounds:
        return NextStep(Step.FINISH, "Every round has been played.")
    return missing_players_or_tables(event) or NextStep(Step.PAIR)


def _next_in_bracket(event: Event) -> NextStep:
    play = play_of(event)
    if play is None:
        return NextStep(Step.CUT, f"A bracket takes 2 to {MAX_SEEDS} players.")
    if play.waiting:
        return NextStep(Step.START_GAMES, "The event has gone on to its bracket.")
    if missing := missing_results(event):
        return NextStep(Step.ENTER_RESULTS, missing)
    return NextStep(Step.FINISH, "The bracket is decided.")


def missing_results(event: Event) -> str:
    """A sentence that names the tables still playing, or nothing."""
    return _naming(event, _games(event).pending(), "no result yet", "no results yet")


def provisional_results(event: Event) -> str:
    games = _games(event).filter(is_provisional=True)
    return _naming(event, games, "only a provisional result", "only provisional results")


def _games(event: Event) -> GameQuerySet:
    return Game.objects.published().filter(round__event=event)


def _naming(event: Event, games: GameQuerySet, one: str, many: str) -> str:
    """Of the earliest round among the games."""
    earliest = games.select_related("round").order_by("round__number").first()
    if earliest is None:
        return ""
    tables = sorted(games.filter(round=earliest.round).values_list("table", flat=True))
    subject = "The bracket" if earliest.round.is_bracket else earliest.round
    if len(tables) == 1:
        return f"{subject} has {one} for {event.preset.place} {tables[0]}."
    return f"{subject} has {many} for {event.preset.place}s {listed(tables)}."


def finishing_obstacle(event: Event) -> str:
    if not event.current_round:
        return "No round has been played, so there are no standings yet."
    return missing_results(event) or provisional_results(event)


def missing_players_or_tables(event: Event) -> NextStep | None:
    if (active := event.players.active().count()) < 2:
        return NextStep(
            Step.ADD_PLAYERS,
            f"A round needs at least 2 players, and this one has {counted(active, 'player')}.",
        )
    present = event.players.active().exclude(booked_byes__round_number=event.next_round).count()
    if not present:
        return NextStep(Step.ADD_PLAYERS, "Every player has a bye booked for this round.")
    is_schedule_open = not event.rounds_paired and round_robin_of(event)
    if is_schedule_open and (inactive := list(event.players.entered().filter(is_active=False))):
        return NextStep(
            Step.ADD_PLAYERS,
            f"{listed(inactive)} would forfeit every game of the round robin. Remove inactive "
            "players, or make them active.",
        )
    if event.preset.has_maps and (tables := event.tables.active().count()) < present // 2:
        return NextStep(Step.ADD_MAPS, f"{TooFewTablesError(present // 2, tables)} Add a map.")
    return None


def crowding_warning(event: Event, players: int) -> str:
    """A Swiss that is nearly a round robin can run out of fresh games."""
    if event.system not in {"tiers", "dutch", "mcmahon"} or players < 2:
        return ""
    if event.total_rounds < players - 2 + players % 2 or event.total_rounds <= players // 2:
        return ""
    return (
        f"With {players} players, {event.total_rounds} rounds may not be possible without a "
        "rematch. A round robin or fewer rounds would avoid that."
    )


def sign_up_obstacle(event: Event) -> str:
    """Why nobody can sign up, or nothing."""
    if event.has_started:
        return "Sign-up closed when the event started. For a late entry, ask the organiser."
    return ""


def is_full(event: Event) -> bool:
    return event.players.active().count() >= (event.player_cap or limits.PLAYERS)
