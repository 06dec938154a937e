"""Links that leave the browser, in mails and on paper."""

from django.conf import settings


def absolute(path: str) -> str:
    """A full address, built from the configuration and never from a request's Host header."""
    return f"{settings.PUBLIC_URL}{path}"
