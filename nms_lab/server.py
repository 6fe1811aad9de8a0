"""The Streamlit app, with the few routes that the viewer needs beside it."""

import gc
import importlib
import threading
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from nms_core import Settings
from nms_core.io.images import to_jpeg
from nms_core.tuning.sweep import sweep
from nms_lab import live, shell
from nms_lab.classroom.lesson.course import course
from nms_lab.i18n import _
from nms_lab.samples import FIRST_SAMPLE, load_sample
from nms_lab.tune import study
from nms_lab.viewer import scenes
from nms_lab.viewer.component import STATIC
from nms_lab.viewer.frames import View

FIRST_PAGE_SECONDS = 3  # the rest of the warm-up would take turns with that page's script
PHOTO_SIDE = 2048  # sharp on a projector, and quick to send and to draw


def parts() -> dict[str, Any]:
    """The arguments of `st.App`."""
    return {
        "script_path": shell.main,
        "lifespan": _lifespan,
        "on_script_error": _apologise,
        "routes": [
            WebSocketRoute("/lab/live", live.converse),
            Route("/lab/photo/{key}", _photo),
            Mount("/lab/static", FreshFiles(directory=STATIC)),
        ],
        "middleware": [Middleware(OwnPagesOnly)],
    }


class OwnPagesOnly:
    """Refuse host names that are not ours, and WebSockets opened by another site's page.

    Streamlit checks only its own socket, and does so by asking the internet for our address.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = TrustedHostMiddleware(app, st.get_option("server.allowedHosts") or ["*"])

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            headers = Headers(scope=scope)
            if "origin" in headers and urlsplit(headers["origin"]).netloc != headers.get("host"):
                await WebSocketClose()(scope, receive, send)
                return
        await self.app(scope, receive, send)


class FreshFiles(StaticFiles):
    """The browser asks whether a module has changed, so it never mixes two versions."""

    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(*args, **kwargs)
        response.headers["Cache-Control"] = "no-cache"
        return response


def _photo(request: Request) -> Response:
    scene = scenes.find(request.path_params["key"])
    if scene is None:
        return Response(status_code=404)
    return Response(to_jpeg(scene.image, PHOTO_SIDE), media_type="image/jpeg")


def _apologise(error: Exception) -> bool:
    st.error(_("Something went wrong. The server's log has the details."))
    return True


@asynccontextmanager
async def _lifespan(app: st.App) -> AsyncIterator[None]:
    threading.Thread(target=_warm_up, daemon=True).start()
    yield


def _warm_up() -> None:
    """Compile while the browser is still loading, the first view's kernels first."""
    first = load_sample(FIRST_SAMPLE).capture
    View(first, Settings()).storyboard.around(0)
    importlib.import_module("pandas")  # Streamlit would, in the middle of the first page
    time.sleep(FIRST_PAGE_SECONDS)
    View(first, Settings(merge=True))
    View(first, Settings(method="soft_gaussian")).storyboard.around(0)
    View(load_sample("dog_bicycle_truck_v8").capture, Settings())
    course()
    sweep(study.demo().dataset, Settings())
    gc.freeze()  # the collector need never walk the compiler's objects again
