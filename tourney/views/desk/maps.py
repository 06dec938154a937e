from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.views.decorators.http import require_POST

from tourney.actions import maps
from tourney.forms.maps import AddMapsForm, MapForm
from tourney.models import Event
from tourney.text import counted
from tourney.views.access import OrganiserRequest, for_organisers
from tourney.views.common import page_of, posted, refusals_on, refusals_shown


@for_organisers
def index(request: OrganiserRequest, event: Event) -> HttpResponse:
    form = AddMapsForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            maps.add_maps(event, form.maps(), by=request.user)
            messages.success(request, f"Added {counted(len(form.maps()), 'map')}.")
            return redirect("desk:maps", event.slug)
    context = {
        "form": form,
        "page": page_of(request, event.maps.prefetch_related("tables")),
        "tables": event.tables.active().count(),
        "needed": event.players.active().count() // 2,
    }
    return TemplateResponse(request, "desk/maps.html", context)


@for_organisers
def edit(request: OrganiserRequest, event: Event, pk: int) -> HttpResponse:
    map_ = get_object_or_404(event.maps, pk=pk)
    form = MapForm(map_, posted(request))
    if form.is_valid():
        with refusals_on(form):
            maps.change_map(map_, **form.cleaned_data, by=request.user)
            messages.success(request, f"{form.cleaned_data['name']} is saved.")
            return redirect("desk:maps", event.slug)
    context = {"form": form, "map": map_, "is_removable": not map_.games.exists()}
    return TemplateResponse(request, "desk/map.html", context)


@require_POST
@for_organisers
def remove(request: OrganiserRequest, event: Event, pk: int) -> HttpResponse:
    map_ = get_object_or_404(event.maps, pk=pk)
    with refusals_shown(request):
        maps.remove_map(map_, by=request.user)
        messages.success(request, f"{map_} is removed.")
    return redirect("desk:maps", event.slug)
