from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.views.decorators.http import require_POST

from tourney.actions import rulings
from tourney.actions.events import change_event
from tourney.forms.desk import AnnouncementForm, KeepApartForm, NextRoundForm
from tourney.models import Event
from tourney.views.access import OrganiserRequest, for_organisers
from tourney.views.common import page_of, posted, refusals_on, refusals_shown
from tourney.views.desk.papers import sheets_for


@for_organisers
def keep_apart(request: OrganiserRequest, event: Event) -> HttpResponse:
    form = KeepApartForm(event, posted(request))
    if form.is_valid():
        with refusals_on(form):
            rulings.keep_apart(event, **form.cleaned_data, by=request.user)
            return redirect(request.path)
    page = page_of(request, event.keep_aparts.select_related("first", "second"))
    return TemplateResponse(request, "desk/keep_apart.html", {"form": form, "page": page})


@require_POST
@for_organisers
def lift_keep_apart(request: OrganiserRequest, event: Event, pk: int) -> HttpResponse:
    with refusals_shown(request):
        rulings.lift_keep_apart(get_object_or_404(event.keep_aparts, pk=pk), by=request.user)
    return redirect("desk:keep_apart", event.slug)


@for_organisers
def hall(request: OrganiserRequest, event: Event) -> HttpResponse:
    form = AnnouncementForm(request.POST if "text" in request.POST else None)
    time_form = NextRoundForm(
        request.POST if "next_round_at" in request.POST else None,
        initial={"next_round_at": event.next_round_at},
    )
    if form.is_valid():
        with refusals_on(form):
            rulings.announce(event, **form.cleaned_data, by=request.user)
            messages.success(request, "The announcement is up.")
            return redirect(request.path)
    if time_form.is_valid():
        with refusals_on(time_form):
            change_event(event, time_form.cleaned_data, by=request.user)
            messages.success(request, "The time is saved.")
            return redirect(request.path)
    context = {
        "form": form,
        "time_form": time_form,
        "sheets": sheets_for(event),
        "streams": event.tables.filter(is_streaming=True),
    }
    return TemplateResponse(request, "desk/hall.html", context)


@require_POST
@for_organisers
def take_down(request: OrganiserRequest, event: Event, pk: int) -> HttpResponse:
    with refusals_shown(request):
        rulings.take_down(get_object_or_404(event.announcements, pk=pk), by=request.user)
    return redirect("desk:hall", event.slug)
