"""The web app: the Pair button against its targets, and how each page grows with the field."""

import os
import subprocess
import sys
from tempfile import TemporaryDirectory


def main(module: str = "web_requests") -> None:
    """Measure in a process and a data folder of their own, so that no real event is touched."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("TOURNEY_")
        and name not in {"DATABASE_URL", "REDIS_URL", "EMAIL_URL"}
    }
    start = f"import django; django.setup(); from benchmarks.{module} import main; main()"
    with TemporaryDirectory() as folder:
        own = {"TOURNEY_DATA_DIR": folder, "DJANGO_SETTINGS_MODULE": "tourney.settings"}
        subprocess.run([sys.executable, "-c", start], env=inherited | own, check=True)
