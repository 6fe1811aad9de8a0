"""Finding a scene by its key: a sample's name, or the secret key of a visitor's upload."""

import secrets
from weakref import WeakValueDictionary

from nms_core.scene import Scene
from nms_lab.samples import SAMPLES, load_sample

# Only the visitor's session holds an upload, so it is freed when they leave or replace it.
_uploads: WeakValueDictionary[str, Scene] = WeakValueDictionary()


def publish(scene: Scene) -> str:
    key = secrets.token_urlsafe(16)
    _uploads[key] = scene
    return key


def find(key: str) -> Scene | None:
    return load_sample(key) if key in SAMPLES else _uploads.get(key)
