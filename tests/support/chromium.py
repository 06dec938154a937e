"""The installed Chromium, kept off the network."""

from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.support.programs import require

FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@contextmanager
def chromium():
    """Django refuses queries in this thread meanwhile, since Playwright runs an event loop."""
    program = require("chromium-headless-shell")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=program, args=FLAGS) as browser,
    ):
        yield browser
