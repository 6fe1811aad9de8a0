"""What one visitor has chosen, kept in their session and mirrored in the address."""

from dataclasses import dataclass, field

import streamlit as st

from nms_core import Settings
from nms_core.scene import Scene
from nms_lab.i18n import LANGUAGES, language
from nms_lab.options import DEFAULTS, from_query, to_query
from nms_lab.samples import FIRST_SAMPLE, SAMPLES, load_sample
from nms_lab.viewer.scenes import publish

UPLOAD = "upload"  # what the address says instead of an upload's secret key


@dataclass(frozen=True)
class Upload:
    name: str
    scene: Scene
    key: str


@dataclass
class Visit:
    language: str
    settings: Settings = DEFAULTS
    chosen: str = FIRST_SAMPLE  # a sample's key, or UPLOAD
    upload: Upload | None = None
    revision: int = 0  # rises when the settings change behind the viewer's back
    address: dict[str, str] = field(default_factory=dict)  # as last written

    @property
    def shown_upload(self) -> Upload | None:
        return self.upload if self.chosen == UPLOAD else None

    @property
    def scene(self) -> Scene:
        return self.shown_upload.scene if self.shown_upload else load_sample(self.chosen)

    @property
    def scene_key(self) -> str:
        return self.shown_upload.key if self.shown_upload else self.chosen

    def show_upload(self, name: str, scene: Scene) -> None:
        self.upload, self.chosen = Upload(name, scene, publish(scene)), UPLOAD


def visit() -> Visit:
    """This visitor's state. Asking for it also makes their language the current one."""
    if "visit" not in st.session_state:
        spoken = (st.context.locale or "").lower()[:2]
        st.session_state["visit"] = Visit(spoken if spoken in LANGUAGES else "en")
    current: Visit = st.session_state["visit"]
    language.set(current.language)
    return current


def read_address() -> list[str]:
    """Follow an address that we did not write ourselves. Returns the keys that made no sense."""
    current, query = visit(), st.query_params.to_dict()
    if not query or query == current.address:
        return []
    current.settings, refused = from_query(query)
    current.revision += 1
    scene, lang = query.get("scene", current.chosen), query.get("lang", current.language)
    if scene in SAMPLES or (scene == UPLOAD and current.upload):
        current.chosen = scene
    else:
        refused.append(UPLOAD if scene == UPLOAD else "scene")
    if lang in LANGUAGES:
        current.language = lang
    else:
        refused.append("lang")
    language.set(current.language)
    return refused


def write_address() -> None:
    current, usual = visit(), to_query(DEFAULTS)
    settings = {
        key: value
        for key, value in to_query(current.settings).items()
        if value != usual[key] or key in ("conf", "iou")
    }
    current.address = {"scene": current.chosen, **settings, "lang": current.language}
    if st.query_params.to_dict() != current.address:
        st.query_params.from_dict(current.address)
