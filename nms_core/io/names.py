"""Class names."""

from nms_core.errors import InputError
from nms_core.io.files import File

COCO_NAMES = (
    "person", "bicycle", "car", "motorcycle", "airplane", "bus", "train", "truck", "boat",
    "traffic light", "fire hydrant", "stop sign", "parking meter", "bench", "bird", "cat",
    "dog", "horse", "sheep", "cow", "elephant", "bear", "zebra", "giraffe", "backpack",
    "umbrella", "handbag", "tie", "suitcase", "frisbee", "skis", "snowboard", "sports ball",
    "kite", "baseball bat", "baseball glove", "skateboard", "surfboard", "tennis racket",
    "bottle", "wine glass", "cup", "fork", "knife", "spoon", "bowl", "banana", "apple",
    "sandwich", "orange", "broccoli", "carrot", "hot dog", "pizza", "donut", "cake", "chair",
    "couch", "potted plant", "bed", "dining table", "toilet", "tv", "laptop", "mouse", "remote",
    "keyboard", "cell phone", "microwave", "oven", "toaster", "sink", "refrigerator", "book",
    "clock", "vase", "scissors", "teddy bear", "hair drier", "toothbrush",
)  # fmt: skip


def usual_names(class_count: int) -> tuple[str, ...]:
    """COCO's names where there are 80 classes, and otherwise the class numbers."""
    return COCO_NAMES if class_count == len(COCO_NAMES) else tuple(map(str, range(class_count)))


def read_names(file: File) -> tuple[str, ...]:
    """One name a line."""
    try:
        lines = file.data.decode("utf-8-sig").splitlines()
    except UnicodeDecodeError as error:
        raise InputError("{file} is not UTF-8 text. Save it as UTF-8.", file=file.name) from error
    return tuple(line.strip() for line in lines if line.strip())
