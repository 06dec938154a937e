"""Pages that keep themselves up to date.

A live page polls its own address and sends the version that it shows. While that is current, the
answer is an empty 204, which costs one query and no template.
"""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any, Concatenate

from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils import timezone

from tourney.models import Event

VERSION_HEADER = "HTTP_TOURNEY_VERSION"  # Read from META, since `headers` parses every header.


def live[R: HttpRequest, S](
    version_of: Callable[[Any], str],
) -> Callable[
    [Callable[Concatenate[R, S, ...], TemplateResponse]],
    Callable[Concatenate[R, S, ...], HttpResponse],
]:
    """`version_of` takes the page's event or player."""

    def decorator(
        view: Callable[Concatenate[R, S, ...], TemplateResponse],
    ) -> Callable[Concatenate[R, S, ...], HttpResponse]:
        @wraps(view)
        def wrapper(request: R, subject: S, /, **kwargs: Any) -> HttpResponse:
            version = version_of(subject)
            if request.META.get(VERSION_HEADER) == version:
                return HttpResponse(status=HTTPStatus.NO_CONTENT)
            response = view(request, subject, **kwargs)
            response.context_data = {"version": version, **(response.context_data or {})}
            return response

        return wrapper

    return decorator


def in_event(event: Event, respond: Callable[[], HttpResponse], **context: object) -> HttpResponse:
    """Run a view in the event's time zone, and give its template the event."""
    with timezone.override(event.zone):
        response = respond()
        if isinstance(response, TemplateResponse):
            response.context_data = {"event": event, **context, **(response.context_data or {})}
            response.render()
    response["Cache-Control"] = "no-store"
    return response
