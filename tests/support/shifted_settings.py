"""The real settings, in a process whose wall clock a test can set. The steady clock runs on."""

import time
from threading import Lock, Thread

import time_machine
from celery.signals import task_prerun
from django.core.signals import request_started

from tourney.settings import *  # noqa: F403
from tourney.settings import DATA_FOLDER


class _Clock:
    def __init__(self, file):
        self.file, self.shift, self.lock = file, 0.0, Lock()
        self.traveller = time_machine.travel(time.time()).start()

    def follow(self, **signal):
        with self.lock:
            shift = float(self.file.read_text()) if self.file.exists() else 0.0
            if shift != self.shift:
                self.traveller.shift(shift - self.shift)
                self.shift = shift

    def keep_following(self):
        """For beat, which has no requests or tasks."""
        while True:
            self.follow()
            time.sleep(0.1)


_clock = _Clock(DATA_FOLDER.path.parent / "clock-shift")
time.time()  # It ticks from its first reading on.
request_started.connect(_clock.follow)
task_prerun.connect(_clock.follow)
Thread(target=_clock.keep_following, daemon=True).start()
