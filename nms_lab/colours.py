"""The colour of each class, the same in the viewer and in exported pictures."""

import numpy as np

from nms_core.predictions import Predictions

# Okabe and Ito's colours, which all kinds of colour vision tell apart. Their vermilion is left
# out: it marks removed boxes.
PALETTE = ("#56B4E9", "#F0E442", "#00B386", "#D98CB6", "#E69F00", "#DDDDDD")


def class_colours(predictions: Predictions) -> dict[int, str]:
    """Every class, the scene's best first, so that those on screen get different colours."""
    summary = predictions.summary
    best = np.zeros(predictions.class_count, np.float32)
    np.maximum.at(best, summary.best_class[summary.finite], summary.best_score[summary.finite])
    best_first = np.argsort(-best, kind="stable").tolist()
    return {cls: PALETTE[place % len(PALETTE)] for place, cls in enumerate(best_first)}
