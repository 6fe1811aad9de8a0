"""Which cell of the map to deploy, and whether it really beats the current settings.

The best cell flatters itself, since it was chosen on the images that score it. So the gain is
measured by cross-validation: each fifth of the images is scored at the cell that the other four
fifths choose. Resampling the images then gives an interval.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from nms_core.arrays import Flags
from nms_core.tuning.matching import Doubles
from nms_core.tuning.metrics import Judged, Tally
from nms_core.tuning.sweep import Cell, Sweep

FOLDS = 5
RESAMPLES = 1000
INTERVAL = (2.5, 97.5)


@dataclass(frozen=True)
class Goal:
    """The best F1, or with a floor, the best recall at no less than that precision."""

    precision_floor: float | None = None

    def value(self, tally: Tally) -> Any:
        return tally.f1 if self.precision_floor is None else tally.recall

    def rating(self, tally: Tally) -> Any:
        """Any cell that meets the floor beats all that do not, and of those the nearest wins."""
        if self.precision_floor is None:
            return tally.f1
        return np.where(tally.precision >= self.precision_floor, tally.recall, tally.precision - 2)


@dataclass(frozen=True)
class Gain:
    """In the goal's value over the current settings, on images that the choice did not see."""

    value: float
    low: float
    high: float
    unseen: Tally

    @property
    def is_noise(self) -> bool:
        return self.low <= 0 <= self.high


@dataclass(frozen=True, eq=False)
class Advice:
    cell: Cell
    best: Tally
    now: Tally
    finds_objects: bool  # False if no cell finds any, which leaves nothing to choose by
    reached: bool  # False if no cell meets the floor
    plateau: Flags  # the cells within one standard error of the best
    gain: Gain | None  # None with too few images to hold any out


def advise(swept: Sweep, current: Judged, goal: Goal) -> Advice:
    """`current` is the dataset at the current settings."""
    total, images = swept.total, swept.by_image
    nearness = swept.nearness(current.settings)
    ratings = goal.rating(total)
    cell = best_cell(ratings, nearness)
    error = np.std(goal.value(_resampled(images.at(cell))))
    plateau = (ratings >= ratings[cell] - error) & (ratings >= 0)
    enough = len(images.objects) >= FOLDS
    gain = _gain(images, current.by_image().at(0), goal, nearness) if enough else None
    finds_objects, reached = bool(total.right.any()), bool(ratings[cell] >= 0)
    return Advice(cell, total.at(cell), current.total, finds_objects, reached, plateau, gain)


def best_cell(ratings: Doubles, nearness: Doubles) -> Cell:
    """A tie goes to the higher confidence, and then to the IoU nearest the current one."""
    rows, confs = np.nonzero(ratings == ratings.max())
    best = np.lexsort((nearness[rows], confs))[-1]
    return int(rows[best]), int(confs[best])


def _gain(images: Tally, current: Tally, goal: Goal, nearness: Doubles) -> Gain:
    folds = np.random.default_rng(0).permutation(len(images.objects)) % FOLDS
    unseen = Tally(np.empty_like(folds), np.empty_like(folds), images.objects)
    for fold in range(FOLDS):
        held_out = folds == fold
        seen = Tally(*(np.sum(counts, axis=-1, where=~held_out) for counts in images))
        chosen = images.at(best_cell(goal.rating(seen), nearness))
        unseen.right[held_out], unseen.false[held_out] = (part[held_out] for part in chosen[:2])
    gains = goal.value(_resampled(unseen)) - goal.value(_resampled(current))
    low, high = np.percentile(gains, INTERVAL).tolist()
    gain = goal.value(unseen.pooled()) - goal.value(current.pooled())
    return Gain(float(gain), low, high, unseen.pooled())


def _resampled(by_image: Tally) -> Tally:
    """The totals of many resamplings of the images: the same ones each time, so they pair up."""
    count = len(by_image.objects)
    drawn = np.random.default_rng(1).integers(count, size=(RESAMPLES, count), dtype=np.int32)
    return Tally(*(counts[drawn].sum(axis=1) for counts in by_image))
