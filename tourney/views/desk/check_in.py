from operator import attrgetter

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from tourney.actions.check_in import check_in, close_check_in
from tourney.models import Event
from tourney.queries.field import closing_of
from tourney.views.access import OrganiserRequest, for_organisers
from tourney.views.common import number_in, page_of, refusals_shown, search_of, to_desk
from tourney.views.live import live


@require_safe
@for_organisers
@live(attrgetter("version"))
def index(request: OrganiserRequest, event: Event) -> TemplateResponse:
    search = search_of(request)
    expected = event.players.active()
    found = (expected | event.players.waitlist()).named(search)
    last = number_in(request, "last")
    context = {
        "page": page_of(request, found.order_by("is_checked_in", "plain_name")),
        "search": search,
        "here": expected.filter(is_checked_in=True).count(),
        "expected": expected.count(),
        "last": event.players.filter(entry=last, is_checked_in=True).first() if last else None,
    }
    return TemplateResponse(request, "desk/check_in.html", context)


@require_POST
@for_organisers
def mark(request: OrganiserRequest, event: Event, entry: int) -> HttpResponse:
    player = get_object_or_404(event.players, entry=entry)
    is_here = "undo" not in request.POST
    with refusals_shown(request):
        check_in(player, is_here, by=request.user)
        if not is_here:
            messages.success(request, f"{player} is no longer checked in.")
    return redirect(reverse("desk:check_in", args=[event.slug], query={"last": entry}))


@for_organisers
def close(request: OrganiserRequest, event: Event) -> HttpResponse:
    if request.method != "POST":
        return TemplateResponse(request, "desk/close_check_in.html", {"closing": closing_of(event)})
    with refusals_shown(request):
        close_check_in(event, by=request.user)
        messages.success(request, "Check-in is closed.")
    return to_desk(event)
