"""The files that a visitor has handed in, and the latest attempt to make a scene of them."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from nms_core.errors import InputError, NeedsChoice
from nms_core.io.files import File, suffix_of
from nms_core.io.images import read_image
from nms_core.io.labels import read_labels_for
from nms_core.io.names import read_names
from nms_core.io.scenes import Reader, scene_reader
from nms_core.reading import Hints, Reading, Remark
from nms_core.scene import Scene

BUILT_IN = File("SSDlite", b"")  # stands for the torchvision detector, which has no file
SOURCES = ("raw", "model")  # the newer of these two replaces the other


@dataclass
class Desk:
    files: dict[str, File] = field(default_factory=dict)  # photo, names, labels, one of SOURCES
    hints: Hints = field(default_factory=Hints)
    reader: Reader | None = None
    reading: Reading | None = None  # of these files, the last time that it succeeded
    error: InputError | None = None
    label_remarks: list[Remark] = field(default_factory=list)
    paired: bool = False  # the predictions have been laid over a photo, and belong to that one

    @property
    def source(self) -> File | None:
        return self.files.get("raw") or self.files.get("model")

    def take(self, slot: str, file: File | None) -> Scene | None:
        """Put a file in a slot, or empty it. Hints for one file do not hold for the next."""
        if slot == "photo" and file is not None and self.paired:
            self.take("raw", None)
        if slot == "photo" and file is not None and self._holds_labels_of_photo():
            self.take("labels", None)
        for emptied in SOURCES if slot in SOURCES else [slot]:
            self.files.pop(emptied, None)
        if file is not None:
            self.files[slot] = file
        if slot in SOURCES:
            self.hints, self.paired = Hints(), False
        elif slot == "photo":
            self.hints = replace(self.hints, image=None)
        if slot in ("photo", *SOURCES):  # names and labels change nothing that a reader holds
            self.reader = None
        self.reading = None
        return self.attempt()

    def choose(self, hint: str, value: Any) -> Scene | None:
        self.hints = replace(self.hints, **{hint: value})
        return self.attempt()

    def attempt(self) -> Scene | None:
        """The scene, or None while a file is missing or `error` says what is wrong."""
        self.error, self.label_remarks = None, []
        try:
            names = self.files.get("names")
            self.hints = replace(self.hints, names=read_names(names) if names else None)
            self.reader = self.reader or self._open()
            scene = self._labelled(self.reader(self.hints)) if self.reader else None
        except InputError as error:
            error.__cause__ = error.__context__ = None  # a traceback would hold on to the arrays
            self.error = error.with_traceback(None)
            return None
        self.reading = scene.reading if scene else None
        several_images = bool(self.reading and self.reading.images)
        self.paired = scene is not None and "raw" in self.files and not several_images
        return scene

    def alternatives(self, hint: str, choices: tuple[str, ...]) -> Iterator[tuple[str, Scene]]:
        """The scene under each value of one hint that the file allows."""
        for value in choices:
            change: dict[str, Any] = {hint: value}
            with suppress(InputError):
                if self.reader:
                    yield value, self.reader(replace(self.hints, **change))

    def asks_for(self, hint: str) -> bool:
        return isinstance(self.error, NeedsChoice) and self.error.hint == hint

    def _holds_labels_of_photo(self) -> bool:
        """A COCO file may have the next photo's labels too."""
        labels = self.files.get("labels")
        return "photo" in self.files and labels is not None and suffix_of(labels.name) != ".json"

    def _labelled(self, scene: Scene) -> Scene:
        if "labels" not in self.files:
            return scene
        scene = replace(scene, photo_name=scene.photo_name or self.files["photo"].name)
        labels = read_labels_for(scene, self.files["labels"], self.label_remarks.append)
        return replace(scene, labels=labels)

    def _open(self) -> Reader | None:
        photo = self.files.get("photo")
        if "raw" in self.files:
            return scene_reader(photo, self.files["raw"])
        if photo is None:
            return None
        image, model = read_image(photo), self.files.get("model")
        if model is BUILT_IN:
            from nms_core.detectors.torchvision_model import TorchvisionDetector

            scene = Scene(image, TorchvisionDetector().capture(image))
            return lambda hints: scene
        if model is not None:
            from nms_core.detectors.onnx_model import OnnxDetector

            read = OnnxDetector(model).reader(image)
            return lambda hints: Scene(image, *read(hints))
        return None
