"""The sweeps that beat asks for every second. What is due stands in the database."""

from tourney.actions import clock, delivery, event_files
from tourney.celery import app


@app.task
def raise_alarms() -> None:
    clock.raise_due_alarms()


@app.task
def send_mail() -> None:
    delivery.send_due_mail()


@app.task
def take_snapshots() -> None:
    event_files.take_due_snapshots()
