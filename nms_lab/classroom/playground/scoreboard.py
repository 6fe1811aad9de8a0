"""A game as the viewer shows it. What the student has yet to find is not sent."""

from collections import Counter

from nms_lab.classroom import chalk
from nms_lab.classroom.playground.game import Game
from nms_lab.classroom.playground.overlaps import worked_pair
from nms_lab.i18n import _, ngettext
from nms_lab.narration import steps
from nms_lab.viewer.frames import View
from nms_lab.viewer.storyboard import Message


def scoreboard(view: View, game: Game, with_overlaps: bool) -> Message:
    marks = chalk.marks(view) if game.over else _marks(view, game, with_overlaps)
    kinds = Counter(game.mistakes.values()) if game.over else Counter()
    return {
        "marks": sorted(marks, key=lambda mark: mark["row"]),  # best first would give it away
        "sentence": _verdict(view, game) if game.over else _prompt(view, game),
        "phase": "over" if game.over else "strike" if game.picked else "pick",
        "title": _("Result") if game.over else _("Iteration {number}", number=game.iteration),
        "feedback": game.feedback,
        "pair": game.pair and worked_pair(view, *game.pair),
        "tally": _("Right: {right} · Wrong: {wrong}", right=game.right, wrong=len(game.mistakes)),
        "kinds": [(_(kind.value), count) for kind, count in kinds.most_common()],
    }


def _marks(view: View, game: Game, with_overlaps: bool) -> list[Message]:
    winner = game.row_of(game.step.winner)
    judged = {mark["row"]: mark for mark in chalk.marks(view, game.iteration)}

    def shown(mark: Message) -> Message:
        if mark["row"] in game.found:
            return judged[mark["row"]]
        if mark["row"] == winner and game.picked:
            return mark | {"state": "winner"}  # under `fast`, even a removed box
        if mark["state"] in ("winner", "waiting") and not (game.picked and with_overlaps):
            return mark | {"state": "waiting", "note": ""}
        return mark

    return [shown(mark) for mark in chalk.marks(view, game.iteration, judged=False)]


def _prompt(view: View, game: Game) -> str:
    settings, winner = view.trace.settings, view.narrator.candidate(game.step.winner)
    if not game.picked and settings.method == "fast":
        return _("Click the box whose turn is next. In Fast NMS a removed box has its turn too.")
    if not game.picked:
        return _("Click the next winner.")
    if settings.is_soft:
        return _("Click every box whose score {winner} lowers, then Done.", winner=winner)
    return _("Click every box that {winner} removes, then Done.", winner=winner)


def _verdict(view: View, game: Game) -> str:
    if not game.right:
        return _("No box scores above the confidence threshold, so there is nothing to play.")
    totals = steps.totals(view.narrator)
    if not game.mistakes:
        return _("Finished without a mistake. {totals}", totals=totals)
    return ngettext(
        "Finished with {count} mistake. {totals}",
        "Finished with {count} mistakes. {totals}",
        len(game.mistakes),
        totals=totals,
    )
