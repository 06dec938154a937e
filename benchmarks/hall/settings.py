"""The real settings, plus one view that does nothing, as the yardstick."""

from tourney.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.hall.urls"
