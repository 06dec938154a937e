"""Finding the programs that the tests run. As a script, this installs the missing ones."""

import os
import shutil
import subprocess
from pathlib import Path

# Debian's packages, and the names that each one's program may have.
PROGRAMS = {
    "chromium-headless-shell": [
        "chromium-headless-shell",
        "chromium",
        "chromium-browser",
        "google-chrome",
    ],
    "git": ["git"],
    "postgresql": ["initdb"],
    "redis-server": ["redis-server", "valkey-server"],
}
IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0


class MissingProgramError(Exception):
    """A test that raises this is skipped."""


def find(package):
    # Debian keeps PostgreSQL's server programs off the PATH.
    postgres = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    path = os.pathsep.join([*postgres, *os.get_exec_path()])
    found = (shutil.which(name, path=path) for name in PROGRAMS[package])
    return next(map(Path, filter(None, found)), None)


def require(package):
    if program := find(package):
        return program
    raise MissingProgramError(f"{package} is not installed")


def missing():
    return [package for package in PROGRAMS if not find(package)]


def apt_get():
    """The command, if it can be run without asking for a password."""
    command = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "--yes"]
    if not shutil.which("apt-get"):
        return None
    if IS_ROOT:
        return command
    sudo = ["sudo", "--non-interactive"]
    if shutil.which("sudo") and not subprocess.run([*sudo, "true"], capture_output=True).returncode:
        return [*sudo, *command]
    return None


def main():
    if missing() and (apt := apt_get()):
        subprocess.run([*apt, "update"])
        for package in missing():
            print(f"Installing {package} ...", flush=True)
            install = [*apt, "install", "--no-install-recommends", package]
            subprocess.run(install, stdout=subprocess.DEVNULL)
    if missing():
        print(f"Not installed: {', '.join(missing())}. Tests that need them cannot run.")


if __name__ == "__main__":
    main()
