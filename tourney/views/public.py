"""What anyone can follow of an event's rounds."""

from operator import attrgetter
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.response import TemplateResponse
from django.views.decorators.http import require_safe

from tourney.forms.players import SignUpForm
from tourney.models import Event, Round
from tourney.queries.bracket import play_of
from tourney.queries.games import games_of_round, seats_in, seats_of
from tourney.queries.hall import drawing_of
from tourney.queries.readiness import is_full
from tourney.queries.reasons import why_this_pairing
from tourney.queries.schedule import round_robin_of, schedule_of
from tourney.queries.standings import rank_history, standings_of
from tourney.views.access import Request, for_anyone
from tourney.views.common import page_of, search_of
from tourney.views.crowd import PLAYER_COOKIE
from tourney.views.live import live
from tourney.views.player import remembered_player
from tourney.views.standings import row_or_404, standings_context

SCHEDULE_GAMES_PER_PAGE = 400


@require_safe
@for_anyone
@live(attrgetter("version"))
def overview(request: Request, event: Event) -> TemplateResponse:
    context: dict[str, Any] = {
        "me": remembered_player(request, event),
        "is_remembered": PLAYER_COOKIE in request.COOKIES,
    }
    if not event.current_round:
        context["active_players"] = event.players.active().count()
    if not event.has_started:
        context["form"] = SignUpForm(event)
        context["is_full"] = is_full(event)
    if event.current_round and not event.is_finished:
        context |= round_context(request, event.current_round)
    else:
        context |= standings_context(request, event)
    return TemplateResponse(request, "event/overview.html", context)


@require_safe
@for_anyone
@live(attrgetter("version"))
def pairings(request: Request, event: Event, number: int | None = None) -> TemplateResponse:
    """A round that was cancelled while its page was open turns into the empty page."""
    shown = event.rounds.published().filter(number=number or event.next_round - 1).first()
    context = round_context(request, shown) if shown else {}
    return TemplateResponse(request, "event/pairings.html", {"number": number, **context})


def round_context(request: Request, round_: Round, *, with_reports: bool = False) -> dict[str, Any]:
    search, only_open = search_of(request), "open" in request.GET
    games = games_of_round(round_, search)
    if with_reports:
        games = games.prefetch_related("reports__player")
    page = page_of(request, games.pending() if only_open else games)
    bye = None
    if round_.bye_id and not only_open and not page.has_next():
        bye = round_.event.players.named(search).filter(pk=round_.bye_id).first()
    return {"round": round_, "page": page, "search": search, "only_open": only_open, "bye": bye}


@require_safe
@for_anyone
def why_pairing(request: Request, event: Event, number: int, entry: int) -> HttpResponse:
    round_ = get_object_or_404(event.rounds.published(), number=number)
    player = get_object_or_404(event.players.entered(), entry=entry)
    seat = seats_in(round_, [player])[player]
    if seat.game is None and round_.bye_id != player.pk:
        raise Http404
    context = {"subject": player, "seat": seat, "steps": why_this_pairing(player, seat)}
    return TemplateResponse(request, "event/why_pairing.html", context)


@require_safe
@for_anyone
@live(attrgetter("version"))
def profile(request: Request, event: Event, entry: int) -> TemplateResponse:
    player = get_object_or_404(event.players.entered(), entry=entry)
    standings = standings_of(event)
    context = {
        "subject": player,
        "seats": seats_of(player),
        "row": row_or_404(standings, entry),
        "ranks": rank_history(player),
        "field_size": len(standings.rows),
    }
    return TemplateResponse(request, "event/profile.html", context)


@require_safe
@for_anyone
@live(attrgetter("version"))
def schedule(request: Request, event: Event) -> TemplateResponse:
    round_robin = round_robin_of(event)
    if round_robin is None:
        raise Http404
    rounds = schedule_of(event, round_robin)
    per_page = max(SCHEDULE_GAMES_PER_PAGE // len(rounds[0].games), 1) if rounds else 1
    return TemplateResponse(
        request, "event/schedule.html", {"page": page_of(request, rounds, per_page)}
    )


@require_safe
@for_anyone
@live(attrgetter("version"))
def bracket(request: Request, event: Event) -> TemplateResponse:
    play = play_of(event)
    context = {"drawing": drawing_of(event, play) if play else None}
    return TemplateResponse(request, "event/bracket.html", context)


@require_safe
@for_anyone
@live(attrgetter("round_version"))
def clock(request: Request, event: Event) -> TemplateResponse:
    """The clock alone, which pages with a form poll in place of themselves."""
    return TemplateResponse(request, "components/clock.html", {"polls": True})
