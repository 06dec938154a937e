"""The folder that holds one installation: its database, backups, secret key and address."""

import secrets
from dataclasses import dataclass
from pathlib import Path

from filelock import BaseFileLock, FileLock


@dataclass(frozen=True)
class DataFolder:
    path: Path

    def __post_init__(self) -> None:
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.static.mkdir(exist_ok=True)

    @property
    def database(self) -> Path:
        return self.path / "tourney.sqlite3"

    @property
    def backups(self) -> Path:
        return self.path / "backups"

    @property
    def static(self) -> Path:
        return self.path / "static"

    def secret_key(self) -> str:
        """The key of this installation, generated on first use."""
        file = self.path / "secret-key"
        with FileLock(self.path / "secret-key.lock"):
            file.touch(mode=0o600)
            if not file.read_text():
                file.write_text(secrets.token_urlsafe(48))
            return file.read_text()

    def last_address(self) -> str | None:
        """Where `tourney up` last served, so that other commands can print working links."""
        file = self.path / "address"
        return file.read_text() if file.exists() else None

    def remember_address(self, address: str) -> None:
        if address != self.last_address():
            (self.path / "address").write_text(address)

    def server_lock(self) -> BaseFileLock:
        return FileLock(self.path / "server.lock", blocking=False)

    def migration_lock(self) -> BaseFileLock:
        return FileLock(self.path / "migration.lock")
