"""The viewer's colours and lines, as `viewer/static/pen.js` has them."""

from dataclasses import dataclass

WHITE, INK, MUTED, SURFACE = "#FFFFFF", "#0B1118", "#5A6572", "#EDF1F6"
ORANGE = "#FF6A2B"


def bgr(colour: str) -> tuple[int, ...]:
    """A colour such as "#56B4E9", blue first as OpenCV has it."""
    return tuple(bytes.fromhex(colour[1:]))[::-1]


@dataclass(frozen=True)
class Style:
    width: int = 1
    alpha: float = 1
    dash: tuple[int, int] | None = None  # pixels on, pixels off
    colour: str | None = None  # in place of the class's own
    halo: str | None = None


# Each state has its own line, so that none depends on colour alone.
WAITING = Style(alpha=0.85)
ASIDE = Style(alpha=0.25)
DONE = Style(alpha=0.3, dash=(1, 3), colour=WHITE)
REMOVED = Style(width=2, dash=(6, 6), colour=ORANGE)
DROPPED = Style(width=3, dash=(8, 5), colour=ORANGE, halo=INK)
KEPT = Style(width=3, halo=INK)
WINNER = Style(width=4, halo=WHITE)
GHOST = Style(dash=(3, 3), colour=WHITE)
