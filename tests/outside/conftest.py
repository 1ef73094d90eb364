import pytest
from browser import Server, launch_chromium
from playwright.sync_api import sync_playwright

# These need the Windows program. `.ci/wine` asks for them by name.
collect_ignore = ["wine"]


def pytest_configure(config):
    config.addinivalue_line("markers", "linux_only: needs a part of Linux, so `.ci/wine` leaves it out")


@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright.chromium)
        yield browser
        browser.close()


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path) as running:
        yield running
