"""Phones that leave the network halfway through sending a form."""

import socket
from contextlib import ExitStack
from urllib.parse import urlsplit

from tests.support.days import CSRF_TOKEN, query
from tests.support.processes import LOOPBACK, PATIENCE

FORM = f"csrfmiddlewaretoken={CSRF_TOKEN}&password1=hexes+and+hills+42&username=marta"


def join(site, *, lacking):
    """Send the first organiser's form, but for its last bytes."""
    phone = socket.create_connection((LOOPBACK, site.port), PATIENCE)
    request = (
        f"POST {urlsplit(site.invitation).path} HTTP/1.1\r\nHost: localhost\r\n"
        f"Cookie: csrftoken={CSRF_TOKEN}\r\nContent-Length: {len(FORM)}\r\n"
        f"Content-Type: application/x-www-form-urlencoded\r\n\r\n{FORM}"
    )
    phone.sendall(request[: len(request) - lacking].encode())
    return phone


def test_half_a_form_is_not_saved_and_holds_nobody_up_for_long(site):
    site.serve()
    join(site, lacking=1).close()
    with ExitStack() as stack:
        silent = [stack.enter_context(join(site, lacking=2)) for _ in range(4)]
        for phone in silent:
            with phone.makefile("rb") as answer:  # Read to its end, so the server must hang up.
                assert answer.read().startswith(b"HTTP/1.1 400")
    assert query(site, "SELECT username FROM tourney_organiser") == []

    with join(site, lacking=0) as phone:
        assert phone.recv(12) == b"HTTP/1.1 302"
    assert query(site, "SELECT username FROM tourney_organiser") == [("marta",)]
    assert site.complaints() == []
