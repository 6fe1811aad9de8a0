"""The viewer's own line to Python.

A Streamlit rerun takes several frames, so a drag does not use one: the viewer asks over this
WebSocket. Each question names its scene and settings, so a lost connection loses nothing.
"""

import logging
from contextlib import suppress
from functools import lru_cache

import orjson
from starlette.concurrency import run_in_threadpool
from starlette.websockets import WebSocket, WebSocketDisconnect

from nms_lab.i18n import LANGUAGES, _, language
from nms_lab.options import from_query
from nms_lab.viewer import scenes
from nms_lab.viewer.frames import Message, View


class Conversation:
    """One viewer's questions. Its last trace is kept, since several questions follow a change."""

    def __init__(self) -> None:
        self.view = lru_cache(maxsize=1)(View)

    def reply(self, question: str) -> bytes:
        try:
            answer = self._answer(orjson.loads(question))
        except Exception:
            logging.getLogger(__name__).exception("The viewer's question could not be answered")
            answer = {"error": _("Something went wrong. The server's log has the details.")}
        return orjson.dumps(answer, option=orjson.OPT_SERIALIZE_NUMPY)

    def _answer(self, question: Message) -> Message:
        language.set(question["lang"] if question["lang"] in LANGUAGES else "en")
        scene = scenes.find(question["scene"])
        if scene is None:
            return {"error": _("This upload is no longer on the server. Upload it again.")}
        view = self.view(scene.capture, from_query(question["settings"])[0])
        match question["ask"]:
            case "frame":
                return view.frame(question["step"])
            case "steps":
                return view.steps_around(question["step"])
            case "candidate":
                return view.candidate(question["rank"])
            case _:
                return view.spot(question["x"], question["y"])


async def converse(socket: WebSocket) -> None:
    conversation = Conversation()
    await socket.accept()
    with suppress(WebSocketDisconnect):
        async for question in socket.iter_text():
            await socket.send_bytes(await run_in_threadpool(conversation.reply, question))
    conversation.view.cache_clear()
