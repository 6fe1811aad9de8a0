"""How quickly the Explore page answers, from input to paint, in headless Chromium."""

import tempfile
from pathlib import Path
from statistics import median

import numpy as np
from playwright.sync_api import Browser, Page

from benchmarks.browser import chromium, serving
from benchmarks.data import SHARED, raw_batch
from benchmarks.timing import heading, row
from nms_lab.timing import duration

PROBE = Path(__file__).with_suffix(".js").read_text().strip().removesuffix(";")
VIEWER = "[data-testid=nms-viewer]"


def open_page(browser: Browser, address: str) -> Page:
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.goto(address)
    page.wait_for_selector(f"{VIEWER}[data-kept]", timeout=120_000)
    return page


def upload_full_tensor(page: Page, folder: Path) -> None:
    """The samples have their faint classes zeroed. This one does not."""
    np.save(folder / "full.npy", raw_batch("yolov5")[-1:])
    page.get_by_role("button", name="Upload").click()
    page.locator("input[type=file]").first.set_input_files(max((SHARED / "coco/images").iterdir()))
    page.locator(".held").wait_for()
    page.locator("input[type=file]").last.set_input_files(folder / "full.npy")
    page.wait_for_url("**scene=upload**")


def measure(name: str, page: Page) -> None:
    page.wait_for_timeout(3000)
    viewer = page.locator(VIEWER)
    candidates = int(viewer.get_attribute("data-candidates") or 0)
    probe = viewer.evaluate_handle(PROBE)
    steps = probe.evaluate("probe => probe.steps()")
    changes = probe.evaluate("probe => probe.changes()")
    rate = probe.evaluate("probe => probe.drag(false)")["perSecond"]
    blanks = probe.evaluate("probe => probe.drag(true)")["blanks"]
    step, change = (duration(median(times) / 1000) for times in (steps["times"], changes))
    row([name, f"{candidates:,}", step, steps["sent"], change, f"{rate:.0f}", blanks])
    page.close()


def main() -> None:
    with chromium() as browser, tempfile.TemporaryDirectory() as scratch, serving() as address:
        heading("Scene", "Candidates", "Step", "Messages in 40 steps", "Threshold change",
                "Updates a second", "Blank frames")  # fmt: skip
        measure("horse_herd", open_page(browser, address))
        measure("bison_herd", open_page(browser, f"{address}/?scene=bison_herd&conf=0.001"))
        page = open_page(browser, f"{address}/?conf=0&multi_label=1")
        upload_full_tensor(page, Path(scratch))
        measure("full tensor, confidence 0, multi-label", page)


if __name__ == "__main__":
    main()
