"""`kill -9`, a few times. The benchmark of the same name does it a hundred times."""

import os
import random
import signal

import pytest

from tests.support.crashes import WORKS, Crashes
from tests.support.days import event_day
from tests.support.processes import wait_until


@pytest.mark.parametrize(("mode", "works"), [("laptop", WORKS), ("server", ["pair", "mail"])])
def test_a_kill_loses_nothing_that_was_confirmed_and_leaves_nothing_half_made(mode, works):
    with event_day(mode) as day:
        crashes = Crashes(day, random.Random(1))
        for work in works:
            crashes.crash(work)
        assert crashes.outcomes.total() == len(works)


def test_a_web_process_that_dies_is_replaced(site):
    web = site.serve()
    for pid in web.family()[1:]:
        os.kill(pid, signal.SIGKILL)
    wait_until(lambda: "Unexpected exit" in web.output, "the server to notice")
    web.wait_for(site.is_healthy)
