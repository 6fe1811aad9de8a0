"""A recommendation in words, for the Tune page and the `tune` command."""

import numpy as np

from nms_core import Settings
from nms_core.tuning.advice import Advice, Goal
from nms_core.tuning.dataset import Dataset
from nms_core.tuning.metrics import Tally
from nms_core.tuning.sweep import CONFS, Sweep, axis
from nms_lab.i18n import _, listed, ngettext, sentences
from nms_lab.narration.numbers import threshold
from nms_lab.options import OPTIONS, to_query


def size(dataset: Dataset) -> str:
    images = ngettext("{count} image", "{count} images", len(dataset.entries))
    objects = ngettext("{count} object", "{count} objects", int(dataset.objects_by_image.sum()))
    return listed([images, objects if dataset.labelled else _("no labels")])


def nothing_found() -> str:
    return _(
        "No cell of the map finds any object, so there is nothing to recommend. Check the labels, "
        "the class filter and how the predictions are read."
    )


def choice(settings: Settings) -> str:
    value = threshold(getattr(settings, axis(settings)))
    conf, name = threshold(settings.conf_thres), _axis_name(settings)
    return _("Confidence {conf}, {axis} {value}", conf=conf, axis=name, value=value)


def _axis_name(settings: Settings) -> str:
    return "σ" if axis(settings) == "sigma" else "IoU"


def scores(tally: Tally) -> str:
    ratios = {name: f"{getattr(tally, name):.3f}" for name in ("f1", "precision", "recall")}
    return _("F1 {f1}, precision {precision}, recall {recall}.", **ratios)


def plateau(advice: Advice, swept: Sweep) -> str:
    """Along the best cell's own row and column, since the plateau is no rectangle."""
    row, column = advice.cell
    return _(
        "As good: confidence {confs}, or {axis} {values}.",
        confs=_span(np.extract(advice.plateau[row], CONFS)),
        axis=_axis_name(swept.base),
        values=_span(np.extract(advice.plateau[:, column], swept.values)),
    )


def _span(values: np.ndarray) -> str:
    return "–".join(threshold(end) for end in sorted({values.min(), values.max()}))


def gain(advice: Advice, goal: Goal) -> str:
    found, floor = advice.gain, goal.precision_floor
    if not advice.reached:
        return _("No cell reaches a precision of {floor}. This one comes nearest.", floor=floor)
    if found is None:
        return _("There are too few images to tell a gain from noise.")
    measured = _(
        "On images that the choice did not see, {measure} changes by {gain} (95% interval {low} "
        "to {high}).",
        measure="F1" if floor is None else _("recall"),
        **{"gain": f"{found.value:+.3f}", "low": f"{found.low:+.3f}", "high": f"{found.high:+.3f}"},
    )
    there = _("Precision there is {precision}.", precision=f"{found.unseen.precision:.3f}")
    return sentences(measured, "" if floor is None else there, _verdict(advice, goal))


def _verdict(advice: Advice, goal: Goal) -> str:
    if goal.precision_floor is not None and advice.now.precision < goal.precision_floor:
        return _("Your settings are under the floor, at {now}.", now=f"{advice.now.precision:.3f}")
    if advice.gain is None or advice.gain.is_noise:
        return _("That is noise: your settings are as good.")
    return _("The gain is real.") if advice.gain.low > 0 else _("Keep your settings.")


def difference(one: Settings, other: Settings) -> str:
    before, after = to_query(one), to_query(other)
    changed = [
        f"{_(option.label)} {before[option.key] or '–'} → {after[option.key] or '–'}"
        for option in OPTIONS
        if before[option.key] != after[option.key]
    ]
    return listed(changed) or _("These are your settings. Move a slider to see what it changes.")


def trade(gained: int, lost: int, false: int) -> str:
    return _(
        "Objects gained: {gained}. Lost: {lost}. False boxes: {false}.",
        gained=f"{gained:,}",
        lost=f"{lost:,}",
        false=f"{false:+,}",
    )
