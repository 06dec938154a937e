"""Management commands, each as a process of its own."""

import sys

from tests.support import services
from tests.support.chess_files import NAME, write_half_played_event
from tests.support.processes import LOOPBACK
from tests.support.sites import ROOT

MANAGE = [sys.executable, ROOT / "manage.py"]


def submit(site, path, **fields):
    """Open a form and send it, as a browser would."""
    site.http.get(path)
    fields["csrfmiddlewaretoken"] = site.http.cookies["csrftoken"]
    return site.http.post(path, data=fields)


def test_an_event_is_imported_beside_a_running_server_and_waits_for_its_organiser(site):
    site.serve()
    file = write_half_played_event(site.folder / "harbour.trf")

    address = site.run("tourney", "import_event", file, check=True).stdout.strip()

    assert address == f"{site.url}/e/harbour-open/"
    assert "Müller-A, Zoë" in site.http.get(f"{address}standings/").text
    assert site.http.get(f"{address}desk/").is_redirect
    submit(site, site.invitation, username="marta", password1="hexes and hills 42")
    assert "Pair next round" in site.http.get(f"{address}desk/").text


def test_an_event_is_imported_before_the_first_start(site):
    site.run("tourney", "import_event", write_half_played_event(site.folder / "a.trf"), check=True)
    site.serve()
    assert NAME in site.http.get("/").text


def test_an_organiser_is_invited_before_the_first_start(site):
    site.environment["TOURNEY_PUBLIC_URL"] = site.url
    link = site.run("tourney", "invite", check=True).stdout.strip()
    site.serve()
    assert "Become an organiser" in site.http.get(link).text


def test_manage_py_serves_a_developer_as_usual(site):
    site.run(*MANAGE, "migrate", check=True)
    site.run(*MANAGE, "check", "--fail-level=WARNING", check=True)
    site.run(*MANAGE, "makemigrations", "--check", "--dry-run", check=True)
    site.run(*MANAGE, "collectstatic", "--noinput", check=True)
    account = ["--username=marta", "--email=marta@example.org"]
    site.run(*MANAGE, "createsuperuser", "--noinput", *account, check=True)
    shell = site.run(*MANAGE, "shell", "-v0", "-c", "print(Organiser.objects.get())", check=True)
    assert shell.stdout == "marta\n"
    # In a session of its own it has no terminal, so it reads the password from its input.
    typed = {"input": "hexes and hills 42\n" * 2, "start_new_session": True}
    site.run(*MANAGE, "changepassword", "marta", check=True, **typed)

    web = site.start("web", [*MANAGE, "runserver", f"{LOOPBACK}:{site.port}"])
    web.wait_for(site.is_healthy)

    assert site.http.get("/static/css/base.css").is_success
    submit(site, "/accounts/login/", login="marta", password="hexes and hills 42")
    assert "New event" in site.http.get("/").text


def test_behind_https_cookies_are_secure_and_the_health_check_still_answers(site):
    site.environment["TOURNEY_PUBLIC_URL"] = "https://play.example.org"
    site.serve()
    headers = {"Host": "play.example.org"}

    assert site.invitation.startswith("https://play.example.org/join/")
    assert site.http.get("/", headers=headers).headers["Location"] == "https://play.example.org/"
    page = site.http.get("/accounts/login/", headers=headers | {"X-Forwarded-Proto": "https"})
    assert "Secure" in page.headers["Set-Cookie"]


def test_a_server_passes_the_checks_for_deployment(site):
    site.add_service("postgres", services.postgres())
    site.add_service("redis", services.redis())
    site.environment["TOURNEY_PUBLIC_URL"] = "https://play.example.org"
    site.environment["EMAIL_URL"] = f"smtp+tls://{LOOPBACK}"
    result = site.run("tourney", "check", "--deploy", "--database=default", "--fail-level=DEBUG")
    assert (result.returncode, result.stderr) == (0, "")
