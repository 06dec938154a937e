"""Who may see a page. Each decorator turns the URL's slug or token into what it stands for."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django_htmx.http import HttpResponseClientRefresh
from django_htmx.middleware import HtmxDetails

from tourney.models import Event, Organiser, Player
from tourney.permissions import may_run

type View = Callable[..., HttpResponse]


class Request(HttpRequest):
    htmx: HtmxDetails


class OrganiserRequest(Request):
    user: Organiser


def for_anyone(view: Callable[Concatenate[Request, Event, ...], HttpResponse]) -> View:
    @wraps(view)
    def wrapper(request: Request, slug: str, **kwargs: Any) -> HttpResponse:
        event = get_object_or_404(Event, slug=slug)
        return _in_event(event, lambda: view(request, event, **kwargs))

    return wrapper


def for_organisers(view: Callable[Concatenate[OrganiserRequest, Event, ...], HttpResponse]) -> View:
    @wraps(view)
    def wrapper(request: OrganiserRequest, slug: str, **kwargs: Any) -> HttpResponse:
        if not request.user.is_authenticated:
            if request.htmx:
                return HttpResponseClientRefresh()
            return redirect_to_login(request.get_full_path())
        event = get_object_or_404(Event, slug=slug)
        if not may_run(request.user, event):
            raise PermissionDenied("Only this event's organisers can open its desk.")
        return _in_event(event, lambda: view(request, event, **kwargs))

    return wrapper


def for_player(view: Callable[Concatenate[Request, Player, ...], HttpResponse]) -> View:
    @wraps(view)
    def wrapper(request: Request, slug: str, token: str) -> HttpResponse:
        try:
            player = Player.objects.select_related("event").get(event__slug=slug, token=token)
        except Player.DoesNotExist:
            raise Http404 from None
        response = _in_event(player.event, lambda: view(request, player), player=player)
        response["X-Robots-Tag"] = "noindex"
        return response

    return wrapper


def _in_event(event: Event, respond: Callable[[], HttpResponse], **context: object) -> HttpResponse:
    """Run a view in the event's time zone, and give its template the event."""
    with timezone.override(event.zone):
        response = respond()
        if isinstance(response, TemplateResponse):
            response.context_data = {"event": event, **context, **(response.context_data or {})}
            response.render()
    add_never_cache_headers(response)
    return response
