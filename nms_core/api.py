"""The public functions: they check their arguments, choose a backend and answer in kind."""

from collections.abc import Sequence
from importlib.util import find_spec
from typing import Any, Literal, get_args

from nms_core import checks, pipeline
from nms_core.arrays import Array, Floats, as_array, is_tensor, like, to_float32
from nms_core.backends import cpu
from nms_core.predictions import (
    Layout,
    Predictions,
    check_batch,
    check_image,
    class_count,
    prior_rows,
)
from nms_core.results import Run
from nms_core.settings import SOFT_METHODS, Method, Settings
from nms_core.trace import Trace

Backend = Literal["auto", "cpu", "triton", "torchvision"]
BACKENDS: tuple[Backend, ...] = get_args(Backend)


def non_max_suppression(
    prediction: Array,
    conf_thres: float = 0.25,
    iou_thres: float = 0.45,
    classes: Any = None,
    agnostic: bool = False,
    multi_label: bool = False,
    labels: Sequence[Any] = (),
    max_det: int = 300,
    *,
    merge: bool = False,
    redundant: bool = True,
    max_nms: int = 30000,
    max_wh: float | None = None,
    method: Method = "greedy",
    sigma: float = 0.5,
    beta: float = 1.0,
    layout: Layout = "yolov5",
    backend: Backend = "auto",
) -> list[Array]:
    """Turn a batch of raw detector output into detections.

    `prediction` is (batch, rows, 5 + classes) of centre x, centre y, width, height, objectness
    and class probabilities, or with `layout="yolov8"` (batch, 4 + classes, rows). `labels[i]`
    may hold prior labels for image i, as rows of (class, cx, cy, w, h). `Settings` describes
    the other arguments.

    Returns an (n, 6) float32 array or tensor for each image: x1, y1, x2, y2, score, class, best
    first. Equal scores go to the lower row, then the lower class.
    """
    settings = Settings(
        conf_thres, iou_thres, classes, agnostic, multi_label, max_det,
        merge, redundant, max_nms, max_wh, method, sigma, beta,
    )  # fmt: skip
    batch = check_batch(prediction, layout)
    stages = _choose(backend, batch)
    priors = _priors(labels, batch, layout)
    if backend == "triton":
        values = stages.load(batch, priors, layout)
        if stages.has_kernel(settings) and not settings.merge:
            return [like(each, batch) for each in stages.detect(values, layout, settings)]
        return [like(run.detections, batch) for run in _triton_runs(values, layout, settings)]
    detections = []
    for index, prior in enumerate(priors):
        values = _with_prior(stages, batch[index], prior, layout)
        detections.append(like(pipeline.run(stages, values, layout, settings).detections, batch))
    return detections


def explain(
    prediction: Array | Predictions,
    settings: Settings | None = None,
    *,
    labels: Any = (),
    layout: Layout = "yolov5",
    backend: Backend = "auto",
) -> Trace:
    """Run one image, with or without its batch axis, and return the trace of every row.

    `labels` holds this image's prior labels; they become the last rows. The trace reads
    `prediction` when it is asked about a row, so leave that unchanged while the trace is in use.
    """
    settings = Settings() if settings is None else settings
    if not isinstance(settings, Settings):
        raise ValueError(f"settings must be an nms_core.Settings, got {settings!r}")
    known = prediction if isinstance(prediction, Predictions) else None
    layout = known.layout if known else layout
    batch = known.batch if known else check_image(prediction, layout)
    stages = _choose(backend, batch)
    (prior,) = _priors([labels], batch, layout)
    if backend == "triton":
        (values,) = stages.load(batch, [prior], layout)
        (run,) = _triton_runs(values[None], layout, settings, trace=True)
    else:
        values = _with_prior(stages, batch[0], prior, layout)
        run = pipeline.run(stages, values, layout, settings, trace=True)
    if known is None or prior is not None:
        known = Predictions(to_float32(values), layout)
    return Trace(known, settings, run)


def nms(
    boxes: Array,
    scores: Array,
    iou_thres: float,
    *,
    classes: Array | None = None,
    max_det: int | None = None,
    backend: Backend = "auto",
) -> Array:
    """Greedy NMS on (n, 4) boxes as x1, y1, x2, y2, with (n,) scores of any finite value.

    A box is removed if its IoU with a kept box is above `iou_thres`; with `classes`, (n,) whole
    numbers, only by a box of its own class. Boxes or scores that are not finite are left out.

    Returns the int64 indices of the kept boxes, best first; equal scores go to the lower index.
    """
    boxes, scores, groups, limit = _check_boxes(
        boxes, scores, classes, max_det, backend == "triton"
    )
    threshold = checks.fraction("iou_thres", iou_thres)
    return like(_choose(backend, boxes).nms(boxes, scores, groups, threshold, limit), boxes)


