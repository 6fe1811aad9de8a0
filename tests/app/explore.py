"""The Explore page, as a visitor handles it."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

PATIENCE_MS = 20_000
COMPILE_MS = 180_000
PROBE = re.compile("/(pipeline|learn|compare|tune|data)/_stcore/")


class Explore:
    def __init__(self, page):
        page.set_default_timeout(PATIENCE_MS)
        self.page = page
        self.viewer = page.get_by_test_id("nms-viewer")
        self.find = self.viewer.locator
        self.before, self.after = self.find("canvas").first, self.find("canvas").last
        self.sentence, self.card = self.find(".sentence"), self.find(".card")
        self.title, self.status = self.find(".stepper output"), self.find("p.status")
        self.table = page.get_by_test_id("stDataFrame")
        self.errors, self.requested, self.sent = [], [], []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._on_console)
        page.on("request", lambda request: self.requested.append(request.url))
        page.on("websocket", self._on_socket)

    def _on_console(self, message):
        # On any page but the first, Streamlit looks for its server under the page's path first.
        if message.type == "error" and not PROBE.search(message.location["url"]):
            self.errors.append(f"{message.text} {message.location['url']}")

    def _on_socket(self, socket):
        self.requested.append(socket.url)
        socket.on("framesent", lambda message: self.sent.append(message))

    @property
    def questions(self):
        """What the viewer has asked Python. Streamlit's own messages are bytes."""
        return [json.loads(message) for message in self.sent if isinstance(message, str)]

    def new_tab(self, url):
        other = Explore(self.page.context.new_page())
        other.page.goto(url)
        other.wait_for_first_paint()
        return other

    def wait_for_first_paint(self):
        expect(self.viewer).to_have_attribute("data-kept", re.compile(r"\d"), timeout=COMPILE_MS)

    def shows(self, **painted):
        for name, value in painted.items():
            expect(self.viewer).to_have_attribute(f"data-{name}", str(value))

    def has_in_address(self, text):
        expect(self.page).to_have_url(re.compile(f"[?&]{re.escape(text)}(&|$)"))

    def control(self, name):
        return self.find(f"[name={name}]")

    def field(self, label):
        return self.viewer.get_by_role("spinbutton", name=label)

    def type(self, label, text):
        self.field(label).select_text()
        self.page.keyboard.press("Delete")
        self.page.keyboard.type(text)
        self.page.keyboard.press("Enter")

    def open_flyout(self, label):
        self.find("summary", has_text=label).click()

    def along(self, slider, fraction):
        box = self.control(slider).bounding_box()
        return box["x"] + box["width"] * fraction, box["y"] + box["height"] / 2

    def on_screen(self, canvas, photo, x, y):
        """Where a point of the photo is while the whole photo fits the canvas."""
        box = canvas.bounding_box()
        scale = min(box["width"] / photo[0], box["height"] / photo[1])
        return (
            box["x"] + box["width"] / 2 + (x - photo[0] / 2) * scale,
            box["y"] + box["height"] / 2 + (y - photo[1] / 2) * scale,
        )

    def pixels(self, canvas):
        return canvas.evaluate("canvas => canvas.toDataURL()")

    def open_popover(self, key):
        self.page.locator(f".st-key-{key} button:visible").first.click()

    def upload(self, key, name, data):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
        self.page.locator(f".st-key-{key} input[type=file]").set_input_files(file)
        expect(
            self.page.locator(f".st-key-{key} .held")
            .or_(self.page.locator(".hint"))
            .filter(has_text=name)
            .first
        ).to_be_attached()

    def download(self, label):
        return self.download_bytes(label).decode("utf-8-sig")

    def download_bytes(self, label):
        with self.page.expect_download() as download:
            self.page.get_by_role("button", name=label).click()
        return Path(download.value.path()).read_bytes()
