from types import SimpleNamespace

import pytest

from tourney.queries import pulse
from tourney.views import crowd


@pytest.fixture(autouse=True)
def _recheck_seconds(monkeypatch):
    """Each write is noticed at once, so that no secret stays hidden only by the lag."""
    monkeypatch.setattr(pulse, "RECHECK_SECONDS", 0)


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """A process that remembers nothing yet. Its clock moves only by `clock.now += seconds`."""
    clock = SimpleNamespace(now=1024.0)
    clock.time = clock.monotonic = lambda: clock.now
    monkeypatch.setattr(pulse, "time", clock)
    monkeypatch.setattr(crowd, "time", clock)
    monkeypatch.setattr(pulse, "_pulses", {})
    monkeypatch.setattr(crowd, "_shared_pages", crowd._SharedPages())
    monkeypatch.setattr(crowd, "_whole_pages", crowd._Allowance())
    return clock
