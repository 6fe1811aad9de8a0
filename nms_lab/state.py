"""What one visitor has chosen, kept in their session and mirrored in the address."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from urllib.parse import parse_qsl, urlencode

import streamlit as st

from nms_core import Settings
from nms_core.scene import Scene
from nms_core.settings import Method
from nms_core.tuning.matching import MATCH_IOU
from nms_lab.devices import device_in
from nms_lab.i18n import LANGUAGES, _, language
from nms_lab.intake.desk import Desk
from nms_lab.matching import match_iou_in
from nms_lab.options import DEFAULTS, from_query, to_short_query
from nms_lab.samples import FIRST_SAMPLE, IN_PICKER, SAMPLES, load_sample
from nms_lab.viewer.scenes import publish

UPLOAD = "upload"  # what the address says instead of an upload's secret key
RIVAL_KEYS = ("b", "c", "d")  # in the address, each holds the query of one more side to compare


@dataclass(frozen=True)
class Upload:
    name: str  # of the photo
    source: str  # the name of the predictions' file, or of the model
    scene: Scene
    key: str


@dataclass
class Visit:
    language: str
    settings: Settings = DEFAULTS
    rivals: tuple[Settings, ...] = ()  # what Compare shows beside `settings`
    device: str = "cpu"
    match_iou: float = MATCH_IOU  # what a detection must share with a label to find it
    show_labels: bool = False
    chosen: str = FIRST_SAMPLE  # a sample's key, or UPLOAD
    upload: Upload | None = None
    desk: Desk = field(default_factory=Desk)
    revision: int = 0  # rises when the settings change behind the viewer's back
    place: dict[str, str] = field(default_factory=dict)  # every page's own keys of the address
    followed: dict[str, str] | None = None  # an address from outside, until we write our own
    address: dict[str, str] = field(default_factory=dict)  # as last written

    @property
    def sides(self) -> tuple[Settings, ...]:
        """Until the visitor chooses, the rival is their own settings with another method."""
        other: Method = "soft_gaussian" if self.settings.method == "greedy" else "greedy"
        return self.settings, *(self.rivals or [replace(self.settings, merge=False, method=other)])

    @property
    def labels_by_default(self) -> bool:
        """The picker's samples are there to teach NMS, so they open without their labels."""
        return self.chosen not in IN_PICKER

    @property
    def shown_upload(self) -> Upload | None:
        return self.upload if self.chosen == UPLOAD else None

    @property
    def scene(self) -> Scene:
        return self.shown_upload.scene if self.shown_upload else load_sample(self.chosen)

    @property
    def scene_key(self) -> str:
        return self.shown_upload.key if self.shown_upload else self.chosen

    @property
    def title(self) -> str:
        return _("Your photo") if self.shown_upload else _(SAMPLES[self.chosen].title)

    @property
    def photo_name(self) -> str:
        return self.shown_upload.name if self.shown_upload else SAMPLES[self.chosen].photo_path.name

    def apply(self, settings: Settings) -> None:
        """Change the settings from outside the viewer."""
        self.settings = settings
        self.revision += 1

    def forget_class_filter(self) -> None:
        self.rivals = tuple(replace(rival, classes=None) for rival in self.rivals)
        self.apply(replace(self.settings, classes=None))

    def show_upload(self, name: str, source: str, scene: Scene) -> None:
        self.choose(UPLOAD, Upload(name, source, scene, publish(scene)))

    def choose(self, key: str, upload: Upload | None = None) -> None:
        """Change the scene. A class filter means nothing among other classes, so it goes."""
        names, by_default = self.scene.capture.names, self.labels_by_default
        self.chosen, self.upload = key, upload or self.upload
        self.place.pop("object", None)  # a label's number
        if self.labels_by_default != by_default:
            self.show_labels = self.labels_by_default
            self.revision += 1
        if self.scene.capture.names != names:
            self.forget_class_filter()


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
    current.followed = None
    if not query or query == current.address:
        return []
    current.settings, refused = from_query(query)
    current.rivals = _read_rivals(query, refused) or current.rivals
    current.device = device_in(query)
    if query.get("device", current.device) != current.device:
        refused.append("device")
    current.followed = query
    current.revision += 1
    scene, lang = query.get("scene", current.chosen), query.get("lang", current.language)
    if scene in SAMPLES or (scene == UPLOAD and current.upload):
        current.chosen = scene
    else:
        refused.append(UPLOAD if scene == UPLOAD else "scene")
    _read_labelling(current, query, refused)
    if lang in LANGUAGES:
        current.language = lang
    else:
        refused.append("lang")
    language.set(current.language)
    return refused


def _read_labelling(current: Visit, query: dict[str, str], refused: list[str]) -> None:
    shown, match_iou = query.get("labels"), match_iou_in(query)
    if shown not in (None, "0", "1"):
        refused.append("labels")
    if match_iou is None:
        refused.append("match")
    current.show_labels = shown == "1" if shown in ("0", "1") else current.labels_by_default
    current.match_iou = match_iou or MATCH_IOU


def _read_rivals(query: dict[str, str], refused: list[str]) -> tuple[Settings, ...]:
    read = {key: from_query(dict(parse_qsl(query[key]))) for key in RIVAL_KEYS if key in query}
    refused += [key for key, (_, nonsense) in read.items() if nonsense]
    return tuple(settings for settings, _ in read.values())


def place(*own_keys: str) -> dict[str, str]:
    """`Visit.place`, with these keys as a followed address has them. Other pages' keys stay."""
    current = visit()
    if current.followed is not None:
        current.place |= {key: current.followed.get(key, "") for key in own_keys}
    return current.place


def check_place(**makes_sense: bool) -> None:
    """Forget, and name, each of a page's own keys whose value makes no sense."""
    held = visit().place
    refused = [key for key, good in makes_sense.items() if not good and held.pop(key, "")]
    tell_ignored(refused)


def tell_ignored(keys: Sequence[str]) -> None:
    if keys:
        st.toast(_("Ignored in the address: {keys}.", keys=", ".join(keys)))


def write_address(*own_keys: str, with_rivals: bool = False) -> None:
    """`own_keys` names what this page has put in `Visit.place`."""
    current = visit()
    address = {"scene": current.chosen, **to_short_query(current.settings)}
    address |= {key: current.place[key] for key in own_keys if current.place.get(key)}
    if with_rivals:
        queries = [urlencode(to_short_query(side)) for side in current.sides[1:]]
        address |= zip(RIVAL_KEYS, queries, strict=False)
    if current.show_labels != current.labels_by_default:
        address["labels"] = str(int(current.show_labels))
    if current.match_iou != MATCH_IOU:
        address["match"] = str(current.match_iou)
    if current.device != "cpu":
        address["device"] = current.device
    current.address, current.followed = address | {"lang": current.language}, None
    if st.query_params.to_dict() != current.address:
        st.query_params.from_dict(current.address)
