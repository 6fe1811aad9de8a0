"""Sentences about a trace, with its real numbers."""

from nms_lab.narration.narrator import Narrator, assumptions

__all__ = ["Narrator", "assumptions"]
