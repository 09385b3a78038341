"""Rows that lie far out within a model, or far from it."""

import numpy as np

from xlpls.analyses.common.analysis import MODELS, ModelAnalysis
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.core.arrays import Array
from xlpls.core.outliers import Distances
from xlpls.language import N_, _
from xlpls.reading.dataset import Dataset


@formula(
    MODELS,
    "OUTLIERS",
    Topic.OUTLIERS,
    N_(
        "Each row's distance within the model (Hotelling T²) and from it (Q), their limits, and 1 "
        "where it passes either. At alpha=0.05, 5% of clean rows pass each limit."
    ),
)
def outliers(a: ModelAnalysis) -> Table:
    return _flag_table(a, own_distances(a), None)


@formula(
    MODELS,
    "NEW_OUTLIERS",
    Topic.NEW,
    N_(
        "T², Q, their limits and a flag for new samples. A flagged sample is unlike the known "
        "ones, so its result is an extrapolation."
    ),
    new=True,
)
def new_outliers(a: ModelAnalysis) -> Table:
    new, rows = a.new_samples()
    distances = a.distances(a.outlier_model)
    flagged = _flagged(distances, a.x.transform(rows), distances.new_limits(a.options.alpha))
    # A variable that never varied has no weight in the model, but a new value of it is unheard of.
    fixed = ~a.x.varies
    flagged[~np.isclose(rows[:, fixed], a.x.mean[fixed], rtol=1e-9, atol=0).all(axis=1), -1] = 1
    return _flag_table(a, flagged, new)


def own_distances(a: ModelAnalysis) -> Array:
    """T², Q, their limits and the flag, for each row used."""
    distances = a.distances(a.outlier_model)
    return _flagged(distances, a.x.values, distances.limits(a.options.alpha))


def excess(distances: Array) -> Array:
    """How many times its limit each row's worse distance is."""
    return np.asarray(np.nan_to_num(distances[:, :2] / distances[:, 2:4]).max(axis=1))


def _flagged(distances: Distances, rows: Array, limits: tuple[float, float]) -> Array:
    found = np.column_stack([distances.t2(rows), distances.q(rows)])
    return np.column_stack(
        [found, np.broadcast_to(limits, found.shape), (found > limits).any(axis=1)]
    )


def _flag_table(a: ModelAnalysis, values: Array, of: Dataset | None) -> Table:
    return a.by_row(["T²", "Q", _("T² limit"), _("Q limit"), _("Outlier")], values, of)


@formula(
    MODELS,
    "ROW_CONTRIBUTIONS",
    Topic.OUTLIERS,
    N_(
        "What each variable adds to the T² and the Q of the row given by row=, or else of the "
        "most outlying row."
    ),
)
def row_contributions(a: ModelAnalysis) -> Table:
    rows, wanted = a.data.rows, a.options.row
    row = rows.find(wanted) if wanted else int(excess(own_distances(a)).argmax())
    values = np.column_stack(a.distances(a.outlier_model).contributions(a.x.values[row]))
    name = rows.name(row)
    return a.by_variable([_("T² of {row}", row=name), _("Q of {row}", row=name)], values)
