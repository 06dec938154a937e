"""`tourney up --lan`, with the network stood in for, so that the tests open no port to it."""

import errno
import os
from io import StringIO
from unittest.mock import Mock

import pytest
import segno
from django.core.management import CommandError, call_command

from tourney import server
from tourney.data_folder import DataFolder

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def network(monkeypatch, settings, tmp_path):
    settings.DATA_FOLDER = DataFolder(tmp_path)
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setattr(server, "free_port", lambda host, port: port)
    monkeypatch.setattr(server, "lan_address", Mock(return_value="192.0.2.7"))
    monkeypatch.setattr(server, "serve", Mock(side_effect=lambda *_, when_ready: when_ready()))


def test_the_hall_is_given_the_address_and_its_qr_code(settings):
    call_command("up", "--lan", stdout=(output := StringIO()))

    segno.make_qr("http://192.0.2.7:8000/").terminal(code := StringIO(), compact=True)
    assert output.getvalue().startswith(f"Tourney is at http://192.0.2.7:8000/\n{code.getvalue()}")
    assert settings.DATA_FOLDER.last_address() == "http://192.0.2.7:8000"
    assert server.serve.call_args.args == ("0.0.0.0", 8000, 1)


def test_without_the_flag_only_this_machine_is_served():
    call_command("up", stdout=StringIO())
    assert server.serve.call_args.args == ("127.0.0.1", 8000, 1)


def test_a_machine_on_no_network_is_told_so():
    server.lan_address.side_effect = OSError(errno.ENETUNREACH, "Network is unreachable")
    with pytest.raises(CommandError, match="seems to be on no network"):
        call_command("up", "--lan")
