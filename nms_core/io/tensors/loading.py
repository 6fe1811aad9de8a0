"""A file's bytes become NumPy arrays. Its content tells its kind, whatever its suffix."""

import io
import json
import zipfile
from functools import partial
from typing import Any, TypeAlias

import safetensors.numpy
from numpy.lib.format import MAGIC_PREFIX
from numpy.typing import NDArray

from nms_core.errors import InputError
from nms_core.io.files import File
from nms_core.io.limits import check_bytes, check_size
from nms_core.io.tensors.npy import read_npy

SUFFIXES = (".npy", ".npz", ".pt", ".pth", ".safetensors")
Arrays: TypeAlias = dict[str, NDArray[Any]]


def load_arrays(file: File) -> Arrays:
    """Every array in the file, depth first. A nested one has its path as its key: "1.boxes"."""
    try:
        return _load(file)
    except InputError:
        raise
    except Exception as error:  # a damaged file fails in each library in its own way
        raise InputError(
            "{file} is not a whole .npy, .npz, .pt or .safetensors file. "
            "Save the raw output again with numpy.save or torch.save.",
            file=file.name,
        ) from error


def _load(file: File) -> Arrays:
    if file.data.startswith(MAGIC_PREFIX):
        return read_npy(file.name, {"": partial(io.BytesIO, file.data)})
    if file.data.startswith(b"PK"):
        return _load_archive(file)
    return _load_safetensors(file)


def _load_archive(file: File) -> Arrays:
    """Both numpy.savez and torch.save write a zip file."""
    with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
        check_bytes(file.name, sum(member.file_size for member in archive.infolist()))
        members = archive.namelist()
        if any(member.endswith("/data.pkl") for member in members):
            from nms_core.io.tensors import torch_files  # imports torch, which takes seconds

            return torch_files.load_saved(file)
        openers = {each.removesuffix(".npy"): partial(archive.open, each) for each in members}
        return read_npy(file.name, openers)


def _load_safetensors(file: File) -> Arrays:
    """Eight bytes give the length of a JSON header, which describes each tensor."""
    header = json.loads(file.data[8 : 8 + int.from_bytes(file.data[:8], "little")])
    header.pop("__metadata__", None)
    entries = header.values()
    check_size(file.name, ((each["shape"], 8 if "64" in each["dtype"] else 4) for each in entries))
    if any(each["dtype"].startswith(("BF16", "F8")) for each in entries):  # NumPy has neither
        from nms_core.io.tensors import torch_files

        arrays = torch_files.load_safetensors(file)
    else:
        arrays = safetensors.numpy.load(file.data)
    return dict(sorted(arrays.items()))  # the format does not keep the order of saving
