"""The chart table of arrows from the origin, one for each variable that is drawn."""

from collections.abc import Sequence

import numpy as np

from xlpls.analyses.common.clouds import MOST_ARROWS
from xlpls.analyses.common.live_labels import LivePlot
from xlpls.catalogue.table import Table
from xlpls.core.arrays import Array, Indices
from xlpls.language import _

# The ends, then the whole line (origin, tip, barb, tip, barb), then the centre of the label.
ARROW_COLUMNS = ("x", "x", "y", "y", *["line x"] * 5, *["line y"] * 5, "label x", "label y")
ARROW_ROOM = MOST_ARROWS, len(ARROW_COLUMNS)

# Calc draws no arrowheads in a chart, so they are part of the line.
_BARB_ANGLE, _BARB_LENGTH = np.radians(22), 0.04  # of the chart's reach
# Of many variables, those drawn are this long beside the longest, and this far from each other.
_LONG_ENOUGH, _APART = 0.6, 0.12


def arrows(
    titles: Sequence[str], labels: Sequence[str], tips: Array, reach: float, live: LivePlot | None
) -> Table:
    """`reach` is how far from the origin the furthest point lies. `live` is a template's plot."""
    centres = live.arrow_labels(labels, tips) if live else tips
    if not len(tips):  # a chart needs cells to read
        labels, (tips, centres) = [" "], np.full((2, 1, 2), np.nan)
    ends = tips @ [1, 1j]
    barb = np.minimum(_BARB_LENGTH * reach, np.abs(ends) / 2) * np.exp(1j * np.angle(ends))
    left, right = (ends - barb * np.exp(side * 1j * _BARB_ANGLE) for side in (1, -1))
    line = np.column_stack([0 * ends, ends, left, ends, right])
    values = np.hstack([line.real[:, :2], line.imag[:, :2], line.real, line.imag, centres])
    headers = [_("From"), titles[0], _("From"), titles[1], *"xxxxxyyyyyxy"]
    return Table(_("Variable"), headers, labels, values)


def best_shown(correlations: Array, most: int, featured: Sequence[int]) -> Indices:
    """All, or the `featured` variables and those that the plane shows best and that hide none."""
    if len(correlations) <= most:
        return np.arange(len(correlations))
    lengths = np.hypot(*correlations.T)
    free = np.argsort(-lengths, kind="stable")
    free = free[lengths[free] >= _LONG_ENOUGH * lengths.max()]
    waiting, chosen = list(featured), list[int]()
    while waiting or (free.size and len(chosen) < min(most, MOST_ARROWS)):
        chosen.append(waiting.pop() if waiting else int(free[0]))
        free = free[np.hypot(*(correlations[free] - correlations[chosen[-1]]).T) >= _APART]
    return np.sort(chosen)
