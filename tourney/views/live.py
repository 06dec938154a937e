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

VERSION_HEADER = "Tourney-Version"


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
            if request.headers.get(VERSION_HEADER) == version:
                return HttpResponse(status=HTTPStatus.NO_CONTENT)
            response = view(request, subject, **kwargs)
            response.context_data = {"version": version, **(response.context_data or {})}
            return response

        return wrapper

    return decorator
