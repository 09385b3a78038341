"""Chart tables that several models have: rows and variables on two components, and influence."""

from collections.abc import Sequence

import numpy as np

from xlpls.analyses.common.analysis import MODELS, PLANES, ModelAnalysis
from xlpls.analyses.common.arrows import ARROW_COLUMNS, arrows, best_shown
from xlpls.analyses.common.clouds import (
    CLOUD_COLUMNS,
    MOST_ARROWS,
    cloud,
    colouring,
    is_for_template,
    square,
    thinned,
)
from xlpls.analyses.common.curves import curves
from xlpls.analyses.common.live_labels import LivePlot
from xlpls.analyses.common.outliers import MOST_NAMED, furthest, own_distances
from xlpls.analyses.common.outlines import OUTLINE_COLUMNS, Outlines
from xlpls.analyses.common.supplementary import supplements
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.core.arrays import Array
from xlpls.core.models import Projection, Regression
from xlpls.language import N_, _, bracketed
from xlpls.reading.columns.names import listed

PROFILE_COLUMNS = ("position", "loading", "loading", "loading")
MOST_PROFILE_POINTS = 2000
MOST_RESPONSES, MOST_SUPPLEMENTARY = 5, 8  # arrows, which leave the variables most of a circle
CIRCLE_AXIS = 1.5  # where a template's axes end, which leaves room for labels
MOST_IN_CIRCLE = 30  # in a PCA's report, which can give it a sheet's width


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
    outlines = Outlines(a, scores)
    drawn = np.union1d(thinned(scores), outlines.named_rows)
    return cloud(plane.titles, square(outlines.extent), scores[drawn], series, members[drawn])


@formula(
    PLANES,
    "PLOT_OUTLINES",
    Topic.CHARTS,
    N_("For a chart of scores: the rows' names where they are few, and the ellipses."),
    columns=OUTLINE_COLUMNS,
)
def plot_outlines(a: ModelAnalysis) -> Table:
    plane = Plane(a)
    return Outlines(a, plane.of(plane.model.scores)).table()


@formula(
    PLANES,
    "PLOT_CORRELATIONS",
    Topic.CHARTS,
    N_("For a chart: arrows to each variable's correlations with two components."),
    columns=ARROW_COLUMNS,
)
def plot_correlations(a: ModelAnalysis) -> Table:
    plane = Plane(a)
    labels, tips = _other_arrows(a, plane)
    found = plane.of(plane.model.x_correlations)
    has_room = not (is_for_template(a) or isinstance(plane.model, Regression))
    most = MOST_IN_CIRCLE if has_room else MOST_ARROWS
    drawn, names = best_shown(found, most - len(labels), a.featured), a.variables
    labels += [listed([names[j]]) for j in drawn]
    live = LivePlot(CIRCLE_AXIS) if is_for_template(a) else None
    return arrows(plane.titles, labels, np.vstack([tips, found[drawn]]), 1, live)


def _other_arrows(a: ModelAnalysis, plane: Plane) -> tuple[list[str], Array]:
    """The labels and correlations of a few responses, or of supplementary numbers."""
    if isinstance(plane.model, Regression):
        labels = [f"{listed([name])} (y)" for name in a.data.y_names[:MOST_RESPONSES]]
        return labels, plane.of(plane.model.y_correlations)[:MOST_RESPONSES]
    numeric = [each for each in supplements(a) if not each.labels][:MOST_SUPPLEMENTARY]
    tips = [each.correlations(plane.of(plane.model.scores)) for each in numeric]
    labels = [bracketed(listed([each.name]), _("supplementary")) for each in numeric]
    return labels, np.nan_to_num(np.reshape(tips, (-1, 2)))


@formula(
    PLANES,
    "PLOT_LEADERS",
    Topic.CHARTS,
    N_("For a chart: the variables that correlate most with each of two components."),
    columns=("correlation",),
)
def plot_leaders(a: ModelAnalysis) -> Table:
    plane = Plane(a)
    return leaders(a, plane.titles, plane.of(plane.model.x_correlations))


def leaders(a: ModelAnalysis, headers: Sequence[str], values: Array) -> Table:
    """The variables that are largest in each column: an equal number for each, in their order."""
    chosen = list[int]()
    for column in values.T:
        order = np.argsort(-np.abs(column), kind="stable")
        largest = order[~np.isin(order, chosen)][: MOST_ARROWS // len(headers)]
        chosen += largest[np.argsort(-column[largest], kind="stable")].tolist()
    names = a.variables
    return Table(_("Variable"), headers, [listed([names[j]]) for j in chosen], values[chosen])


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
    drawn = distances[np.union1d(thinned(distances[:, :2]), furthest(distances)[:MOST_NAMED])]
    return cloud(
        [_("T²: distance within the model"), _("Q: distance from the model")],
        np.array([[0, q], [t2, q], [t2, 0]]),
        drawn[:, :2],
        [_("Within the limits"), _("Past a limit")],
        drawn[:, -1].astype(np.intp),
    )


def profile(a: ModelAnalysis, *more: tuple[str, Array]) -> Table:
    """Each variable's position and its loadings on three components, then any `more` columns."""
    model = a.model.first(3)
    columns = [
        *zip(a.components(model.ncomp), model.x_loadings.T, strict=True),
        *[(" ", np.full(len(a.variables), np.nan))] * (3 - model.ncomp),
        *more,
    ]
    headers, lines = zip(*columns, strict=True)
    values = np.column_stack(lines)
    return curves(a, headers, values, np.nan_to_num(values), MOST_PROFILE_POINTS)
