"""The one page that the day is run from, and its buttons."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.views.decorators.http import require_POST, require_safe

from tourney import limits
from tourney.actions import clock, events, rounds
from tourney.forms.events import ExtendClockForm
from tourney.models import Event, Mail
from tourney.queries.mail import mail_health
from tourney.queries.readiness import missing_players_or_tables, next_step
from tourney.views.access import OrganiserRequest, for_organisers
from tourney.views.common import refusals_shown, show_errors
from tourney.views.live import live
from tourney.views.public import round_context


def _desk_version(event: Event) -> str:
    health = mail_health(event)
    return f"{event.version}-{health.in_trouble}-{health.is_stuck:d}"


@require_safe
@for_organisers
@live(_desk_version)
def home(request: OrganiserRequest, event: Event, number: int | None = None) -> TemplateResponse:
    context: dict[str, Any] = {
        "next": next_step(event),
        "mail": mail_health(event),
        "troubled_mail": event.mails.in_trouble().select_related("player", "organiser")[:5],
        "active_players": event.players.active().count(),
    }
    if current := event.current_round:
        shown = event.rounds.published().filter(number=number or current.number).first() or current
        context |= round_context(request, shown)
        context["open_tables"] = current.open_tables()
        context["game_count"] = current.games.count()
        context["results_in"] = context["game_count"] - len(context["open_tables"])
    else:
        context["shortage"] = missing_players_or_tables(event)
        context["tables"] = event.tables.active().count()
        context["armies"] = event.players.active().exclude(army=None).count()
    return TemplateResponse(request, "desk/home.html", context)


def _to_desk(event: Event) -> HttpResponse:
    return redirect("desk:home", event.slug)


@require_POST
@for_organisers
def start(request: OrganiserRequest, event: Event) -> HttpResponse:
    with refusals_shown(request):
        events.start_now(event, by=request.user)
    return _to_desk(event)


@require_POST
@for_organisers
def pair(request: OrganiserRequest, event: Event, number: int) -> HttpResponse:
    with refusals_shown(request):
        rounds.pair_round(event, number, by=request.user)
    return _to_desk(event)


@require_POST
@for_organisers
def add_round(request: OrganiserRequest, event: Event) -> HttpResponse:
    with refusals_shown(request):
        total = min(max(event.next_round, event.total_rounds), limits.ROUNDS)
        events.change_event(event, {"total_rounds": total}, by=request.user)
    return _to_desk(event)


@for_organisers
def cancel(request: OrganiserRequest, event: Event, pk: int) -> HttpResponse:
    """The address names one try at a round, so a second press cannot take the round before."""
    round_ = get_object_or_404(event.rounds, pk=pk)
    if request.method != "POST":
        context = {
            "round": round_,
            "games": round_.games.count(),
            "results": round_.games.count() - round_.games.pending().count(),
            "mailed": round_.mails.filter(kind=Mail.Kind.MATCHUP).exclude(sent_at=None).count(),
        }
        return TemplateResponse(request, "desk/cancel.html", context)
    with refusals_shown(request):
        rounds.cancel_round(round_, by=request.user)
        messages.success(request, f"{round_} is cancelled. Make your changes, then pair it again.")
    return _to_desk(event)


@require_POST
@for_organisers
def change_clock(request: OrganiserRequest, event: Event, pk: int) -> HttpResponse:
    round_ = get_object_or_404(event.rounds, pk=pk)
    form = ExtendClockForm(request.POST)
    with refusals_shown(request):
        if "pause" in request.POST:
            clock.pause_clock(round_, by=request.user)
        elif "resume" in request.POST:
            clock.resume_clock(round_, by=request.user)
        elif form.is_valid():
            clock.extend_clock(round_, form.cleaned_data["minutes"], by=request.user)
        else:
            show_errors(request, form)
    return _to_desk(event)


@for_organisers
def finish(request: OrganiserRequest, event: Event) -> HttpResponse:
    if request.method != "POST":
        return TemplateResponse(request, "desk/finish.html")
    with refusals_shown(request):
        events.finish_event(event, by=request.user)
        return redirect(event)
    return _to_desk(event)


@require_POST
@for_organisers
def reopen(request: OrganiserRequest, event: Event) -> HttpResponse:
    events.reopen_event(event, by=request.user)
    return _to_desk(event)
