"""How a file was read, and which parts of that were guesses."""

from nms_core.reading import Reading
from nms_lab.i18n import N_, _

HINTS = {
    "layout": N_("Layout"),
    "input_size": N_("Input size"),
    "fit": N_("Photo fit"),
    "box_format": N_("Box format"),
    "image": N_("Image"),
}
CHOICES = {
    "centred": N_("Centred letterbox"),
    "top-left": N_("Padded from the top left"),
    "stretch": N_("Stretched"),
    "photo": N_("The photo's own pixels"),
    "xyxy": N_("Two corners"),
    "xywh": N_("Left, top, width, height"),
    "cxcywh": N_("Centre, width, height"),
}


def used_values(reading: Reading) -> dict[str, str]:
    """The hints that apply to the file, each as a user would type it."""
    values = {hint: getattr(reading.used, hint) for hint in HINTS}
    return {
        hint: "{}x{}".format(*value) if isinstance(value, tuple) else value
        for hint, value in values.items()
        if value is not None
    }


def choice_title(value: str) -> str:
    return _(CHOICES[value]) if value in CHOICES else value


def facts(reading: Reading, only_guesses: bool = False) -> str:
    """As in "Layout: yolov5 · Photo fit: Centred letterbox (a guess)"."""
    parts = []
    for hint, value in used_values(reading).items():
        shown = {"hint": _(HINTS[hint]), "value": value if hint == "image" else choice_title(value)}
        if hint in reading.guessed:
            parts.append(_("{hint}: {value} (a guess)", **shown))
        elif not only_guesses:
            parts.append(_("{hint}: {value}", **shown))
    return " · ".join(parts)


def remarks(reading: Reading) -> list[str]:
    said = [_(remark.template, **remark.values) for remark in reading.remarks]
    if "names" in reading.guessed:
        said.append(_("The file has no class names, so COCO's were taken as a guess."))
    return said
