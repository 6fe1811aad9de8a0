"""A file's bytes become NumPy arrays. Its content tells its kind, whatever its suffix."""

import io
import json
import zipfile
from typing import IO, Any, TypeAlias

import numpy as np
import safetensors.numpy
from numpy.lib import format as npy
from numpy.typing import NDArray

from nms_core.errors import InputError
from nms_core.io.files import File
from nms_core.io.limits import check_bytes, check_size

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
    if file.data.startswith(npy.MAGIC_PREFIX):
        check_size(file.name, [_npy_header(file.name, io.BytesIO(file.data))])
        return {"": _npy_array(io.BytesIO(file.data))}
    if file.data.startswith(b"PK"):
        return _load_archive(file)
    return _load_safetensors(file)


def _npy_header(name: str, stream: IO[bytes]) -> tuple[tuple[int, ...], int]:
    first_version = npy.read_magic(stream) == (1, 0)
    read = npy.read_array_header_1_0 if first_version else npy.read_array_header_2_0
    shape, _, dtype = read(stream)
    if dtype.hasobject:
        raise InputError(
            "{file} holds Python objects, which are not safe to open. "
            "Save the prediction alone, as one array of numbers.",
            file=name,
        )
    return shape, dtype.itemsize


def _npy_array(stream: IO[bytes]) -> NDArray[Any]:
    array = npy.read_array(stream, allow_pickle=False)
    if array.dtype == "V2":  # how NumPy saves bfloat16, which is the upper half of a float32
        return (array.view("<u2").astype(np.uint32) << 16).view(np.float32)
    return array


def _load_archive(file: File) -> Arrays:
    """Both numpy.savez and torch.save write a zip file."""
    with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
        check_bytes(file.name, sum(member.file_size for member in archive.infolist()))
        members = archive.namelist()
        if any(member.endswith("/data.pkl") for member in members):
            from nms_core.io.tensors import torch_files  # imports torch, which takes seconds

            return torch_files.load_saved(file)
        check_size(file.name, (_npy_header(file.name, archive.open(each)) for each in members))
        return {each.removesuffix(".npy"): _npy_array(archive.open(each)) for each in members}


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
