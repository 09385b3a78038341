"""The tables behind PCA's own charts."""

from itertools import combinations

import numpy as np

from xlpls.analyses.common.clouds import (
    ARROW_COLUMNS,
    CLOUD_COLUMNS,
    MOST_ARROWS,
    arrows,
    at_even_steps,
    cloud,
    colouring,
    thinned,
)
from xlpls.analyses.common.plots import PROFILE_COLUMNS, Plane, best_shown, profile
from xlpls.analyses.pca.analysis import PCA, PcaAnalysis
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.cells import figure
from xlpls.core.arrays import ratio
from xlpls.language import N_
from xlpls.reading.columns.names import listed

MOST_PAIRED, MOST_PAIRED_ROWS = 5, 200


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
    plane = Plane(a)
    correlations = plane.of(plane.model.x_correlations)
    drawn = best_shown(correlations, MOST_ARROWS // 2, a.featured)
    directions, cos2 = (
        plane.of(plane.model.rotations)[drawn],
        (correlations[drawn] ** 2).sum(axis=1),
    )
    reach = np.abs(plane.of(plane.model.scores)).max()
    labels = [f"{listed([a.data.x.names[j]])} ({c:.2f})" for j, c in zip(drawn, cos2, strict=True)]
    return arrows(plane.titles, labels, directions * ratio(reach, np.hypot(*directions.T).max()))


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
    within = 0.06 + 0.88 * ratio(values[drawn] - low, spread, 0.5)
    panels = [within[:, [i, j]] + [i, count - 1 - j] for i, j in combinations(range(count), 2)]
    ends = np.array([low, low + spread]) * a.x.scale[picked] + a.x.mean[picked]
    labels = [
        f"{listed([a.data.x.names[j]])}\n{figure(lo)} – {figure(hi)}"
        for j, lo, hi in zip(picked, *ends.round(12), strict=True)
    ]
    diagonal = np.full((MOST_PAIRED, 2), np.nan)
    diagonal[:count] = np.column_stack([np.arange(count), np.arange(count)[::-1]]) + 0.5
    points = np.vstack([np.empty((0, 2)), *panels])
    return cloud([" ", " "], diagonal, points, series, np.tile(members[drawn], len(panels)), labels)
