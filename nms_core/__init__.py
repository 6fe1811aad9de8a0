"""Non-Maximum Suppression that is exact, fast, and able to explain itself."""

from nms_core.api import explain, nms, non_max_suppression, soft_nms
from nms_core.records import Decay, Fate, Step, Verdict
from nms_core.settings import Settings
from nms_core.trace import Trace

__all__ = [
    "Decay",
    "Fate",
    "Settings",
    "Step",
    "Trace",
    "Verdict",
    "explain",
    "nms",
    "non_max_suppression",
    "soft_nms",
]
