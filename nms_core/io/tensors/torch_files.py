"""The files that only torch can open."""

import io
import pickle
from collections.abc import Iterator
from typing import Any

import safetensors.torch
import torch
from numpy.typing import NDArray

from nms_core.arrays import to_float32, to_numpy
from nms_core.errors import InputError
from nms_core.io.files import File
from nms_core.io.limits import check_size


def load_saved(file: File) -> dict[str, NDArray[Any]]:
    try:
        saved = torch.load(io.BytesIO(file.data), map_location="cpu", weights_only=True)
    except pickle.UnpicklingError as error:
        raise InputError(
            "{file} holds Python objects, such as a model or its Results, which are not safe to "
            "open. Save the tensor that the network returns: torch.save(model(x), path).",
            file=file.name,
        ) from error
    tensors = dict(_tensors_in(saved, (), set()))
    # A view can be far larger than the memory behind it.
    check_size(file.name, ((each.shape, each.element_size()) for each in tensors.values()))
    return {key: _to_array(tensor) for key, tensor in tensors.items()}


def load_safetensors(file: File) -> dict[str, NDArray[Any]]:
    return {key: _to_array(tensor) for key, tensor in safetensors.torch.load(file.data).items()}


def _tensors_in(
    value: object, path: tuple[str, ...], seen: set[int]
) -> Iterator[tuple[str, torch.Tensor]]:
    """Depth first. Each container is entered once, since one can hold itself."""
    if isinstance(value, torch.Tensor):
        yield ".".join(path), value
    elif isinstance(value, dict | list | tuple) and id(value) not in seen:
        seen.add(id(value))
        for key, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _tensors_in(child, (*path, str(key)), seen)


def _to_array(tensor: torch.Tensor) -> NDArray[Any]:
    if tensor.is_floating_point():
        return to_float32(tensor)
    return to_numpy(tensor.int_repr() if tensor.is_quantized else tensor)
