"""The WSGI application."""

import os

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from tourney.embedded import start_background_work

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tourney.settings")

application = get_wsgi_application()
if not settings.REDIS_URL:
    start_background_work()
