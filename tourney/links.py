"""Links that leave the browser, in mails and on paper."""

from urllib.parse import urlsplit

from django.conf import settings


def absolute(path: str) -> str:
    """A full address, built from the configuration and never from a request's Host header."""
    return f"{settings.PUBLIC_URL}{path}"


def is_local_only() -> bool:
    return urlsplit(settings.PUBLIC_URL).hostname in {"localhost", "127.0.0.1", "::1"}
