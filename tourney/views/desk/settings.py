from copy import copy
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.views.decorators.http import require_POST

from pairing.standings import POINT_PRESETS, TIEBREAKS, tiebreak_named
from pairing.systems import SYSTEMS
from tourney.actions import accounts
from tourney.actions.events import change_event
from tourney.forms import rules
from tourney.forms.events import DayForm, EventForm, StaffForm
from tourney.models import Event
from tourney.queries.standings import current_state, ranking_settings
from tourney.views.access import OrganiserRequest, for_organisers, for_owners
from tourney.views.common import posted, refusals_on, refusals_shown, show_errors, to_desk


def _save(request: OrganiserRequest, event: Event, form: BaseForm, new: dict[str, Any]) -> bool:
    with refusals_on(form):
        change_event(event, new, by=request.user)
        messages.success(request, "The settings are saved.")
    return not form.errors


@for_organisers
def plain(
    request: OrganiserRequest, event: Event, kind: type[EventForm | DayForm], title: str
) -> HttpResponse:
    """A page of settings that are columns of the event."""
    form = kind(event.preset, posted(request), instance=copy(event))
    if form.is_valid() and _save(request, event, form, form.changes()):
        return redirect(request.path)
    return TemplateResponse(request, "desk/settings/plain.html", {"form": form, "title": title})


@for_organisers
def pairing(request: OrganiserRequest, event: Event) -> HttpResponse:
    kinds = {"system": rules.SystemForm, "options": rules.OPTION_FORMS.get(event.system)}
    forms = {
        name: kind(event, request.POST if request.POST.get("form") == name else None)
        for name, kind in kinds.items()
        if kind
    }
    for form in forms.values():
        if form.is_valid() and _save(request, event, form, form.settings()):
            return redirect(request.path)
    context = {
        "forms": forms,
        "system": SYSTEMS[event.system],
        "forced": SYSTEMS.get(settings.PAIRING_SYSTEM),
    }
    return TemplateResponse(request, "desk/settings/pairing.html", context)


@for_organisers
def scoring(request: OrganiserRequest, event: Event) -> HttpResponse:
    form = rules.ScoringForm(event, posted(request))
    if form.is_valid() and _save(request, event, form, form.settings()):
        return redirect(request.path)
    if preset := POINT_PRESETS.get(request.GET.get("points", "")):
        form.open_on(preset)
    context = {"form": form, "presets": list(POINT_PRESETS)}
    return TemplateResponse(request, "desk/settings/scoring.html", context)


@for_organisers
def tiebreaks(request: OrganiserRequest, event: Event) -> HttpResponse:
    form = rules.AddTiebreakForm(event, posted(request))
    if form.is_valid() and _save(request, event, form, form.settings()):
        return redirect(request.path)
    state, ranking = current_state(event), ranking_settings(event)
    chosen = [tiebreak_named(code) for code in event.tiebreaks]
    context = {
        "form": form,
        "chosen": [(each, each.obstacle(state, ranking)) for each in chosen],
        "offered": [each for each in TIEBREAKS.values() if each.id not in event.tiebreaks],
    }
    return TemplateResponse(request, "desk/settings/tiebreaks.html", context)


@require_POST
@for_organisers
def move_tiebreak(request: OrganiserRequest, event: Event) -> HttpResponse:
    form = rules.MoveTiebreakForm(event, request.POST)
    if form.is_valid():
        with refusals_shown(request):
            change_event(event, form.settings(), by=request.user)
    show_errors(request, form)
    return redirect("desk:tiebreaks", event.slug)


@for_owners
def organisers(request: OrganiserRequest, event: Event) -> HttpResponse:
    form = StaffForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            accounts.add_organiser(event, **form.cleaned_data, by=request.user)
            is_self = form.cleaned_data["organiser"] == request.user
            return to_desk(event) if is_self else redirect(request.path)
    return TemplateResponse(
        request,
        "desk/settings/organisers.html",
        {"form": form, "staff": event.staff.select_related("organiser")},
    )


@require_POST
@for_owners
def remove_organiser(request: OrganiserRequest, event: Event, pk: int) -> HttpResponse:
    organiser = get_object_or_404(event.organisers, pk=pk)
    with refusals_shown(request):
        accounts.remove_organiser(event, organiser, by=request.user)
        if organiser == request.user:
            return redirect("home")
    return redirect("desk:organisers", event.slug)
