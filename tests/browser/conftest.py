import os
from contextlib import ExitStack

import pytest

from tests.support.browser import NO_BROWSER, find_browser, open_browser
from tests.support.daemon import start_daemon
from tests.support.phone import Phone


@pytest.fixture(scope="session")
def browser():
    if not find_browser():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_BROWSER)
    with open_browser() as opened:
        yield opened


@pytest.fixture
def daemon(browser, request, tmp_path):
    """No camera and no panel, unless a module sets `DEVICES = {"camera": "simulated", "pins": "mock"}`."""
    with start_daemon(tmp_path / "data", **getattr(request.module, "DEVICES", {})) as started:
        yield started


@pytest.fixture
def new_phone(browser, daemon):
    """Makes phones that have not joined yet. It takes `Phone`'s options."""
    with ExitStack() as phones:

        def make(**options):
            phone = Phone(browser, daemon, **options)
            phones.callback(phone.close)
            return phone

        yield make


@pytest.fixture
def phone(new_phone):
    """Ana's, at the free table."""
    return new_phone().join()
