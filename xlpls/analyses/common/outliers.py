"""Rows that lie far out within a model, or far from it."""

import numpy as np

from xlpls.analyses.common.analysis import MODELS, ModelAnalysis
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.core.arrays import Array, Indices, Mask, ratio
from xlpls.core.outliers import Distances
from xlpls.errors import InputError
from xlpls.language import N_, _
from xlpls.reading.columns.names import listed
from xlpls.reading.dataset import Dataset

MOST_NAMED = 3  # in a finding, and so in a chart
# Clean data is said to have too many flagged rows with about this chance.
RARELY = 0.01


@formula(
    MODELS,
    "OUTLIERS",
    Topic.OUTLIERS,
    N_(
        "Each row's distance within the model (Hotelling T²) and from it (Q), their limits, and 1 "
        "where it passes either. At `alpha=0.05`, 5% of clean rows pass each limit."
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
    return _flag_table(a, new_distances(a, rows), new)


def new_distances(a: ModelAnalysis, rows: Array) -> Array:
    """As `own_distances`, for treated rows that had no part in the fit."""
    distances = a.distances(a.outlier_model)
    flagged = _flagged(distances, a.x.transform(rows), distances.new_limits(a.options.alpha))
    flagged[changed_constants(a, rows).any(axis=1), -1] = 1
    return flagged


def changed_constants(a: ModelAnalysis, rows: Array) -> Mask:
    """Where new rows differ in a variable that was constant, and so has no weight in the model."""
    found, fixed = np.zeros(rows.shape, dtype=bool), ~a.x.varies
    found[:, fixed] = ~np.isclose(rows[:, fixed], a.x.mean[fixed], rtol=1e-9, atol=0)
    return found


def own_distances(a: ModelAnalysis) -> Array:
    """T², Q, their limits and the flag, for each row used."""
    distances = a.distances(a.outlier_model)
    return _flagged(distances, a.x.values, distances.limits(a.options.alpha))


def excess(distances: Array) -> Array:
    """How many times its limit each row's worse distance is."""
    return np.asarray(np.nan_to_num(ratio(distances[:, :2], distances[:, 2:4])).max(axis=1))


def furthest(distances: Array) -> Indices:
    """The flagged rows, the furthest out first."""
    flagged = np.flatnonzero(distances[:, -1])
    return flagged[np.argsort(-excess(distances)[flagged], kind="stable")]


def chance_of_a_flag(alpha: float) -> float:
    """For a clean row, which may pass either limit."""
    return 1 - (1 - alpha) ** 2


def is_beyond_chance(distances: Array, alpha: float) -> bool:
    """Whether more rows are flagged than two limits would flag among clean ones, but rarely."""
    from scipy.special import bdtrc

    count, chance = int(distances[:, -1].sum()), chance_of_a_flag(alpha)
    return count > 0 and bool(bdtrc(count - 1, len(distances), chance) < RARELY)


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
        "What each variable adds to the T² and the Q of the row given by `row=`, or else of the "
        "most outlying row."
    ),
)
def row_contributions(a: ModelAnalysis) -> Table:
    rows, wanted = a.data.rows, a.options.row
    row = rows.find(wanted) if wanted else int(excess(own_distances(a)).argmax())
    return _contribution_table(a, a.x.values[row], rows.name(row))


@formula(
    MODELS,
    "NEW_CONTRIBUTIONS",
    Topic.NEW,
    N_(
        "What each variable adds to the T² and the Q of the new sample given by `row=`, or else of "
        "the most outlying one."
    ),
    new=True,
)
def new_contributions(a: ModelAnalysis) -> Table:
    (new, rows), wanted = a.new_samples(), a.options.row
    if not len(rows):
        raise InputError(none_complete(new))
    row = new.rows.find(wanted) if wanted else int(excess(new_distances(a, rows)).argmax())
    return _contribution_table(a, a.x.transform(rows[row]), new.rows.name(row))


def none_complete(new: Dataset) -> str:
    frame, columns = new.x.frame, new.x.columns
    missing = np.isnan(frame.numbers[:, columns]).sum(axis=0)
    return _(
        "No new sample has all its values, and {name} lacks the most. Fill them in, or use "
        "`missing=impute`.",
        name=listed([frame.names[columns[int(missing.argmax())]]]),
    )


def _contribution_table(a: ModelAnalysis, row: Array, name: str) -> Table:
    values = np.column_stack(a.distances(a.outlier_model).contributions(row))
    return a.by_variable([_("T² of {row}", row=name), _("Q of {row}", row=name)], values)


@formula(
    MODELS,
    "PLOT_FURTHEST",
    Topic.CHARTS,
    N_("For a chart: the names, T² and Q of the rows that are furthest past a limit."),
    columns=("x", "y"),
)
def plot_furthest(a: ModelAnalysis) -> Table:
    distances = own_distances(a)
    rows = furthest(distances)[:MOST_NAMED]
    names = [a.data.rows.name(row) for row in rows]
    return named_points(names, np.nan_to_num(distances[rows, :2]))


def named_points(names: list[str], points: Array) -> Table:
    """For a chart's names. With none it has one empty row, since a chart needs cells to read."""
    if not names:
        return Table(_("Row"), ["x", "y"], [" "], np.full((1, 2), np.nan))
    return Table(_("Row"), ["x", "y"], names, points)
