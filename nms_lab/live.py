"""The viewer's own line to Python.

A Streamlit rerun takes several frames, so a drag does not use one: the viewer asks over this
WebSocket. Each question names its scene and settings, so a lost connection loses nothing.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

import orjson
from starlette.concurrency import run_in_threadpool
from starlette.websockets import WebSocket, WebSocketDisconnect

from nms_core.scene import Scene
from nms_core.tuning.matching import MATCH_IOU
from nms_lab.classroom.lesson import answers as lesson
from nms_lab.classroom.playground import answers as playground
from nms_lab.devices import device_in
from nms_lab.i18n import LANGUAGES, _, language
from nms_lab.matching import match_iou_in
from nms_lab.options import from_query
from nms_lab.stages.guide import Guide
from nms_lab.tune import totals
from nms_lab.viewer import scenes
from nms_lab.viewer.comparison import LETTERS, compare
from nms_lab.viewer.component import SERVER
from nms_lab.viewer.frames import View
from nms_lab.viewer.marking import Marking
from nms_lab.viewer.storyboard import Message

WITHOUT_A_SCENE: dict[str, Callable[[Message], Message]] = {
    "hello": lambda question: {},
    "slide": lesson.answer,
    "playground": playground.answer,
    "totals": totals.answer,
    "map": totals.answer,
}


class Conversation:
    """One viewer's questions. Its last traces are kept: several questions follow a change."""

    def __init__(self) -> None:
        self.view = lru_cache(maxsize=len(LETTERS) + 1)(View)
        self.guide = Guide()

    def reply(self, question: str) -> bytes:
        try:
            answer = self._answer(orjson.loads(question))
            return orjson.dumps(answer, option=orjson.OPT_SERIALIZE_NUMPY)
        except Exception:
            logging.getLogger(__name__).exception("The viewer's question could not be answered")
            apology = _("Something went wrong. The server's log has the details.")
            return orjson.dumps({"error": apology})

    def _answer(self, question: Message) -> Message:
        if question["server"] != SERVER:
            return {"restarted": True}
        language.set(question["lang"] if question["lang"] in LANGUAGES else "en")
        if question["ask"] in WITHOUT_A_SCENE:
            return WITHOUT_A_SCENE[question["ask"]](question)
        scene = scenes.find(question["scene"])
        if scene is None:
            return {"error": _("This upload is no longer on the server. Upload it again.")}
        if question["ask"].startswith("stage"):
            return self.guide.answer(scene.capture, question)
        if question["ask"] == "sides":
            return compare([self._view(scene, side) for side in question["sides"][: len(LETTERS)]])
        return self._explore(scene, question)

    def _explore(self, scene: Scene, question: Message) -> Message:
        view = self._view(scene, question["settings"])
        marking = _marking(scene, view, question["settings"])
        shown = marking or view
        match question["ask"]:
            case "frame":
                return shown.frame(question["step"])
            case "steps":
                return view.storyboard.around(question["step"])
            case "candidate":
                return {"cards": [shown.card(view.trace.candidate_fate(question["rank"]))]}
            case "object" if marking:
                return {"cards": [marking.object_card(question["label"], "pinned" in question)]}
            case "row":
                return {"cards": [view.card(view.trace.fate(question["row"], question["cls"]))]}
            case _:
                return view.spot(question["x"], question["y"])

    def _view(self, scene: Scene, query: Message) -> View:
        return self.view(scene.capture, from_query(query)[0], device_in(query))


def _marking(scene: Scene, view: View, query: Message) -> Marking | None:
    if scene.labels is None or query.get("labels") != "1":
        return None
    return Marking(view, scene.labels, match_iou_in(query) or MATCH_IOU)


async def converse(socket: WebSocket) -> None:
    conversation = Conversation()
    await socket.accept()
    with suppress(WebSocketDisconnect):
        async for question in socket.iter_text():
            await socket.send_bytes(await run_in_threadpool(conversation.reply, question))
    conversation.view.cache_clear()
