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

from tourney.models import Event, Organiser, Player, Role
from tourney.permissions import ORGANISERS, OWNERS, STAFF, role_of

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


def _for(
    roles: frozenset[Role],
) -> Callable[[Callable[Concatenate[OrganiserRequest, Event, ...], HttpResponse]], View]:
    def decorator(view: Callable[Concatenate[OrganiserRequest, Event, ...], HttpResponse]) -> View:
        @wraps(view)
        def wrapper(request: OrganiserRequest, slug: str, **kwargs: Any) -> HttpResponse:
            if not request.user.is_authenticated:
                if request.htmx:
                    return HttpResponseClientRefresh()
                return redirect_to_login(request.get_full_path())
            event = get_object_or_404(Event, slug=slug)
            role = role_of(request.user, event)
            if role is None:
                raise PermissionDenied("Only this event's staff can open its desk.")
            if role not in roles:
                raise PermissionDenied(f"Your role in this event, {role}, does not include this.")
            rights = {"organises": role in ORGANISERS, "owns": role in OWNERS}
            return _in_event(event, lambda: view(request, event, **kwargs), **rights)

        return wrapper

    return decorator


for_staff = _for(STAFF)
for_organisers = _for(ORGANISERS)
for_owners = _for(OWNERS)


def for_player(view: Callable[Concatenate[Request, Player, ...], HttpResponse]) -> View:
    @wraps(view)
    def wrapper(request: Request, slug: str, token: str, **kwargs: Any) -> HttpResponse:
        try:
            player = Player.objects.select_related("event").get(event__slug=slug, token=token)
        except Player.DoesNotExist:
            raise Http404 from None
        response = _in_event(player.event, lambda: view(request, player, **kwargs), player=player)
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
