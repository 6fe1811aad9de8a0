"""One server and one browser for all the tests, and a fresh visitor for each."""

import os

import pytest
from playwright.sync_api import expect

from benchmarks.browser import chromium, find_chromium, serving
from tests.app.explore import PATIENCE_MS, Explore

expect.set_options(timeout=PATIENCE_MS)


def pytest_itemcollected(item):
    if "browser" in item.fixturenames:
        item.add_marker("browser")


@pytest.fixture(scope="session")
def browser():
    if find_chromium() is None:
        stop = pytest.fail if os.environ.get("NMS_LAB_REQUIRE_BROWSER") == "1" else pytest.skip
        stop("Chromium was not found: install it, or name it in CHROMIUM, to run the browser tests")
    with chromium() as started:
        yield started


@pytest.fixture(scope="session")
def address():
    with serving() as started:
        yield started


@pytest.fixture
def visit(browser, address):
    """Opens the page as a new visitor. An error in the page or its console fails the test."""
    visitors = []

    def open_page(query="", *, at=address, path="", locale="en-US", wait=True, script=""):
        context = browser.new_context(viewport={"width": 1280, "height": 720}, locale=locale)
        context.add_init_script(script)
        visitors.append(app := Explore(context.new_page()))
        app.page.goto(f"{at}/{path}?{query}".removesuffix("?"))
        if wait:
            app.wait_for_first_paint()
        return app

    yield open_page
    errors = [error for app in visitors for error in app.errors]
    for app in visitors:
        app.page.context.close()
    assert errors == []


@pytest.fixture
def app(visit):
    """The first view: horse_herd at the default settings."""
    return visit()
