"""The tables behind PCA's own charts."""

from itertools import combinations
from textwrap import fill

import numpy as np

from xlpls.analyses.common.arrows import ARROW_COLUMNS, arrows, best_shown
from xlpls.analyses.common.clouds import CLOUD_COLUMNS, at_even_steps, cloud, colouring, thinned
from xlpls.analyses.common.outlines import Outlines
from xlpls.analyses.common.plots import PROFILE_COLUMNS, Plane, profile
from xlpls.analyses.pca.analysis import PCA, PcaAnalysis
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.cells import figure
from xlpls.core.arrays import ratio
from xlpls.language import N_
from xlpls.reading.columns.names import listed

MOST_PAIRED, MOST_PAIRED_ROWS = 5, 200
PAIR_MARGIN = 0.06  # of a square of the matrix, which keeps its points off the grid lines
MOST_IN_BIPLOT = 12  # more arrows would hide the rows, and each other
# Arrows reach as far as the scores on each axis, and at least this share of the longer one's.
LEAST_ARROW_ROOM = 0.6


@formula(
    PCA,
    "PLOT_PROFILE",
    Topic.CHARTS,
    N_("For a chart: each variable's position and first eigenvectors."),
    columns=PROFILE_COLUMNS,
)
def plot_profile(a: PcaAnalysis) -> Table:
    return profile(a)


@formula(
    PCA,
    "PLOT_BIPLOT",
    Topic.CHARTS,
    N_("For a chart: arrows in the direction in which each variable grows, scaled to the scores."),
    columns=ARROW_COLUMNS,
)
def plot_biplot(a: PcaAnalysis) -> Table:
    plane, names = Plane(a), a.variables
    drawn = best_shown(plane.of(plane.model.x_correlations), MOST_IN_BIPLOT, a.featured)
    if a.data.x.is_spectrum:  # a few wavelengths would stand for nothing
        drawn = drawn[:0]
    directions = plane.of(plane.model.rotations)[drawn]
    extents = np.abs(plane.of(plane.model.scores)).max(axis=0)
    room = np.maximum(extents, LEAST_ARROW_ROOM * extents.max())
    length = ratio(1.0, (np.abs(directions) / room).max(initial=0))
    labels = [listed([names[j]]) for j in drawn]
    live = Outlines(a, plane.of(plane.model.scores)).live_labels()
    tips = directions * length
    return arrows(plane.titles, labels, tips, extents.max(), live[0] if live else None)


@formula(
    PCA,
    "PLOT_PAIRS",
    Topic.CHARTS,
    N_(
        "For a chart: a scatter matrix of up to five variables, with one unit square for each pair."
    ),
    columns=CLOUD_COLUMNS,
)
def plot_pairs(a: PcaAnalysis) -> Table:
    picked, (series, members) = at_even_steps(len(a.x.sd), MOST_PAIRED), colouring(a)
    values = a.x.values[:, picked]
    drawn, count = thinned(values, MOST_PAIRED_ROWS), len(picked)
    low, spread = values.min(axis=0), np.ptp(values, axis=0)
    within = PAIR_MARGIN + (1 - 2 * PAIR_MARGIN) * ratio(values[drawn] - low, spread, 0.5)
    panels = [within[:, [i, j]] + [i, count - 1 - j] for i, j in combinations(range(count), 2)]
    ends = np.array([low, low + spread]) * a.x.scale[picked] + a.x.mean[picked]
    labels = [
        f"{_wrapped(a.variables[j])}\n{figure(lo)} – {figure(hi)}"
        for j, lo, hi in zip(picked, *ends.round(12), strict=True)
    ]
    diagonal = np.full((MOST_PAIRED, 2), np.nan)
    diagonal[:count] = np.column_stack([np.arange(count), np.arange(count)[::-1]]) + 0.5
    points = np.vstack([np.empty((0, 2)), *panels])
    return cloud([" ", " "], diagonal, points, series, np.tile(members[drawn], len(panels)), labels)


def _wrapped(name: str) -> str:
    """On lines that fit a square of the matrix. Japanese and Chinese letters are twice as wide."""
    return fill(listed([name]), 15 if name.isascii() else 8)
