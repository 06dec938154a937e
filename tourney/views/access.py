"""Who may see a page. Each decorator turns the URL's slug or token into what it stands for."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from http import HTTPStatus
from typing import Any, Concatenate

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.response import TemplateResponse
from django.utils import timezone
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRefresh
from django_htmx.middleware import HtmxDetails

from tourney import limits
from tourney.models import Event, Organiser, Player, Role
from tourney.permissions import ORGANISERS, OWNERS, STAFF, role_of
from tourney.queries.pulse import notice, pulse_of
from tourney.views.crowd import is_onlooker, shared_page
from tourney.views.live import in_event

type View = Callable[..., HttpResponse]

_require_a_browsers_method = require_http_methods(["GET", "HEAD", "POST"])


class Request(HttpRequest):
    htmx: HtmxDetails


class OrganiserRequest(Request):
    user: Organiser


def for_anyone(view: Callable[Concatenate[Request, Event, ...], HttpResponse]) -> View:
    @_require_a_browsers_method
    @wraps(view)
    def wrapper(request: Request, slug: str, **kwargs: Any) -> HttpResponse:
        def page(event: Event) -> HttpResponse:
            return in_event(event, lambda: view(request, event, **kwargs))

        pulse = pulse_of(slug) if is_onlooker(request) else None
        if pulse and (settled := pulse.settled).has_started:
            return shared_page(request, settled, lambda: page(settled))
        event = get_object_or_404(Event, slug=slug)
        notice(event)
        return page(event)

    return wrapper


def _for(
    roles: frozenset[Role],
) -> Callable[[Callable[Concatenate[OrganiserRequest, Event, ...], HttpResponse]], View]:
    def decorator(view: Callable[Concatenate[OrganiserRequest, Event, ...], HttpResponse]) -> View:
        @_require_a_browsers_method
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
            return in_event(event, lambda: view(request, event, **kwargs), **rights)

        return wrapper

    return decorator


for_staff = _for(STAFF)
for_organisers = _for(ORGANISERS)
for_owners = _for(OWNERS)


def _has_changed_too_much(player: Player) -> bool:
    """Anyone can become a player, and each change that one makes is kept in the log."""
    recent = player.event.log.filter(
        player=player.entry, at__gt=timezone.now() - timedelta(minutes=1)
    )
    return recent.count() >= limits.PLAYER_CHANGES_PER_MINUTE


def for_player(view: Callable[Concatenate[Request, Player, ...], HttpResponse]) -> View:
    @_require_a_browsers_method
    @wraps(view)
    def wrapper(request: Request, slug: str, token: str, **kwargs: Any) -> HttpResponse:
        try:
            player = Player.objects.select_related("event").get(event__slug=slug, token=token)
        except Player.DoesNotExist:
            raise Http404 from None
        if request.method == "POST" and _has_changed_too_much(player):
            return TemplateResponse(request, "429.html", status=HTTPStatus.TOO_MANY_REQUESTS)
        notice(player.event)
        response = in_event(player.event, lambda: view(request, player, **kwargs), player=player)
        response["X-Robots-Tag"] = "noindex"
        return response

    return wrapper
