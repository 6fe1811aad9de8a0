"""What the lesson's viewer asks for."""

from nms_lab.classroom.lesson.course import course
from nms_lab.classroom.lesson.picture import picture
from nms_lab.i18n import _
from nms_lab.viewer.storyboard import Message


def answer(question: Message) -> Message:
    """One moment, with whatever controls the teacher has `touched` there."""
    part = course().parts.get(question["slide"])
    if part is None or question["beat"] >= len(part.moments):
        return {"error": _("The lesson's files have changed. Reload the page.")}
    moment, touched = part.moments[question["beat"]], question["touched"]
    shot = moment.shot.changed(touched) if touched else moment.shot
    earlier = moment.shot if touched else moment.earlier
    return moment.words() | {"picture": picture(shot, earlier, moment.asking)}
