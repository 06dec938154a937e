"""No value in an address, a query, a cookie or a form is a server error."""

import re
from pathlib import Path

import pytest
from django.db import connection
from django.urls import reverse

import tourney
from tests.tourney.pages import Page
from tests.tourney.safety.addresses import TABLE, routes
from tests.tourney.safety.forms import every_form
from tests.tourney.safety.scene import Scene, writes_rolled_back

ODD_VALUES = [
    "",
    "a\0b",
    "-1",
    "0",
    "9" * 30,
    "1e999",
    "NaN",
    "²",
    "<b>{0}%s\r\n\u202e\uffff",
    "0001-01-01T00:00",
    "9999-12-31T23:59",
]


@pytest.fixture(autouse=True)
def _as_strict_as_postgresql():
    def check(execute, statement, values, many, context):
        if not many and any(isinstance(each, str) and "\0" in each for each in values or ()):
            raise ValueError(f"PostgreSQL takes no null character: {statement}")
        return execute(statement, values, many, context)

    with connection.execute_wrapper(check):
        yield


def test_an_unknown_or_huge_number_in_any_address():
    scene, tried = Scene(), 0
    for name, parameters in routes():
        numbered = set(parameters) - {"slug", "token", "kind"}
        role = "player" if name.startswith("player:") else "owner"
        for number in (0, 2**15, 2**63) if numbered else ():
            values = {"slug": scene.event.slug, "token": scene.ana.token}
            path = reverse(name, args=[values.get(each, number) for each in parameters])
            # With a real player, the second number is the one that is looked at.
            paths = {path, path.replace(f"/{number}/", "/1/", 1) if len(numbered) > 1 else path}
            for method in TABLE[name].methods & {"GET", "POST"}:
                for path in paths:
                    with writes_rolled_back():
                        tried += 1
                        assert scene.browsers[role].generic(method, path).status_code < 500, path
    assert tried > 150


def query_keys():
    """Every name that a view looks for in a query string."""
    source = "".join(each.read_text() for each in Path(tourney.__path__[0]).glob("views/**/*.py"))
    asked = r'GET\.get\w*\("(\w+)"|"(\w+)" in request\.GET|number_in\(request, "(\w+)"'
    return {"".join(groups) for groups in re.findall(asked, source)} | {"name", "starts_at"}


@pytest.mark.parametrize("value", ["a\0b", "0", "-1", "9" * 5000, "²"], ids=lambda v: repr(v[:5]))
def test_an_odd_query_or_cookie_on_any_page(value):
    scene, keys = Scene(), query_keys()
    assert {"q", "page", "after", "who", "slide"} <= keys
    escaped = value.replace("\0", r"\000")
    for role in ("owner", "player"):
        browser = scene.browsers[role]
        cookies = browser.cookies.output(attrs=[], header="", sep=";") + f'; player="{escaped}"'
        for name, path in scene.pages(role):
            if (role == "player") == name.startswith("player:"):
                response = browser.get(path, dict.fromkeys(keys, value), HTTP_COOKIE=cookies)
                assert response.status_code < 500, path


def send(form, changes):
    """What the next page shows too, since a value that is stored can break it."""
    with writes_rolled_back() as written:
        response = form.browser.post(form.action, form.data | changes)
        if written and response.status_code == 302:
            assert form.browser.get(response.url).status_code < 500, (form.action, changes)
    assert response.status_code < 500, (form.action, changes)
    return response


@pytest.mark.parametrize("values", [ODD_VALUES[::2], ODD_VALUES[1::2]], ids=["some", "others"])
def test_an_odd_value_in_any_field_of_any_form(smtp, values):
    forms = [form for form in every_form() if not form.action.startswith("/accounts/")]
    assert len(forms) > 40
    for form in forms:
        for value in values:
            # Every field at once finds what breaks a field. Those that took it then go further.
            response = send(form, dict.fromkeys(form.data, value))
            refused = Page(response).invalid if response.status_code == 200 else set()
            if (rest := form.boxes - refused) and rest != form.data.keys():
                send(form, dict.fromkeys(rest, value))


@pytest.mark.parametrize("value", ["a\0b", "\ufdfa" * 150, "a@b\0.org"], ids=["null", "wide", "at"])
def test_an_odd_value_at_signing_in_or_joining(value):
    scene = Scene(started=False)
    fields = ["login", "password", "username", "email", "password1", "next"]
    for path in (reverse("account_login"), scene.invitation.get_absolute_url()):
        response = scene.browsers["visitor"].post(path, dict.fromkeys(fields, value))
        assert response.status_code == 200
