"""A user's file as text."""

from charset_normalizer import from_bytes

from nms_core.errors import InputError
from nms_core.io.files import File

MAX_MEGABYTES = 200
# Unicode, and the everyday part of what Chinese Windows saves. The rest of GBK, or a Western code
# page, would let accented names and Chinese ones pass for each other. Such a file is refused.
ENCODINGS = ["utf_8", "utf_16", "utf_32", "gb2312"]


def read_text(file: File, may_be_empty: bool = False) -> str:
    if len(file.data) > MAX_MEGABYTES * 10**6:
        raise InputError(
            "{file} is over {limit} MB of text. Save only what belongs to this photo.",
            file=file.name,
            limit=MAX_MEGABYTES,
        )
    # No threshold: rows of numbers and quotes would count as too messy to be text.
    matches = from_bytes(file.data, cp_isolation=ENCODINGS, threshold=float("inf"))
    # UTF-8's accented letters are valid GB 2312 as well, and can score better as Chinese.
    match = min(matches, key=lambda each: each.encoding == "gb2312", default=None)
    if match is None or "\0" in (text := str(match)):
        raise InputError("{file} is not UTF-8 text. Save it as UTF-8.", file=file.name)
    if not (may_be_empty or text.strip()):
        raise InputError("{file} is empty. Save it again.", file=file.name)
    return text


def encodable(text: str) -> str:
    """An escape in JSON, YAML or Python can spell half a character, which nothing can write."""
    return text.encode(errors="backslashreplace").decode()
