"""Chart tables that several models have: rows and variables on two components, and influence."""

import numpy as np

from xlpls.analyses.common.analysis import MODELS, PLANES, ModelAnalysis
from xlpls.analyses.common.clouds import (
    ARROW_COLUMNS,
    CLOUD_COLUMNS,
    MOST_ARROWS,
    arrows,
    cloud,
    colouring,
    square,
    thinned,
)
from xlpls.analyses.common.outliers import own_distances
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.core.arrays import Array, Indices
from xlpls.core.models import Projection, Regression
from xlpls.language import N_, _
from xlpls.reading.names import listed, wavelengths

PROFILE_COLUMNS = ("position", "loading", "loading", "loading")


class Plane:
    """The two components that `axes` names. Where the data has only one, the second is flat."""

    def __init__(self, a: ModelAnalysis) -> None:
        self._axes = [number - 1 for number in a.options.axes]
        self.model: Projection = a.fit(max(a.options.axes))
        if a.options.axes != (1, 2):
            a.check_count(max(a.options.axes), self.model.ncomp)
        names, shares = a.components(max(a.options.axes)), self.of(self.model.x_shares[None])[0]
        self.titles = [
            f"{names[k]} ({share:.1%})" for k, share in zip(self._axes, shares, strict=True)
        ]

    def of(self, values: Array) -> Array:
        return np.pad(values, ((0, 0), (0, 1)))[:, self._axes]


@formula(
    PLANES,
    "PLOT_SCORES",
    Topic.CHARTS,
    N_("For a chart: the scores on two components, one column for each colour."),
    columns=CLOUD_COLUMNS,
)
def plot_scores(a: ModelAnalysis) -> Table:
    plane, (series, members) = Plane(a), colouring(a)
    scores = plane.of(plane.model.scores)
    drawn = thinned(scores)
    return cloud(plane.titles, square(scores), scores[drawn], series, members[drawn])


@formula(
    PLANES,
    "PLOT_CORRELATIONS",
    Topic.CHARTS,
    N_("For a chart: arrows to each variable's correlations with two components."),
    columns=ARROW_COLUMNS,
)
def plot_correlations(a: ModelAnalysis) -> Table:
    plane = Plane(a)
    names, tips = a.data.y_names[:5], np.empty((0, 2))
    if isinstance(plane.model, Regression):
        tips = plane.of(plane.model.y_correlations)[:5]
    found = plane.of(plane.model.x_correlations)
    drawn = best_shown(found, MOST_ARROWS - len(names))
    labels = [f"{listed([name])} (y)" for name in names] + [
        listed([a.data.x.names[j]]) for j in drawn
    ]
    return arrows(plane.titles, labels, np.vstack([tips, found[drawn]]))


def best_shown(correlations: Array, most: int) -> Indices:
    """The variables that the plane shows best. Of many, not those that would hide each other."""
    free = np.argsort(-np.vecdot(correlations, correlations), kind="stable")
    apart, chosen = 0.1 * (len(free) > 8) + 0.1 * (len(free) > 50), list[int]()
    while free.size and len(chosen) < most:
        chosen.append(free[0])
        free = free[1:][np.hypot(*(correlations[free[1:]] - correlations[free[0]]).T) >= apart]
    return np.sort(chosen)


@formula(
    MODELS,
    "PLOT_INFLUENCE",
    Topic.CHARTS,
    N_("For a chart: each row's T² and Q, and the corner of their limits."),
    columns=CLOUD_COLUMNS,
)
def plot_influence(a: ModelAnalysis) -> Table:
    distances = np.nan_to_num(own_distances(a))
    t2, q = distances[0, 2:4]
    drawn = distances[thinned(distances[:, :2])]
    return cloud(
        [_("T²: distance within the model"), _("Q: distance from the model")],
        np.array([[0, q], [t2, q], [t2, 0]]),
        drawn[:, :2],
        [_("Within the limits"), _("Past a limit")],
        drawn[:, -1].astype(np.intp),
    )


def profile(a: ModelAnalysis, *more: tuple[str, Array]) -> Table:
    """Each variable's position and its loadings on three components, then any `more` columns."""
    names, model = a.data.x.names, a.model.first(3)
    columns = [
        (_("Variable"), np.array(wavelengths(names) or range(1, len(names) + 1), dtype=float)),
        *zip(a.components(model.ncomp), model.x_loadings.T, strict=True),
        *[(" ", np.full(len(names), np.nan))] * (3 - model.ncomp),
        *more,
    ]
    headers, values = zip(*columns, strict=True)
    return a.by_variable(headers, np.column_stack(values))
