"""An upload that waits between its preview and its confirmation."""

from typing import Any

from django.core.cache import cache

from tourney.models.chance import new_token
from tourney.views.access import OrganiserRequest

HELD_SECONDS = 60 * 60
GONE = "That file was imported already, or has waited over an hour."


def hold(request: OrganiserRequest, kind: str, content: object) -> str:
    token = new_token()
    cache.set(_key(request, kind, token), content, HELD_SECONDS)
    return token


def held(request: OrganiserRequest, kind: str, token: str) -> Any:
    return cache.get(_key(request, kind, token))


def release(request: OrganiserRequest, kind: str, token: str) -> bool:
    """True for only one request, so that a second press imports no twin."""
    return cache.delete(_key(request, kind, token))


def _key(request: OrganiserRequest, kind: str, token: str) -> str:
    return f"upload:{kind}:{request.user.pk}:{token[:32]}"
