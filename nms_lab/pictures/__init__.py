"""Pictures to take away: before and after as a PNG, and the steps as a GIF."""

import cv2

from nms_core import Settings
from nms_core.scene import Scene
from nms_lab.pictures import gif, slides
from nms_lab.pictures.panels import Panels
from nms_lab.pictures.sheet import Sheet
from nms_lab.viewer.frames import View

# The longest side of each of the two photos, in pixels.
STILL_SIDE, ANIMATION_SIDE = 760, 520


def before_and_after(scene: Scene, settings: Settings) -> bytes:
    """A PNG of the candidates beside the detections."""
    view = View(scene.capture, settings)
    result = slides.result(view)
    sheet = Sheet(view, Panels(scene, view, STILL_SIDE), [result])
    return cv2.imencode(".png", sheet.draw(result))[1].tobytes()


def animation(scene: Scene, settings: Settings) -> bytes:
    """A looping GIF of the overview, the iterations, the merge step and the result."""
    view = View(scene.capture, settings)
    story = slides.story(view)
    sheet = Sheet(view, Panels(scene, view, ANIMATION_SIDE), story)
    return gif.encode([sheet.draw(slide) for slide in story], [slide.seconds for slide in story])
