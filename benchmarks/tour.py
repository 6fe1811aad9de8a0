"""A visitor's first time through every page: how long each click takes to show its result.

The times include the automation's own delay, some tens of milliseconds.
"""

import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from time import perf_counter

from playwright.sync_api import Browser, Page

from benchmarks.browser import chromium, serving
from benchmarks.timing import heading, row
from nms_lab.timing import duration

READING_MS = 3000  # a visitor looks before the next click
Click = tuple[str, Callable[[], object], str]  # its name, the click, and what then appears


def clicks(page: Page) -> Iterator[Click]:
    def go(name: str) -> Callable[[], object]:
        return page.get_by_role("link", name=name, exact=True).first.click

    def tab(name: str) -> Callable[[], object]:
        return page.get_by_role("tab", name=name).click

    def save(name: str) -> None:
        with page.expect_download():
            page.get_by_role("button", name=name).click()

    yield "Download the PNG", partial(save, "Picture (PNG)"), "body"
    yield "Download the GIF", partial(save, "Animation (GIF)"), "body"
    yield (
        "Open the scene picker",
        page.locator(".st-key-scenes button:visible").click,
        ".st-key-thumbnails img",
    )
    yield (
        "Another scene",
        page.locator(".st-key-scene_bison_herd button:visible").click,
        "[data-kept='15']",
    )
    yield "Learn", go("Learn"), ".lesson[data-kept]"
    yield "The next slide", partial(page.keyboard.press, "PageDown"), "[data-beat='1']"
    yield "Playground", page.get_by_text("Playground", exact=True).click, ".playground[data-kept]"
    yield (
        "Homework",
        page.get_by_text("Homework", exact=True).click,
        ".st-key-homework_paper iframe",
    )
    yield "Pipeline", go("Pipeline"), ".pipeline[data-kept]"
    yield "Compare", go("Compare"), ".compare[data-kept]"
    yield "Tune", go("Tune"), ".st-key-curve .scatterlayer .trace"
    yield "Tune: Methods", tab("Methods"), ".st-key-methods button"
    yield "Tune: Misses", tab("Misses"), ".st-key-tiles_misses img"
    yield "Tune: Worst images", tab("Worst images"), ".st-key-tiles_worst img"
    yield "Your data", go("Your data"), ".st-key-names_file"
    yield "Explore", go("Explore"), ".explore[data-kept]"


def tour(browser: Browser, cache: str) -> dict[str, float]:
    start, times = perf_counter(), {}
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.set_default_timeout(120_000)
    with serving(environment={"NUMBA_CACHE_DIR": cache}) as address:
        page.goto(address)
        page.wait_for_selector("[data-kept]")
        times["From the command to the first boxes"] = perf_counter() - start
        for again in ("", " again"):
            for name, click, result in clicks(page):
                page.wait_for_timeout(500 if again else READING_MS)
                start = perf_counter()
                click()
                # Playwright's own waiting backs off to half a second.
                while not page.locator(result).count():
                    page.wait_for_timeout(5)
                times[name + again] = perf_counter() - start
            page.goto(address)
        page.close()
    return times


def main() -> None:
    with chromium() as browser, tempfile.TemporaryDirectory() as cache:
        first, later = tour(browser, cache), tour(browser, cache)
    heading("Click", "First run after install", "First after a start", "The next visitor")
    for name in (name for name in first if not name.endswith(" again")):
        again = later.get(f"{name} again")
        row([name, duration(first[name]), duration(later[name]), duration(again) if again else ""])


if __name__ == "__main__":
    main()
