"""The system's Chromium, driven by Playwright."""

import os
import shutil
from contextlib import closing, contextmanager

from playwright.sync_api import sync_playwright

# Not 127.0.0.1, which browsers trust: a real phone has no secure context, so the tests mustn't either.
HOST = "companion.local"
SETTING = "COMPANION_BROWSER"
NO_BROWSER = (
    "The browser tests need Chromium or Chrome. Install one (sudo apt install chromium-headless-shell), "
    f"or set {SETTING} to its path."
)
_NAMES = (
    "chromium-headless-shell",  # opens a page in half the time
    "chromium",
    "chromium-browser",
    "google-chrome",
    "chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)


def secure_address(daemon):
    """Open it in a context made with `ignore_https_errors=True`, which stands for accepting the warning."""
    return f"https://{HOST}:{daemon.secure_port}"


def find_browser():
    names = [os.environ[SETTING]] if os.environ.get(SETTING) else _NAMES
    return next(filter(None, map(shutil.which, names)), None)


def launch(chromium, *more_flags):
    flags = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--no-proxy-server", "--disable-gpu"]
    return chromium.launch(executable_path=find_browser(), args=[*flags, *more_flags])


@contextmanager
def open_browser(*more_flags):
    with sync_playwright() as playwright, closing(launch(playwright.chromium, *more_flags)) as browser:
        yield browser
