"""Numbers written so that a comparison reads true."""

import numpy as np


def threshold(value: float) -> str:
    return np.format_float_positional(np.float32(value), min_digits=2)


def score(value: float) -> str:
    """Two decimals, or two significant digits for what would show as 0.00."""
    return f"{value:.2g}" if 0 < abs(value) < 0.01 else f"{value:.2f}"


def beside(value: float, limit: float, digits: int = 2) -> str:
    """`value` with as many digits as it takes to show which side of `limit` it is on."""
    exact, shown = np.float32(limit), float(threshold(limit))
    side = np.sign(np.float32(value) - exact)
    for text in (score(value), *(f"{value:.{more}f}" for more in range(3, 9)))[digits - 2 :]:
        if np.sign(float(text) - shown) == side:
            return text
    return threshold(value)


def briefly(value: float, limit: float) -> str:
    """The same for a narrow column, where the digits of a tiny value would be noise."""
    return "<0.01" if 0 < value < 0.01 <= limit else beside(value, limit)


def against(value: float, limit: float, digits: int = 2) -> str:
    """As in "0.52 > 0.45" or "0.449 ≤ 0.45"."""
    sign = ">" if np.float32(value) > np.float32(limit) else "≤"
    return f"{beside(value, limit, digits)} {sign} {threshold(limit)}"
