"""The sweeps that beat asks for every second. What is due stands in the database."""

import time
from datetime import UTC, datetime

from celery.schedules import schedule

from tourney.actions import clock, delivery, event_files
from tourney.celery import app

# Old sweeps are dropped, since fresh ones are behind them. The worker judges that by its own
# clock, so this is also how far that may be ahead of beat's.
EXPIRY_SECONDS = 60


@app.task
def raise_alarms() -> None:
    clock.raise_due_alarms()


@app.task
def send_mail() -> None:
    delivery.send_due_mail()


@app.task
def take_snapshots() -> None:
    event_files.take_due_snapshots()


def _steady_now() -> datetime:
    """By the wall clock, beat would stand still for as long as that was set back."""
    return datetime.fromtimestamp(time.monotonic(), UTC)


for sweep in (raise_alarms, send_mail, take_snapshots):
    every_second = schedule(1, nowfun=_steady_now)
    name = sweep.name.removeprefix("tourney.tasks.")
    app.add_periodic_task(every_second, sweep.s(), name=name, expires=EXPIRY_SECONDS)
