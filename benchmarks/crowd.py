"""Thirty visitors, each changing a setting every second, against one visitor alone.

Thirty browsers would time the machine and not the server. So each visitor is a script that sends
what the Explore page sends: two questions to the viewer's socket, then a rerun to Streamlit's.
"""

import argparse
import asyncio
import json
import random
from collections import defaultdict
from contextlib import AsyncExitStack
from functools import cache
from statistics import median, quantiles
from time import perf_counter
from typing import Any
from urllib.parse import parse_qsl

import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.browser import serving
from benchmarks.timing import heading, row
from nms_core import Settings, explain
from nms_lab.samples import IN_PICKER, load_sample
from nms_lab.timing import duration

IOUS = [hundredths / 100 for hundredths in range(30, 70)]
STEPS_AFTER, REPORT_AFTER = 0.06, 0.2  # seconds, as the page waits
Times = dict[str, list[float]]


@cache
def expected(scene: str, iou: float) -> dict[str, int]:
    return explain(load_sample(scene).capture.predictions, Settings(iou_thres=iou)).counts._asdict()


class Visitor:
    def __init__(self, scene: str, streamlit: ClientConnection, live: ClientConnection) -> None:
        self.scene, self.streamlit, self.live = scene, streamlit, live
        self.query, self.page, self.fragment, self.component = f"scene={scene}", "", "", ""
        self.data: dict[str, Any] = {}

    async def rerun(self, settings: dict[str, str] | None = None) -> None:
        message = BackMsg()
        request = message.rerun_script
        request.query_string, request.fragment_id = self.query, self.fragment
        request.page_script_hash = self.page
        if settings:
            report = request.widget_states.widgets.add()
            report.id = f"$$STREAMLIT_INTERNAL_KEY_{self.component}__events"
            report.json_trigger_value = json.dumps([{"event": "settings", "value": settings}])
        await self.streamlit.send(message.SerializeToString())
        while self._read(ForwardMsg.FromString(await self.streamlit.recv(decode=False))):
            pass

    def _read(self, message: ForwardMsg) -> bool:
        """Returns whether more is to come."""
        element = message.delta.new_element
        assert element.WhichOneof("type") not in ("exception", "alert"), element
        if element.HasField("bidi_component"):
            self.fragment, self.component = message.delta.fragment_id, element.bidi_component.id
            self.data = json.loads(element.bidi_component.json)
        if message.HasField("navigation"):
            self.page = message.navigation.page_script_hash
        if message.HasField("page_info_changed"):
            self.query = message.page_info_changed.query_string
        return not message.HasField("script_finished")

    async def ask(self, kind: str, settings: dict[str, str]) -> dict[str, Any]:
        about = {key: self.data[key] for key in ("scene", "lang", "server")}
        await self.live.send(json.dumps(about | {"ask": kind, "settings": settings, "step": 0}))
        answer: dict[str, Any] = json.loads(await self.live.recv())
        assert "error" not in answer, answer
        return answer

    async def change(self, iou: float, times: Times) -> None:
        settings, start = self.data["settings"] | {"iou": str(iou)}, perf_counter()
        frame = await self.ask("frame", settings)
        times["picture"].append(perf_counter() - start)
        await asyncio.sleep(STEPS_AFTER)
        await self.ask("steps", settings)
        await asyncio.sleep(REPORT_AFTER - STEPS_AFTER)
        start = perf_counter()
        await self.rerun(settings)
        times["table"].append(perf_counter() - start)
        # Nobody may see another's scene or settings.
        address = dict(parse_qsl(self.query))
        assert frame["counts"] == expected(self.scene, iou)
        assert (self.data["scene"], address["scene"]) == (self.scene, self.scene)
        assert float(address["iou"]) == iou


async def visit(address: str, number: int, seconds: int, times: Times) -> None:
    rng, scenes = random.Random(number), list(IN_PICKER)
    async with AsyncExitStack() as stack:
        sockets = [
            await stack.enter_async_context(connect(f"ws{address[4:]}{path}", proxy=None))
            for path in ("/_stcore/stream", "/lab/live")
        ]
        visitor = Visitor(scenes[number % len(scenes)], *sockets)
        await visitor.rerun()
        await asyncio.sleep(3)
        for _ in range(seconds):  # not in step with each other, as people are not
            pause = asyncio.sleep(rng.uniform(0.8, 1.2))
            await asyncio.gather(visitor.change(rng.choice(IOUS), times), pause)


async def run(address: str, server: psutil.Process, visitors: int, seconds: int) -> None:
    alone: Times = defaultdict(list)
    for number in range(len(IN_PICKER)):  # the same scenes as the crowd has, one at a time
        await visit(address, number, 5, alone)
    together: Times = defaultdict(list)
    crowd = asyncio.gather(*(visit(address, n, seconds, together) for n in range(visitors)))
    memory = []
    while not crowd.done():
        await asyncio.wait([crowd], timeout=(seconds + 10) / 5)
        memory.append(f"{server.memory_info().rss / 1e6:.0f}")
    crowd.result()
    heading("From a change to", "Alone", f"{visitors} visitors", "Ratio", "Their 95th percentile")
    for name, times in together.items():
        one, many = median(alone[name]), median(times)
        slow = quantiles(times, n=20)[-1]
        row([f"the {name}", duration(one), duration(many), f"{many / one:.1f}x", duration(slow)])
    print(f"\n{len(together['table']):,} changes checked. Memory in MB: {', '.join(memory)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=30)
    parser.add_argument("--seconds", type=int, default=300)
    parsed = parser.parse_args()
    for scene in IN_PICKER:  # beforehand, so that this process holds up no answer
        for iou in IOUS:
            expected(scene, iou)
    with serving() as address:
        (server,) = psutil.Process().children()
        asyncio.run(run(address, server, parsed.visitors, parsed.seconds))


if __name__ == "__main__":
    main()
