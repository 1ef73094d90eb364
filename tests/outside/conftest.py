import pytest
from browser import Server, launch_chromium
from playwright.sync_api import sync_playwright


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
