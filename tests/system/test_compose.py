"""docker-compose.yml, with its commands run as plain processes."""

import re

from tests.support import services, sites
from tests.support.processes import LOOPBACK, free_port, wait_until
from tests.support.sites import ROOT, compose_services

SIGN_UP = """
from tourney.actions.players import sign_up
sign_up(Event.objects.get(name__startswith="Spring"), name="Zoë", email="zoe@example.org")
"""


def is_healthy(site, service):
    test = compose_services()[service]["healthcheck"]["test"]
    command = ["sh", "-c", test.replace("$$", "$")] if isinstance(test, str) else test[1:]
    command = [word.replace(":8000", f":{site.port}") for word in command]
    return site.run(*command).returncode == 0


def test_it_has_no_secret_of_its_own_and_the_example_lists_its_variables():
    file, example = ((ROOT / name).read_text() for name in ("docker-compose.yml", ".env.example"))
    secrets = re.findall(r"(?:PASSWORD|SECRET_KEY): (.*)", file)
    assert set(secrets) == {"${POSTGRES_PASSWORD:?Set it in .env}"}
    assert "\nPOSTGRES_PASSWORD=\n" in example
    assert set(re.findall(r"\$\{(\w+)", file)) == set(re.findall(r"([A-Z_]+)=", example))


def test_the_health_checks_pass_while_the_services_run_and_then_fail():
    with sites.server() as site:
        for service in ("web", "worker", "beat"):
            wait_until(lambda service=service: is_healthy(site, service), service)
        for service in ("worker", "beat", "web"):  # Beat must not answer for the worker.
            assert site.processes[service].stop() == 0
            assert not is_healthy(site, service)
        # A task that reaches a stopping worker is put back, with a warning.
        assert [line for line in site.complaints() if "Requeuing" not in line] == []


def test_pages_work_without_redis_and_mail_leaves_once_it_is_there():
    port = free_port()
    with (
        services.smtp() as inbox,
        sites.server("--demo", EMAIL_URL=inbox.url, REDIS_URL=f"redis://{LOOPBACK}:{port}") as site,
    ):
        site.shell(SIGN_UP)
        assert "Zoë" in site.http.get("/e/spring-skirmish-demo/").text
        assert not is_healthy(site, "beat")
        assert inbox.mails() == []

        with services.redis(port):
            (mail,) = inbox.wait_for(1)
            assert mail["To"] == "zoe@example.org"
            site.processes["beat"].stop()
            site.processes["worker"].stop()