def soft_nms(
    boxes: Array,
    scores: Array,
    *,
    method: Method = "soft_gaussian",
    sigma: float = 0.5,
    iou_thres: float = 0.3,
    conf_thres: float = 0.001,
    classes: Array | None = None,
    max_det: int | None = None,
    backend: Backend = "auto",
) -> tuple[Array, Array]:
    """Soft-NMS on boxes as `nms` takes them. On every backend, the CPU kernel runs the loop.

    Each kept box multiplies its rivals' scores by exp(-IoU² / `sigma`), or with `soft_linear` by
    1 - IoU where IoU is above `iou_thres`. A box stays while its score is above `conf_thres`.

    Returns the int64 indices of the kept boxes and their softened scores, best first.
    """
    boxes, scores, groups, limit = _check_boxes(boxes, scores, classes, max_det)
    checks.choice("method", method, SOFT_METHODS)
    checks.choice("backend", backend, BACKENDS)
    settings = Settings(conf_thres, iou_thres, max_det=limit, method=method, sigma=sigma)
    indices, softened = cpu.soft_nms(boxes, scores, groups, settings)
    return like(indices, boxes), like(softened, boxes)


def _check_boxes(
    boxes: Any, scores: Any, classes: Any, max_det: int | None, on_device: bool = False
) -> tuple[Array, Array, Array | None, int]:
    boxes, scores = as_array("boxes", boxes), as_array("scores", scores)
    shape = boxes.shape
    if len(shape) != 2 or shape[1] != 4:
        if shape != (0,):  # what an empty list becomes
            raise ValueError(f"boxes must have shape (n, 4), got {tuple(shape)}")
        boxes = boxes.reshape(0, 4)
    each = (shape[0],)
    if scores.shape != each:
        raise ValueError(f"scores must have shape {each}, one a box, got {tuple(scores.shape)}")
    if classes is not None:
        if on_device and is_tensor(classes) and not classes.is_floating_point():
            classes = as_array("classes", classes)  # to read its values would wait for the device
        else:
            classes = checks.whole_numbers("classes", classes)
        if classes.shape != each:
            raise ValueError(
                f"classes must have shape {each}, one a box, got {tuple(classes.shape)}"
            )
    return boxes, scores, classes, each[0] if max_det is None else checks.count("max_det", max_det)


def _choose(backend: Backend, data: Array) -> Any:
    """The backend's module. `auto` follows the data's device."""
    if backend == "auto":
        backend = "cpu" if getattr(data, "is_cpu", True) else "torchvision"
    if backend == "cpu":
        return cpu
    checks.choice("backend", backend, BACKENDS)
    if backend == "torchvision":
        from nms_core.backends import tensors  # imports torch, which takes seconds

        return tensors
    if find_spec("triton") is None:
        raise ValueError("backend 'triton' needs the triton package; 'torchvision' runs without it")
    from nms_core.backends import gpu

    gpu.check_device(data)
    return gpu


def _triton_runs(
    values: Array, layout: Layout, settings: Settings, trace: bool = False
) -> list[Run]:
    """The kernels take the batch as far as they can, and the torch stages finish each image."""
    from nms_core.backends import gpu, tensors

    return [
        pipeline.finish(tensors, candidates, settings, trace, outcome)
        for candidates, outcome in gpu.decide(values, layout, settings)
    ]


def _priors(labels: Any, batch: Array, layout: Layout) -> list[Floats | None]:
    """For each image, the raw rows that its prior labels become."""
    try:
        sizes = [] if labels is None else [0 if each is None else len(each) for each in labels]
    except TypeError:
        raise ValueError("labels must hold a table of (class, cx, cy, w, h) an image") from None
    if not sizes:
        return [None] * batch.shape[0]
    if len(sizes) != len(batch):
        raise ValueError(
            f"labels must hold a table for each of {len(batch)} images, got {len(sizes)}"
        )
    classes = class_count(batch.shape, layout)
    return [
        prior_rows(each, classes, layout) if size else None
        for each, size in zip(labels, sizes, strict=True)
    ]


def _with_prior(
    stages: pipeline.Stages, image: Array, prior: Floats | None, layout: Layout
) -> Array:
    values = stages.load(image)
    return values if prior is None else stages.append_rows(values, prior, layout)
