"""The viewer beside two plain versions of the same picture, at 1,000 candidates."""

import sys
from collections.abc import Callable
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Page

from benchmarks.browser import ROOT, chromium, serving
from benchmarks.timing import heading, row
from nms_lab.timing import duration

QUERY = "scene=palace_square_tourists&conf=0.001&max_nms=1000"
PLAIN = (sys.executable, "-m", "streamlit", "run", str(ROOT / "benchmarks" / "plain_app.py"))
TRIES = 25
# From the event that a control acts on, to the end of the first frame in which `shown` has changed.
STOPWATCH = """([shown, event]) => {
  const read = eval(shown), was = read();
  window.elapsed = new Promise((resolve) => {
    const watch = (start) => requestAnimationFrame(() => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () =>
        (read() ?? was) !== was ? resolve(performance.now() - start) : watch(start);
      port2.postMessage(null);
    });
    addEventListener(event, ({ timeStamp }) => watch(timeStamp), { capture: true, once: true });
  });
}"""
VIEWER = """() => { const host = document.querySelector("[data-testid=stBidiComponentIsolated]");
  const { step, iou } = host.shadowRoot.querySelector(".viewer").dataset; return step + iou; }"""
SLIDER = "[data-testid=stSlider] [role=group]"
IMAGE = """() => { const image = document.querySelector("[data-testid=stImage] img");
  return image?.complete ? image.currentSrc : null; }"""
FIGURE = """() => document.querySelector(".gtitle")?.textContent +
  document.querySelectorAll(".scatterlayer .trace:last-child path").length"""


class Way(NamedTuple):
    name: str
    shown: str
    slider: str
    step: Callable[[int], str]  # the button for the nth try


WAYS = {
    "viewer": Way("The viewer", VIEWER, "input[name=iou]", lambda n: "button[name=next]"),
    "opencv": Way("OpenCV and `st.image`", IMAGE, SLIDER, lambda n: "text=Next"),
    "plotly": Way("A plotly figure", FIGURE, SLIDER, lambda n: f"text=Step {(n + 1) % 4}"),
}


def press(page: Page, way: Way, selector: str, along: float, pause: int) -> float:
    page.bring_to_front()
    box = page.locator(selector).first.bounding_box()
    assert box is not None
    page.mouse.move(box["x"] + box["width"] * along, box["y"] + box["height"] / 2)
    page.wait_for_timeout(pause)
    acts_on = "pointerdown" if selector.startswith("input") else "pointerup"
    page.evaluate(STOPWATCH, [way.shown, acts_on])
    page.mouse.down()
    page.mouse.up()
    return float(page.evaluate("window.elapsed")) / 1000


def main() -> None:
    times: dict[str, tuple[list[float], list[float]]] = {key: ([], []) for key in WAYS}
    plain_server = serving(PLAIN, environment={"PYTHONPATH": str(ROOT)})
    with chromium() as browser, serving() as ours, plain_server as plain:
        pages = {key: browser.new_page(viewport={"width": 1280, "height": 720}) for key in WAYS}
        for key, page in pages.items():
            page.goto(f"{ours if key == 'viewer' else plain}/?{QUERY}&way={key}")
            page.locator(WAYS[key].step(0)).wait_for(timeout=120_000)
            page.wait_for_timeout(8000)
        for n in range(TRIES):  # they take turns, at every point of the frame's cycle
            for key, way in WAYS.items():
                times[key][0].append(press(pages[key], way, way.step(n), 0.5, 500 + n))
        for n in range(TRIES):
            for key, way in WAYS.items():
                along = (0.3, 0.5)[n % 2] + n / 250
                times[key][1].append(press(pages[key], way, way.slider, along, 500 + n))
    heading("Way to draw", "Step", "Threshold change")
    own = [median(each) for each in times["viewer"]]
    for key, way in WAYS.items():
        pairs = zip(map(median, times[key]), own, strict=True)
        row([way.name, *(f"{duration(time)}, {time / ours:.1f}x" for time, ours in pairs)])


if __name__ == "__main__":
    main()
