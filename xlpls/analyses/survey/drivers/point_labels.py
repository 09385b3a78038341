"""What to write beside the points of the importance-performance chart."""

from typing import TypeAlias

import numpy as np

from xlpls.analyses.survey.phrases import text_width
from xlpls.core.arrays import Array

Span: TypeAlias = tuple[float, float, float]  # left, right and level, as fractions of the plot

WIDEST_LABEL = 28  # letters
NEAR = 0.03  # of the plot, within which points look like one


def point_labels(
    names: list[str], numbers: list[str], places: Array, letters: int, lines: int
) -> list[str]:
    """Each point's name where it has room, or else its number. Earlier points choose first.

    Points on top of each other share a label, and one in a crowd may get a blank. `places` are
    fractions of a plot that holds so many letters and lines.
    """
    dots = [(x - 0.008, x + 0.008, y) for x, y in places.tolist()]
    labels, taken = [" "] * len(names), dict[int, Span]()

    def write(i: int, text: str) -> bool:
        others = [span for k, span in taken.items() if k != i] + dots
        for start, end, level in _spots(places[i], text_width(text) / letters, 0.9 / lines):
            covers = (a < end and start < b and abs(level - c) < 0.8 / lines for a, b, c in others)
            if text_width(text) <= WIDEST_LABEL and not any(covers):
                labels[i], taken[i] = text, (start, end, level)
                return True
        return False

    for i, number in enumerate(numbers):
        if not write(i, number):
            distances = np.hypot(*(places - places[i]).T)
            for k in sorted((k for k in taken if distances[k] < NEAR), key=distances.__getitem__):
                if write(k, f"{labels[k]}, {number.lstrip('#')}"):
                    break
    for i, name in enumerate(names):
        if labels[i] == numbers[i]:
            write(i, name)
    return labels


def _spots(place: Array, width: float, line: float) -> list[Span]:
    """To the right, to the left, above and below, as far as they lie within the plot."""
    x, y = place.tolist()
    starts = [(x + 0.009, y), (x - 0.009 - width, y)]
    starts += [(x - width / 2, y + line), (x - width / 2, y - line)]
    return [(start, start + width, level) for start, level in starts if 0 <= start <= 1 - width]
