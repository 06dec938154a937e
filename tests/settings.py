"""The real settings, cut off from the developer's own installation."""

import atexit
import os
import shutil
import tempfile

for name in list(os.environ):
    if name.startswith("TOURNEY_") or name in {"DATABASE_URL", "REDIS_URL", "EMAIL_URL"}:
        del os.environ[name]
os.environ["TOURNEY_DATA_DIR"] = tempfile.mkdtemp(prefix="tourney-tests-")
atexit.register(shutil.rmtree, os.environ["TOURNEY_DATA_DIR"], ignore_errors=True)

from tourney.settings import *  # noqa: E402, F403
from tourney.settings import DATA_FOLDER, DATABASES  # noqa: E402

# A file and not memory, so that threads lock it as they do in use.
DATABASES["default"]["TEST"] = {"NAME": DATA_FOLDER.path / "test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
