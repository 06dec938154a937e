"""A real Celery worker and beat as threads of the web process, for when there is no Redis."""

from threading import Thread

from celery.beat import Service

from tourney.celery import app


def start_background_work() -> None:
    worker = app.WorkController(without_heartbeat=True, without_mingle=True, without_gossip=True)
    Thread(target=worker.start, name="Worker", daemon=True).start()
    beat = Service(app, max_interval=1, scheduler_cls=app.conf.beat_scheduler)
    Thread(target=beat.start, name="Beat", daemon=True).start()
