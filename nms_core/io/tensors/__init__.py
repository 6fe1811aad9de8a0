"""Tensors that users saved from their own detectors.

`loading` turns a file into arrays, and `selection` finds one image's table among them. `raw` or
`finished` works out what its columns mean, and `placement` lays the boxes over the photo.
"""

from nms_core.io.tensors.loading import SUFFIXES, load_arrays
from nms_core.io.tensors.reader import read_tensor

__all__ = ["SUFFIXES", "load_arrays", "read_tensor"]
