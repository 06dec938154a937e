"""The answer to a request that failed because its data could not be read or stored."""

import errno
import sqlite3
import sys
from http import HTTPStatus

import psycopg
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.views import defaults
from psycopg_pool import PoolTimeout

RETRY_SECONDS = 5

_SQLITE_CAUSES = {
    sqlite3.SQLITE_FULL: "full",
    sqlite3.SQLITE_IOERR: "full",  # What a quota gives, or no room for the index of the log.
    sqlite3.SQLITE_BUSY: "down",
    sqlite3.SQLITE_CANTOPEN: "down",
}


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's `handler500`, which also sees what fails in middleware."""
    cause = cause_of(sys.exception())
    if cause is None:
        return defaults.server_error(request)
    # Without the request, whose user would be looked up in the database.
    page = render_to_string("503.html", {"cause": cause, "is_change": request.method == "POST"})
    response = HttpResponse(page, status=HTTPStatus.SERVICE_UNAVAILABLE)
    response["Retry-After"] = RETRY_SECONDS
    add_never_cache_headers(response)
    return response


def cause_of(error: BaseException | None) -> str | None:
    """One of "full", "down" and "cut". Only after the last may a change have been saved."""
    match error:
        case None:
            return None
        case sqlite3.OperationalError():
            return _SQLITE_CAUSES.get(error.sqlite_errorcode & 0xFF)  # The rest is detail.
        case psycopg.errors.DiskFull() | OSError(errno=errno.ENOSPC | errno.EDQUOT):
            return "full"
        case PoolTimeout():
            return "down"
        case psycopg.OperationalError():
            return "cut"
    return cause_of(error.__cause__ or error.__context__)
