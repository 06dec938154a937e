"""Phones that leave the network halfway through sending a form."""

import socket
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from tests.support.days import CSRF_TOKEN, query
from tests.support.processes import LOOPBACK, PATIENCE, wait_until

FORM = f"csrfmiddlewaretoken={CSRF_TOKEN}&password1=hexes+and+hills+42&username=marta"
KEEPALIVE = "02:"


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


def seconds_until_probed(site, phone):
    """By the timer of the server's end of the connection, in Linux's table of them."""
    ends = (f":{site.port:04X}", f":{phone.getsockname()[1]:04X}")
    for line in Path("/proc/net/tcp").read_text().splitlines():
        _, near, far, _, _, timer, *_ = line.split()
        if (near[-5:], far[-5:]) == ends and timer.startswith(KEEPALIVE):
            return int(timer.removeprefix(KEEPALIVE), 16) / 100
    return None


def test_half_a_form_is_not_saved(site):
    site.serve()
    join(site, lacking=1).close()
    assert site.is_healthy()
    with join(site, lacking=0) as phone:
        assert phone.recv(12) == b"HTTP/1.1 302"
    assert query(site, "SELECT username FROM tourney_organiser") == [("marta",)]
    assert site.complaints() == []


def test_a_silent_phone_is_soon_asked_whether_it_is_still_there(site):
    site.serve()
    for _ in ("the first connection", "a later one"):
        with join(site, lacking=1) as phone:
            assert wait_until(partial(seconds_until_probed, site, phone), "the timer") <= 10
