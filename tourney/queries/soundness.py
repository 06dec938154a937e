"""Whether an event that came whole from a file is one that the actions could have made."""

import re
from collections import Counter
from typing import TypedDict

from django.utils import timezone

from pairing.standings import build
from pairing.state import Outcome, Result
from pairing.systems import system_named
from tourney import codec
from tourney.models import BookedBye, Event, Game, Report, RoundInput
from tourney.queries.bracket import final_rows
from tourney.queries.files import event_file_of
from tourney.queries.log import readable
from tourney.queries.standings import bands_of, ranking_of
from tourney.queries.state import state_of


class _Reasons(TypedDict, total=False):
    first: list[str]
    second: list[str]
    map: str


class _BracketReasons(_Reasons):
    title: str


def check_that_it_fits_together(event: Event) -> None:
    """Raises what a page would raise, or `ValueError`, so that no page ever has to."""
    _check_players(event)
    _check_rounds(event)
    _check_seats(event)
    _check_notes(event)
    timezone.localtime(event.starts_at, event.zone)
    system_named(event.system, **event.system_options)
    build(state_of(event), *ranking_of(event))
    event_file_of(event)
    bands_of(event)
    final_rows(event)
    readable(event, list(event.log.all()))


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise ValueError(fault)


def _check_players(event: Event) -> None:
    for entry, name, token, code in event.players.values_list("entry", "name", "token", "code"):
        _require(0 < entry <= event.last_entry, f"Entry {entry} is not from 1 to last_entry.")
        _require(name.strip(), f"Entry {entry} has no name.")
        _require(re.fullmatch(r"[-\w]+", token, re.ASCII), f"Entry {entry} has no sound token.")
        _require(code.isalnum(), f"Entry {entry} has no sound code.")
    _require(
        not event.players.waitlist().active().exists(), "A player is active and on the waitlist."
    )


def _check_rounds(event: Event) -> None:
    numbers = list(event.rounds.published().values_list("number", flat=True))
    _require(numbers == list(range(1, len(numbers) + 1)), f"The rounds are numbered {numbers}.")
    _require(event.total_rounds >= event.rounds_paired, "There are more rounds than total_rounds.")
    swiss = event.rounds.swiss()
    _require(
        not swiss.filter(number__gt=swiss.count()).exists(), "A round follows the bracket's games."
    )
    if draft := event.draft:
        _require(draft.number == event.next_round, "The draft is not of the next round.")
        _require(hasattr(draft, "input"), "The draft has no pairing input.")
    byes = BookedBye.objects.filter(player__event=event).values_list("outcome", flat=True)
    for outcome in {*byes, *event.rounds.values_list("bye_outcome", flat=True)}:
        Outcome(outcome)
    reports = Report.objects.filter(game__round__event=event)
    for result in set(reports.values_list("result", flat=True)):
        Result(result)


def _check_seats(event: Event) -> None:
    games = Game.objects.filter(round__event=event)
    seats = Counter(event.rounds.exclude(bye=None).values_list("pk", "bye"))
    for side in ("first", "second"):
        seats.update(games.values_list("round", side))
    _require(max(seats.values(), default=0) <= 1, "A player is in one round twice.")
    waiting = set(event.players.waitlist().values_list("pk", flat=True))
    _require(waiting.isdisjoint(player for _, player in seats), "A waiting player is paired.")
    if event.cut:
        entered = set(event.players.entered().values_list("entry", flat=True))
        seeds = codec.from_json(event.cut.seeds, list[int])
        _require(entered.issuperset(seeds), "A seed of the bracket is not in the event.")


def _check_notes(event: Event) -> None:
    games = Game.objects.filter(round__event=event)
    for reasons, match, map_ in games.values_list("reasons", "match", "map"):
        codec.from_json(reasons, _BracketReasons if match else _Reasons)
        _require(map_ is None or "map" in reasons, "A game has a map, but no reason for it.")
    for reasons in event.rounds.values_list("bye_reasons", flat=True):
        codec.from_json(reasons, list[str])
    for stored in RoundInput.objects.filter(round__event=event):
        system_named(stored.system, **stored.system_options)
        codec.unpack_state(bytes(stored.state))
