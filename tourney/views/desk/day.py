"""The one page that the day is run from, and its buttons."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.views.decorators.http import require_POST, require_safe

from tourney import limits
from tourney.actions import clock, events, rounds
from tourney.actions.games import NoLegalRoundRefusedError
from tourney.forms.events import ExtendClockForm
from tourney.models import Event, Round
from tourney.models.mail import MATCHUP_KINDS
from tourney.queries import desk
from tourney.queries.bracket import play_of
from tourney.queries.games import is_built_on
from tourney.queries.mail import mail_health
from tourney.queries.readiness import finishing_obstacle, next_step
from tourney.views.access import OrganiserRequest, for_organisers, for_staff
from tourney.views.common import refusals_shown, show_errors, to_desk
from tourney.views.live import live
from tourney.views.public import round_context


def _desk_version(event: Event) -> str:
    health = mail_health(event)
    return f"{event.version}-{health.in_trouble}-{health.is_stuck:d}"


@require_safe
@for_staff
@live(_desk_version)
def home(request: OrganiserRequest, event: Event, number: int | None = None) -> TemplateResponse:
    context: dict[str, Any] = {
        "next": next_step(event),
        "mail": mail_health(event),
        "troubled_mail": event.mails.in_trouble().select_related("player", "organiser")[:5],
        "active_players": event.players.active().count(),
        "restorable": desk.restorable(event),
        "play": play_of(event),
    }
    if current := event.current_round:
        shown = event.rounds.published().filter(number=number or current.number).first() or current
        context |= round_context(request, shown, with_reports=True) | desk.during_play(current)
        context["is_built_on"] = is_built_on(shown)
    else:
        context |= desk.before_play(event)
    return TemplateResponse(request, "desk/home.html", context)


@require_POST
@for_organisers
def start(request: OrganiserRequest, event: Event) -> HttpResponse:
    with refusals_shown(request):
        events.start_now(event, by=request.user)
    return to_desk(event)


@require_POST
@for_organisers
def pair(request: OrganiserRequest, event: Event, number: int) -> HttpResponse:
    allow_rematches = "allow_rematches" in request.POST
    with refusals_shown(request):
        try:
            round_ = rounds.pair_round(
                event, number, allow_rematches=allow_rematches, by=request.user
            )
        except NoLegalRoundRefusedError as refusal:
            context = {"refusal": refusal, "number": number}
            return TemplateResponse(request, "desk/no_legal_round.html", context)
        if round_.is_draft:
            return redirect("desk:draft", event.slug)
    return to_desk(event)


@require_POST
@for_organisers
def restore(request: OrganiserRequest, event: Event, pk: int) -> HttpResponse:
    round_ = get_object_or_404(event.rounds, pk=pk)
    with refusals_shown(request):
        rounds.restore_round(round_, by=request.user)
        messages.success(request, f"{round_} is restored.")
    return to_desk(event)


@require_POST
@for_organisers
def add_round(request: OrganiserRequest, event: Event) -> HttpResponse:
    with refusals_shown(request):
        total = min(max(event.next_round, event.total_rounds), limits.ROUNDS)
        events.change_event(event, {"total_rounds": total}, by=request.user)
    return to_desk(event)


@for_organisers
def cancel(request: OrganiserRequest, event: Event, pk: int) -> HttpResponse:
    """The address names one try at a round, so a second press cannot take the round before."""
    round_ = get_object_or_404(event.rounds.exclude(status=Round.Status.DRAFT), pk=pk)
    if request.method != "POST":
        sent = round_.mails.filter(kind__in=MATCHUP_KINDS).exclude(sent_at=None).order_by()
        context = {
            "round": round_,
            "games": round_.games.count(),
            "results": round_.games.count() - round_.games.pending().count(),
            "mailed": sent.values("player").distinct().count(),
        }
        return TemplateResponse(request, "desk/cancel.html", context)
    with refusals_shown(request):
        rounds.cancel_round(round_, by=request.user)
        messages.success(request, f"{round_} is cancelled. Make your changes, then pair it again.")
    return to_desk(event)


@require_POST
@for_staff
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
    return to_desk(event)


@for_organisers
def finish(request: OrganiserRequest, event: Event) -> HttpResponse:
    if request.method != "POST":
        return TemplateResponse(
            request, "desk/finish.html", {"obstacle": finishing_obstacle(event)}
        )
    with refusals_shown(request):
        events.finish_event(event, by=request.user)
        return redirect(event)
    return to_desk(event)


@require_POST
@for_organisers
def reopen(request: OrganiserRequest, event: Event) -> HttpResponse:
    events.reopen_event(event, by=request.user)
    return to_desk(event)
