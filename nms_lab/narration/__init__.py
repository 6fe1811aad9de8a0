"""Sentences about a trace, with its real numbers."""

from nms_lab.narration.narrator import Narrator

__all__ = ["Narrator"]
