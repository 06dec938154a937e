"""The pages outside any event."""

from http import HTTPStatus

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import DatabaseError
from django.db.models import Count, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tourney import limits
from tourney.actions.events import create_event
from tourney.forms.events import NewEventForm
from tourney.models import Event, Organiser
from tourney.presets import PRESETS, TABLETOP
from tourney.views.access import OrganiserRequest
from tourney.views.common import page_of, posted

TYPED_BEFORE = ("name", "starts_at", "description")


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    own = Event.objects.filter(organisers=request.user.pk) if request.user.pk else None
    shown = Q(is_listed=True) | Q(pk__in=own) if own is not None else Q(is_listed=True)
    events = _with_sizes(Event.objects.filter(shown))
    # The latest, or events that nobody ever finished would crowd out the new ones.
    current = events.filter(finished_at=None).order_by("-starts_at")[: limits.CURRENT_EVENTS_SHOWN]
    context = {
        "current": list(current)[::-1],
        "page": page_of(request, events.exclude(finished_at=None).order_by("-starts_at"), 12),
        "own": set(own.values_list("pk", flat=True)) if own is not None else set(),
        "has_organiser": Organiser.objects.exists(),
    }
    return TemplateResponse(request, "site/home.html", context)


def _with_sizes(events: QuerySet[Event]) -> QuerySet[Event]:
    return events.annotate(size=Count("players", filter=Q(players__is_waiting=False)))


@login_required
def new_event(request: OrganiserRequest) -> HttpResponse:
    preset = PRESETS.get(request.GET.get("game", TABLETOP.id))
    if preset is None:
        raise Http404
    form = NewEventForm(preset, posted(request))
    form.initial = {**form.initial, **{name: request.GET.get(name) for name in TYPED_BEFORE}}
    if form.is_valid():
        event = create_event(preset, by=request.user, **form.cleaned_data)
        messages.success(request, f"{event} is created.")
        return redirect("desk:home", event.slug)
    context = {"form": form, "preset": preset, "presets": PRESETS.values()}
    return TemplateResponse(request, "site/new_event.html", context)


@never_cache
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        Event.objects.exists()
    except DatabaseError:
        status = HTTPStatus.SERVICE_UNAVAILABLE
        return HttpResponse("The database does not answer.\n", "text/plain", status)
    return HttpResponse("ok\n", "text/plain")
