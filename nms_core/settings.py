"""Everything that a user can tune."""

from dataclasses import dataclass
from typing import Literal, get_args

from nms_core import checks

Method = Literal["greedy", "diou", "ios", "soft_linear", "soft_gaussian", "fast"]
METHODS: tuple[Method, ...] = get_args(Method)
SOFT_METHODS: tuple[Method, ...] = ("soft_linear", "soft_gaussian")


@dataclass(frozen=True)
class Settings:
    """The options of one run, checked when made. Both thresholds are strict: "above"."""

    conf_thres: float = 0.25
    """A candidate needs an objectness and a score above this."""
    iou_thres: float = 0.45
    """The overlap allowed: a box that overlaps a kept one by more is removed."""
    classes: tuple[int, ...] | None = None
    """Only these classes become candidates. None means all."""
    agnostic: bool = False
    """Boxes of different classes remove each other too."""
    multi_label: bool = False
    """A row gives a candidate for each class that passes, not only for its best."""
    max_det: int = 300
    """The loop ends when it has kept this many."""
    merge: bool = False
    """A kept box moves to the score-weighted mean of the candidates that overlap it."""
    redundant: bool = True
    """With `merge`, a kept box that only itself supports is dropped."""
    max_nms: int = 30000
    """Only this many candidates, the best, enter the loop."""
    max_wh: float | None = None
    """Separate classes as YOLOv5 does, by moving each box class x `max_wh`. None is exact."""
    method: Method = "greedy"
    """What a winner does to its rivals. `nms_core.textbook` has each in a few lines."""
    sigma: float = 0.5
    """For `soft_gaussian`: a score is multiplied by exp(-IoU² / sigma)."""
    beta: float = 1.0
    """For `diou`: the power of the distance penalty."""

    def __post_init__(self) -> None:
        plain = vars(self)  # the way to write to a frozen dataclass
        for name in ("conf_thres", "iou_thres"):
            plain[name] = checks.fraction(name, plain[name])
        for name in ("max_det", "max_nms"):
            plain[name] = checks.count(name, plain[name])
        for name in ("agnostic", "multi_label", "merge", "redundant"):
            plain[name] = checks.flag(name, plain[name])
        if self.classes is not None:
            plain["classes"] = checks.class_ids("classes", self.classes)
        if self.max_wh is not None:
            plain["max_wh"] = checks.positive("max_wh", self.max_wh)
        for name in ("sigma", "beta"):
            plain[name] = checks.positive(name, plain[name])
        checks.choice("method", self.method, METHODS)
        if self.merge and self.is_soft:
            raise ValueError(
                f"merge cannot be used with method {self.method!r}: "
                "it would move the softened boxes onto each other"
            )

    @property
    def is_soft(self) -> bool:
        return self.method in SOFT_METHODS
