"""The chart table of arrows from the origin, one for each variable that is drawn."""

from collections.abc import Sequence

import numpy as np

from xlpls.analyses.common.analysis import ModelAnalysis
from xlpls.analyses.common.clouds import MOST_ARROWS, is_for_template
from xlpls.catalogue.chart_labels import BESIDE, ON_ARROW, Label, place_labels, text_size
from xlpls.catalogue.table import Table
from xlpls.core.arrays import Array, Indices
from xlpls.language import _

# The ends, then the whole line (origin, tip, barb, tip, barb), then the centre of the label.
ARROW_COLUMNS = ("x", "x", "y", "y", *["line x"] * 5, *["line y"] * 5, "label x", "label y")
ARROW_ROOM = MOST_ARROWS, len(ARROW_COLUMNS)

# Calc draws no arrowheads in a chart, so they are part of the line.
_BARB_ANGLE, _BARB_LENGTH = np.radians(22), 0.04  # of the chart's reach
# A template's square plot: about how far its axes run beyond the reach, and its pixels.
TEMPLATE_AXIS, _TEMPLATE_PLOT = 1.5, 400
# Of many variables, those drawn are this long beside the longest, and this far from each other.
_LONG_ENOUGH, _APART = 0.6, 0.12


def arrows(
    a: ModelAnalysis, titles: Sequence[str], labels: Sequence[str], tips: Array, reach: float
) -> Table:
    """`reach` is how far from the origin the chart's furthest point lies."""
    if not len(tips):  # a chart needs cells to read
        labels, tips = [" "], np.full((1, 2), np.nan)
    ends = tips @ [1, 1j]
    barb = np.minimum(_BARB_LENGTH * reach, np.abs(ends) / 2) * np.exp(1j * np.angle(ends))
    left, right = (ends - barb * np.exp(side * 1j * _BARB_ANGLE) for side in (1, -1))
    line = np.column_stack([0 * ends, ends, left, ends, right])
    is_live = is_for_template(a) and np.isfinite(tips).all()
    centres = _label_centres(labels, tips, reach) if is_live else tips
    values = np.hstack([line.real[:, :2], line.imag[:, :2], line.real, line.imag, centres])
    headers = [_("From"), titles[0], _("From"), titles[1], *"xxxxxyyyyyxy"]
    return Table(_("Variable"), headers, labels, values)


def _label_centres(names: Sequence[str], tips: Array, reach: float) -> Array:
    """A template can't move its labels when the data changes, so their places are data too."""
    scale, origin = _TEMPLATE_PLOT / (2 * TEMPLATE_AXIS * reach), np.full(2, _TEMPLATE_PLOT / 2)
    points = origin + tips * scale
    labels = [
        Label(tuple(point), text_size(name), tuple(point - origin))
        for name, point in zip(names, points, strict=True)
    ]
    lines = [(np.array([origin, point]), ON_ARROW) for point in points]
    plot, rings = (_TEMPLATE_PLOT, _TEMPLATE_PLOT), (*BESIDE, 16, 24)
    spots = place_labels(labels, plot, np.empty((0, 2)), lines, rings)
    return tips + np.array([spot[:2] for spot in spots if spot]) / scale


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
