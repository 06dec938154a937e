"""Turning the environment's variables into settings. A bad one is refused by name."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from django.db import connections

from pairing.errors import UnknownNameError
from pairing.systems import SYSTEMS
from tourney.data_folder import DataFolder


def data_folder(given: str) -> DataFolder:
    path = Path(given or platformdirs.user_data_dir("tourney", appauthor=False))
    with _keeping_data_in(path):
        return DataFolder(path.expanduser().resolve())


def secret_key(folder: DataFolder) -> str:
    with _keeping_data_in(folder.path):
        return folder.secret_key()


@contextmanager
def _keeping_data_in(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ImproperlyConfigured(
            f"Data cannot be kept in {path}: {error.strerror}. Set TOURNEY_DATA_DIR to another "
            "folder."
        ) from None


def pairing_system(name: str) -> str:
    if name and name not in SYSTEMS:
        problem = UnknownNameError("pairing system", name, SYSTEMS)
        raise ImproperlyConfigured(f"TOURNEY_PAIRING_SYSTEM: {problem}")
    return name


def public_address(url: str) -> SplitResult:
    return _parsed("TOURNEY_PUBLIC_URL", url, {"http", "https"}, "https://play.example.org")


def broker(url: str) -> str:
    if url:
        _parsed("REDIS_URL", url, {"redis", "rediss"}, "redis://host:6379/0", is_host_only=False)
    return url or "memory://localhost/"


def database(url: str, folder: DataFolder) -> dict[str, Any]:
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": folder.database,
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                # Writers queue instead of failing, and an acknowledged write survives a power cut.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                "init_command": (
                    "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;"
                    "PRAGMA secure_delete=ON"  # Or erased names would stay in free pages.
                ),
            },
        }
    example = "postgres://user:password@host:5432/tourney"
    _parsed("DATABASE_URL", url, {"postgres", "postgresql"}, example, is_host_only=False)
    config = environ.Env.db_url_config(url)
    # The pool doubles its wait between tries to reconnect, by default for five minutes. Giving up
    # early lets the next request start afresh, so pages are back as soon as the database is.
    pool = {"min_size": 1, "max_size": 10, "timeout": 5, "reconnect_timeout": 2, "check": _check}
    options = {"connect_timeout": 5, "pool": pool}
    return {**config, "OPTIONS": options | config.get("OPTIONS", {})}


def _check(pooled: Any) -> None:
    """After a restart all are dead, and the pool would wait twice as long before trying each."""
    pool = connections["default"].pool  # type: ignore[attr-defined]
    try:
        pool.check_connection(pooled)
    except Exception:
        pool.drain()
        raise


def mailers(url: str) -> dict[str, dict[str, Any]]:
    """smtps:// is refused: it means STARTTLS to some programs, and TLS from the start to others."""
    if not url:
        return {}
    example = (
        "smtp+tls://user:password@host:587 (STARTTLS), smtp+ssl://user:password@host:465 or "
        "smtp://host:25"
    )
    ports = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}
    smtp = _parsed("EMAIL_URL", url, set(ports), example)
    options = {
        "host": smtp.hostname,
        "port": smtp.port or ports[smtp.scheme],
        "username": unquote(smtp.username or ""),
        "password": unquote(smtp.password or ""),
        "use_tls": smtp.scheme == "smtp+tls",
        "use_ssl": smtp.scheme == "smtp+ssl",
        "timeout": 10,
    }
    backend = "django.core.mail.backends.smtp.EmailBackend"
    return {"default": {"BACKEND": backend, "OPTIONS": options}}


def _parsed(
    variable: str, url: str, schemes: set[str], example: str, *, is_host_only: bool = True
) -> SplitResult:
    """The error does not repeat the address, which may hold a password."""
    advice = " In a password, write / as %2F, ? as %3F and # as %23." if "@" in url else ""
    error = ImproperlyConfigured(f"{variable} must look like {example}.{advice}")
    try:
        parts = urlsplit(url)
        is_usable = parts.scheme in schemes and parts.port != 0
    except ValueError:
        raise error from None
    has_rest = parts.path.strip("/") or parts.query or parts.fragment
    if not is_usable or (is_host_only and (has_rest or not parts.hostname)):
        raise error
    return parts
