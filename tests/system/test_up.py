"""`tourney up`: what it says, how it refuses, and how it stops."""

import signal
import socket
import stat
from contextlib import ExitStack

import pytest

from tests.support.processes import LOOPBACK, free_port, is_listening, wait_until


def refusal(site, *flags):
    result = site.run("tourney", "up", "--port", str(site.port), *flags)
    assert (result.returncode, result.stdout) == (1, "")
    assert "Traceback" not in result.stderr
    return result.stderr.strip().removeprefix("CommandError: ")


def test_the_first_start_needs_no_settings_and_a_restart_keeps_them(site):
    web = site.serve()
    key = site.folder / "data" / "secret-key"
    first = key.read_text(), site.invitation
    assert web.output.startswith(f"Tourney is at {site.url}/\n")
    assert "No mail is sent" in web.output
    assert stat.S_IMODE(key.stat().st_mode) == 0o600
    assert "Become an organiser" in site.http.get(site.invitation).text
    assert "DEBUG" not in site.http.get("/nothing").text
    assert site.http.get("/", headers={"Host": "elsewhere.example"}).status_code == 400

    web.stop()
    site.serve()
    assert (key.read_text(), site.invitation) == first


@pytest.mark.parametrize("how", ["press_ctrl_c", "stop"])
def test_it_stops_without_a_word(site, how):
    web = site.serve()
    greeting = web.output
    assert getattr(web, how)() == 0
    assert web.output == greeting
    assert not is_listening(site.port)


def test_a_killed_server_leaves_nothing_behind(site):
    site.serve().stop(signal.SIGKILL)
    wait_until(lambda: not is_listening(site.port), "the port")
    site.serve()
    assert site.complaints() == []


def test_more_phones_stay_connected_than_the_shell_allows_open_files(site):
    site.serve("sh", "-c", 'ulimit -S -n 64 && exec tourney up "$@"', "sh")
    with ExitStack() as phones:
        for _ in range(100):
            phones.enter_context(socket.create_connection((LOOPBACK, site.port)))
        # Not as patient as granian, which in the end hangs up on a silent phone.
        assert site.http.get("/healthz", timeout=25).is_success


def test_a_second_start_on_the_same_folder_names_the_first(site):
    site.serve()
    assert refusal(site, "--port", "0") == (
        f"Tourney is already running on {site.folder / 'data'}, at {site.url}. "
        "Stop it, or set TOURNEY_DATA_DIR to another folder."
    )
    assert site.is_healthy()


def test_a_port_in_use_is_not_shared(site):
    with socket.create_server((LOOPBACK, site.port), reuse_port=True):
        assert refusal(site) == f"Port {site.port} is in use. Try another --port."


def test_an_unreachable_database_is_named_without_its_password(site):
    port = free_port()
    site.environment["DATABASE_URL"] = f"postgres://ann:hunter2@{LOOPBACK}:{port}/events"
    message = refusal(site)
    assert message.startswith("The database events cannot be used: ")
    assert f"port {port} failed: Connection refused" in message
    assert "hunter2" not in message


def test_a_damaged_database_is_left_alone(site):
    (file := site.folder / "data" / "tourney.sqlite3").parent.mkdir()
    file.write_text("Not a database. " * 100)
    assert refusal(site) == f"The database {file} cannot be used: file is not a database"
    assert file.read_text() == "Not a database. " * 100


def test_a_file_in_place_of_the_data_folder_is_named(site):
    (site.folder / "data").touch()
    assert refusal(site).startswith(f"Data cannot be kept in {site.folder / 'data'}: File exists.")


@pytest.mark.parametrize(
    ("variable", "value", "message"),
    [
        ("TOURNEY_PAIRING_SYSTEM", "duch", "Did you mean “dutch”?"),
        ("EMAIL_URL", "localhost:25", "must look like smtp+tls://user:password@host:587"),
    ],
)
def test_a_bad_setting_is_named(site, variable, value, message):
    site.environment[variable] = value
    said = refusal(site)
    assert said.startswith(variable)
    assert message in said


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--workers", "2"], "More than one web process needs REDIS_URL."),
        (["--port", "70000"], "--port must be between 0 and 65535."),
    ],
)
def test_a_bad_flag_is_named(site, flags, message):
    assert refusal(site, *flags) == message
