"""Serving a crowded event. docs/architecture.md says how late each short cut can be.

Onlookers share one rendering of each public page. A phone whose page is out of date first gets
only its own game, and the rest of its page when there is time.
"""

import time
from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from math import inf
from typing import Any

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.http import HttpRequest, HttpResponse
from django.middleware.gzip import GZipMiddleware
from django.template.response import TemplateResponse

from tourney.models import Event
from tourney.queries.pulse import Pulse, current_seat, pulse_of
from tourney.views.live import VERSION_HEADER, in_event

PLAYER_COOKIE = "player"
GLANCE = "-glance"
RUSH_SECONDS = 10
WHOLE_PAGES_PER_SECOND = 15
WHOLE_PAGES_AMID_WRITES = 2


def is_onlooker(request: HttpRequest) -> bool:
    has_own_page = {
        settings.SESSION_COOKIE_NAME,
        CookieStorage.cookie_name,
    } & request.COOKIES.keys()
    return request.method == "GET" and not has_own_page


class _SharedPages:
    """The pages of this second. They carry the server's time, so none is kept for longer."""

    def __init__(self) -> None:
        self.second = 0
        self.pages: dict[object, tuple[bytes, dict[str, str]]] = {}

    def get(
        self, request: HttpRequest, version: str, render: Callable[[], HttpResponse]
    ) -> HttpResponse:
        if (second := int(time.time())) != self.second:
            self.second, self.pages = second, {}
        is_player = PLAYER_COOKIE in request.COOKIES
        meta = request.META
        asked = (
            meta.get("QUERY_STRING"),
            meta.get("HTTP_ACCEPT_ENCODING"),
            meta.get("HTTP_HX_REQUEST"),
        )
        key = request.path, version, is_player, asked
        if found := self.pages.get(key):
            return HttpResponse(found[0], headers=found[1])
        # What is shared is rendered without any cookie's value, so it can hold nothing personal.
        request.COOKIES = {PLAYER_COOKIE: ""} if is_player else {}
        response = render()
        is_plain = isinstance(response, TemplateResponse) and not meta.get(
            "CSRF_COOKIE_NEEDS_UPDATE"
        )
        if is_plain and response.status_code == HTTPStatus.OK:
            GZipMiddleware(lambda request: response)(request)
            self.pages[key] = response.content, dict(response.headers)
        return response


_shared_pages = _SharedPages()


def shared_page(
    request: HttpRequest, event: Event, render: Callable[[], HttpResponse]
) -> HttpResponse:
    seen = request.META.get(VERSION_HEADER)
    if seen and seen in (event.version, event.round_version):
        return render()  # Most likely an empty answer, which must not be shared.
    return _shared_pages.get(request, event.version, render)


class _Allowance:
    """Says yes at most so often in a second."""

    def __init__(self) -> None:
        self.taken_at = -inf

    def take(self, per_second: int) -> bool:
        now = time.monotonic()
        is_due = now - self.taken_at >= 1 / per_second
        if is_due:
            self.taken_at = now
        return is_due


_whole_pages = _Allowance()


def _has_time_for_a_whole_page(pulse: Pulse) -> bool:
    now = time.monotonic()
    if now - pulse.round_changed_at < RUSH_SECONDS:
        return False
    is_amid_writes = now - pulse.changed_at < 1
    return _whole_pages.take(WHOLE_PAGES_AMID_WRITES if is_amid_writes else WHOLE_PAGES_PER_SECOND)


def game_first(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For the player's page: answer its polls from memory, if the event is crowded."""

    @wraps(view)
    def wrapper(request: HttpRequest, slug: str, token: str) -> HttpResponse:
        seen = request.META.get(VERSION_HEADER)
        pulse = pulse_of(slug) if seen else None
        response = pulse and _answer_poll(request, pulse, token, seen or "")
        return response or view(request, slug, token)

    return wrapper


def _answer_poll(request: HttpRequest, pulse: Pulse, token: str, seen: str) -> HttpResponse | None:
    """None leaves the poll to the plain view."""
    event = pulse.event
    if token not in pulse.stamps:
        return None
    version = event.version_for(stamp := pulse.stamps[token])
    if seen == version:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    if token in pulse.qualifiers or _has_time_for_a_whole_page(pulse):
        return None
    # Whoever has no game to come can wait for their turn, unless the news is their own.
    has_no_game_to_come = event.cut or event.is_finished
    if (has_no_game_to_come and stamp in seen) or seen == version + GLANCE:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    if has_no_game_to_come or (found := current_seat(pulse, token)) is None:
        return None
    player, seat = found
    context: dict[str, Any] = {
        "player": player,
        "seat": seat,
        "own_game": seat and seat.game_in_play,
        "version": version + GLANCE,
    }
    return in_event(event, lambda: TemplateResponse(request, "player/glance.html", context))
