"""Non-Maximum Suppression that is exact, fast, and able to explain itself."""

from nms_core.api import explain, nms, non_max_suppression
from nms_core.settings import Settings
from nms_core.trace import Fate, Step, Trace, Verdict

__all__ = [
    "Fate",
    "Settings",
    "Step",
    "Trace",
    "Verdict",
    "explain",
    "nms",
    "non_max_suppression",
]
