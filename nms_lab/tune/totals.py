"""The totals over the whole set, which the viewer asks for all through a drag."""

from dataclasses import replace

from nms_core.tuning.dataset import FLOOR
from nms_lab.i18n import _, sentences
from nms_lab.options import from_query, to_query
from nms_lab.tune import study
from nms_lab.viewer.storyboard import Message


def answer(question: Message) -> Message:
    found = study.find(question["study"])
    if found is None:
        return {"error": _("This upload is no longer on the server. Upload it again.")}
    settings = from_query(question["settings"])[0]
    if question["ask"] == "map":  # asked for on release only: it has many more boxes to match
        precision = found.mean_ap(replace(settings, conf_thres=FLOOR))
        values = {key: f"{value:.3f}" for key, value in precision._asdict().items()}
        return {"text": _("mAP {map}, mAP50 {map50}, at confidence {conf}", **values, conf=FLOOR)}
    total = found.judged(settings, float(question["settings"]["match"])).total
    if found.dataset.labelled:
        ratios = {_("Precision"): total.precision, _("Recall"): total.recall, "F1": total.f1}
        tiles = [(label, f"{value:.3f}") for label, value in ratios.items()]
        counts = {key: f"{getattr(total, key):,}" for key in ("right", "false", "missed")}
        line = _("{right} right, {false} false, {missed} missed", **counts)
    else:
        each = total.boxes / len(found.dataset.entries)
        tiles, line = [(_("Boxes kept"), f"{total.boxes:,}"), (_("Per image"), f"{each:.1f}")], ""
    notes = [
        (_("Only candidates above {floor} are loaded.", floor=FLOOR), settings.conf_thres < FLOOR),
        (_("A class filter is on, under More."), settings.classes is not None),
        (_("Merge drops boxes that stand alone."), settings.merge and settings.redundant),
    ]
    return {
        "settings": to_query(settings),
        "kept": total.boxes,
        "tiles": tiles,
        "line": line,
        "note": sentences(*(note for note, applies in notes if applies)),
    }
