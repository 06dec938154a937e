"""The Celery application: `celery -A tourney.celery worker`, and the same for `beat`."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tourney.settings")

app = Celery("tourney", include=["tourney.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
