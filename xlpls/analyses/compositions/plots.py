"""Chart tables of fitted compositions."""

import numpy as np

from xlpls.analyses.common.clouds import (
    CLOUD_COLUMNS,
    MOST_POINTS,
    MOST_SERIES,
    cloud,
    diagonal,
    thinned,
)
from xlpls.analyses.compositions.analysis import CODA_PLS, CodaAnalysis
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.core.simplex import clr_inverse
from xlpls.errors import InputError
from xlpls.language import N_, _
from xlpls.reading.columns.compositions import block_slices
from xlpls.reading.columns.names import find_column, listed

_CORNERS = np.array([[0.0, 0.0], [1.0, 0.0], [0.5, np.sqrt(0.75)]])


@formula(
    CODA_PLS,
    "PLOT_FITTED",
    Topic.CHARTS,
    N_("For a chart: fitted against observed log-ratios, one column for each of up to 8 y parts."),
    columns=CLOUD_COLUMNS,
)
def plot_fitted(a: CodaAnalysis) -> Table:
    names = [listed([name]) for name in a.responses[:MOST_SERIES]]
    observed, fitted = a.problem.y[:, : len(names)], a.model.fitted[:, : len(names)]
    drawn = thinned(observed, MOST_POINTS // len(names))
    points = np.column_stack([observed[drawn].T.ravel(), fitted[drawn].T.ravel()])
    members = np.repeat(np.arange(len(names)), len(drawn))
    titles = [_("Observed (clr)"), _("Fitted (clr)")]
    return cloud(titles, diagonal(a, points), points, names, members)


@formula(
    CODA_PLS,
    "PLOT_TERNARY",
    Topic.CHARTS,
    N_(
        "For a chart: the first three-part composition as points in a triangle, or the one that "
        "holds the part named by `response=`."
    ),
    columns=CLOUD_COLUMNS,
)
def plot_ternary(a: CodaAnalysis) -> Table:
    names = [*a.responses, *a.data.x.names]
    blocks = [
        block for block in block_slices(a.y_widths + a.x_widths) if block.stop - block.start == 3
    ]
    if not blocks:
        raise InputError(
            _("A ternary chart needs a composition of three parts, and there is none.")
        )
    part = find_column(names, a.options.response, "response") if a.options.response else -1
    block = next((block for block in blocks if block.start <= part < block.stop), blocks[0])
    observed = np.hstack([a.problem.y, a.problem.x])[:, block]
    drawn = thinned(observed, MOST_POINTS // 2)
    series = {_("Observed"): observed[drawn]}
    if block.stop <= len(a.responses):
        series[_("Fitted")] = a.model.fitted[drawn, block]
    points = clr_inverse(np.vstack(list(series.values()))) @ _CORNERS
    members = np.repeat(np.arange(len(series)), len(drawn))
    labels = [listed([name]) for name in names[block]]
    return cloud([" ", " "], _CORNERS[[0, 1, 2, 0]], points, list(series), members, labels)
