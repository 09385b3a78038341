"""The table of markers: each variable's VIP, beside its own test of the classes."""

import numpy as np

from xlpls.analyses.regression.analysis import PLS, RegressionAnalysis
from xlpls.analyses.regression.classes.tables import AS_CLASSES
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.core.arrays import Array, ratio
from xlpls.core.groups import Groups, welch
from xlpls.core.validation.fold_assignment import unit_means
from xlpls.language import N_, _


@formula(
    PLS,
    "MARKERS",
    Topic.VARIABLES,
    N_(
        "With y taken as classes: each variable's VIP, Welch's p, the false discovery rate q, each "
        "class's mean and, for two classes, the fold change."
    ),
    implies=AS_CLASSES,
)
def marker_table(a: RegressionAnalysis) -> Table:
    p, means, names = _welch_p(a), _raw_means(a), a.responses
    headers = ["VIP", "p", "q", *(_("Mean of {name}", name=name) for name in names)]
    columns = [a.model.vip, p, benjamini_hochberg(p), *means]
    if len(names) == 2:
        headers.append(f"{names[1]} / {names[0]}")
        columns.append(ratio(means[1], means[0], np.nan))
    return a.by_variable(headers, np.column_stack(columns))


def benjamini_hochberg(p: Array) -> Array:
    """The q values of Benjamini and Hochberg (1995). A NaN is no test, and stays."""
    tested = np.count_nonzero(~np.isnan(p))
    order, q = np.argsort(p)[:tested][::-1], np.full(len(p), np.nan)
    q[order] = np.minimum.accumulate(p[order] * tested / np.arange(tested, 0, -1))
    return q


def _welch_p(a: RegressionAnalysis) -> Array:
    """On the treated values. The replicates of a sample count once, as their mean."""
    x, members = a.x.values, _weighted_members(a)
    if replicates := a.fold_planner.replicates:
        keys = replicates.units * members.shape[1] + members.argmax(axis=1)
        samples = np.unique(keys, return_inverse=True)[1]
        x, members = unit_means(samples, x), unit_means(samples, members)
    shares = members / members.sum(axis=0)
    means = shares.T @ x
    spreads = shares.T @ (x - means[members.argmax(axis=1)]) ** 2
    # A class may be all one value, as below a detection limit. The test has a limit there too.
    spreads = np.maximum(spreads, 1e-12 * x.var(axis=0))
    counts, sizes = np.count_nonzero(members, axis=0), 1 / (shares**2).sum(axis=0)
    return welch(Groups(*np.broadcast_arrays(counts, sizes, means.T, spreads.T, 0.0)))[:, 3]


def _raw_means(a: RegressionAnalysis) -> Array:
    """Classes × variables, over the values that were measured. An added term has none."""
    raw, members = a.data.x.values, _weighted_members(a)
    means = ratio(members.T @ np.nan_to_num(raw), members.T @ ~np.isnan(raw), np.nan)
    return np.pad(means, ((0, 0), (0, len(a.variables) - raw.shape[1])), constant_values=np.nan)


def _weighted_members(a: RegressionAnalysis) -> Array:
    """Rows × classes: each row's weight, in the column of its class."""
    return a.problem.y if a.x.weights is None else a.problem.y * a.x.weights[:, None]
