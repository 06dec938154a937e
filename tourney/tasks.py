"""The sweeps that beat asks for every second. What is due stands in the database."""

from tourney.actions import clock, delivery
from tourney.celery import app


@app.task
def raise_alarms() -> None:
    clock.raise_due_alarms()


@app.task
def send_mail() -> None:
    delivery.send_due_mail()
