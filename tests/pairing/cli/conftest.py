from pathlib import Path
from typing import NamedTuple

import pytest

from pairing.cli import run
from tests.pairing.trf_text import file_of


class Answer(NamedTuple):
    code: int
    out: str
    err: str = ""


@pytest.fixture
def command(tmp_path, monkeypatch, capfd):
    """Call `tourney-pair` in an empty folder, with any further lines as its file in.trf."""
    monkeypatch.chdir(tmp_path)

    def call(arguments, *lines):
        if lines:
            Path("in.trf").write_bytes(file_of(*lines))
        return Answer(run(arguments.split()), *capfd.readouterr())

    return call
