"""Finding one image's predictions among a file's arrays, and making one table of them."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nms_core.arrays import Floats, to_float32
from nms_core.errors import InputError, NeedsChoice
from nms_core.io.tensors.loading import Arrays
from nms_core.io.tensors.values import are_ids
from nms_core.reading import FileLayout

MAX_IMAGES = 4096


@dataclass(frozen=True)
class Selection:
    table: Floats  # two axes, either way round
    layout: FileLayout | None = None  # where separate arrays have told it
    batched: bool = False
    image: str | None = None
    images: tuple[str, ...] = ()


def select(name: str, arrays: Arrays, image: str | None) -> Selection:
    numbers = {key: array for key, array in arrays.items() if array.dtype.kind in "fiu"}
    if not numbers:
        raise InputError(
            "{file} holds no array of numbers. Save the detector's raw output.", file=name
        )
    entries = _list_of_images(numbers)
    if not entries:
        return _from_batch(name, numbers, image)
    if image is None and all(a.ndim == 2 and a.shape[1] == 5 for a in numbers.values()):
        raise _images_or_classes(name, len(entries))
    image, images = choose_image(name, len(entries), image)
    return replace(_from_batch(name, entries[int(image or 0)], None), image=image, images=images)


def choose_image(name: str, count: int, image: str | None) -> tuple[str | None, tuple[str, ...]]:
    """The chosen index and all that there are, or neither where there is only one image."""
    images = tuple(map(str, range(count)))
    if count == 1 and image in (None, "0"):
        return None, ()
    if image not in images:
        raise NeedsChoice(
            "{file} holds a batch of size {count}. Choose an image from 0 to {last}.",
            hint="image",
            choices=images,
            file=name,
            count=count,
            last=count - 1,
        )
    return image, images


def _images_or_classes(name: str, count: int) -> NeedsChoice:
    return NeedsChoice(
        "{file} holds {count} lists of boxes and scores. If each is one class, as in mmdetection, "
        "save them as one array of x1, y1, x2, y2, score, class. If each is one image, choose it.",
        hint="image",
        choices=tuple(map(str, range(count))),
        file=name,
        count=count,
    )


def wrong_shape(name: str, shape: tuple[int, ...]) -> InputError:
    return InputError(
        "{file} has shape {shape}. Save an output with a box and its scores for each prediction, "
        "such as (1, 25200, 85), (1, 84, 8400) or (n, 6).",
        file=name,
        shape=shape,
    )


def _list_of_images(arrays: Arrays) -> list[Arrays]:
    """The file's entries if they are all alike, as in the list that torchvision returns."""
    entries: dict[str, Arrays] = {}
    for key, array in arrays.items():
        entry, _, rest = key.partition(".")
        entries.setdefault(entry, {})[rest] = array
    kinds = {_kind_of(entry) for entry in entries.values()}
    return list(entries.values()) if len(entries) > 1 and len(kinds) == 1 and all(kinds) else []


def _kind_of(entry: Arrays) -> tuple[object, ...]:
    """What two images' entries would share. Empty if this cannot be a whole image's."""
    if len(entry) > 1:
        return tuple(entry)
    (array,) = entry.values()
    is_table = array.ndim in (2, 3) and array.shape[-1] > 4
    return array.shape[1:] if is_table else ()


def _from_batch(name: str, arrays: Arrays, image: str | None) -> Selection:
    parts = _boxes_and_scores(name, arrays) or [_prediction(name, arrays)]
    batched = parts[0].ndim == 3
    count = len(parts[0]) if batched else 1
    if not 0 < count <= MAX_IMAGES:
        raise wrong_shape(name, parts[0].shape)
    image, images = choose_image(name, count, image)
    first, *others = (to_float32(part[int(image or 0)] if batched else part) for part in parts)
    if not others:
        return Selection(first, None, batched, image, images)
    layout: FileLayout = "scores" if others[0].ndim == 2 else "finished"
    return Selection(np.column_stack([first, *others]), layout, batched, image, images)


def _prediction(name: str, arrays: Arrays) -> NDArray[Any]:
    """A model returns its prediction first. Going by key would find YOLOv8's undecoded "boxes"."""
    floats_first = sorted(arrays.values(), key=lambda array: array.dtype.kind != "f")
    for array in floats_first:
        if array.ndim in (2, 3):
            return _not_quantised(name, array)
        if array.ndim == 4 and array.shape[:2] == (1, 1):  # onnxruntime's whole list of outputs
            return _not_quantised(name, array[0])
    shape = next(iter(arrays.values())).shape
    if len(shape) < 4:
        raise wrong_shape(name, shape)
    raise InputError(
        "{file} has shape {shape}, as undecoded head maps do. "
        "Save the first output of the model in eval mode, or export it with its decoding.",
        file=name,
        shape=shape,
    )


def _boxes_and_scores(name: str, arrays: Arrays) -> list[NDArray[Any]]:
    """Boxes and a matrix of scores; or boxes, scores and classes; or nothing."""
    parent = next(iter(arrays)).rpartition(".")[0]
    siblings = {key: array for key, array in arrays.items() if key.rpartition(".")[0] == parent}
    four_wide = {key: a for key, a in siblings.items() if a.ndim in (2, 3) and a.shape[-1] == 4}
    if not four_wide:
        return []
    boxes = siblings.pop(_key_with("box", four_wide))
    vectors = {key: a for key, a in siblings.items() if a.shape == boxes.shape[:-1]}
    matrices = {key: a for key, a in siblings.items() if a.shape[:-1] == boxes.shape[:-1]}
    if vectors:
        return [boxes, *_scores_and_classes(name, vectors)]
    if matrices:
        return [boxes, _not_quantised(name, matrices[_key_with("score", matrices)])]
    return []


def _scores_and_classes(name: str, vectors: Arrays) -> list[NDArray[Any]]:
    """By their keys, or else the classes are the ones in whole numbers."""
    fractions_first = dict(sorted(vectors.items(), key=lambda item: are_ids(item[1])))
    scores = _not_quantised(name, fractions_first.pop(_key_with("score", fractions_first)))
    if not fractions_first:
        return [scores, np.zeros_like(scores)]
    named = [key for key in fractions_first if any(w in key for w in ("label", "class", "cls"))]
    return [scores, fractions_first[(named or list(fractions_first))[0]]]


def _key_with(word: str, arrays: Arrays) -> str:
    """The first key that has this word in it, or else the first key."""
    return max(arrays, key=lambda key: word in key.lower())


def _not_quantised(name: str, array: NDArray[Any]) -> NDArray[Any]:
    if array.dtype.kind != "f":
        raise InputError(
            "{file} holds {dtype} values, as a quantised model gives. "
            "Save (output - zero_point) * scale as floating-point numbers.",
            file=name,
            dtype=array.dtype,
        )
    return array
