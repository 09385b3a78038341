"""The tables behind the charts of how well a regression predicts, and of what it rests on."""

import numpy as np

from xlpls.analyses.common.clouds import (
    CLOUD_COLUMNS,
    MOST_ARROWS,
    MOST_POINTS,
    MOST_SERIES,
    at_even_steps,
    cloud,
    diagonal,
    thinned,
)
from xlpls.analyses.common.plots import PROFILE_COLUMNS, leaders, profile
from xlpls.analyses.regression.analysis import PCR, PLS, REGRESSIONS, RegressionAnalysis
from xlpls.analyses.regression.classes.rule import validated
from xlpls.analyses.regression.significance import permutation_p, permutation_runs
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.core.arrays import Array
from xlpls.errors import InputError
from xlpls.language import N_, _, bracketed, figure
from xlpls.reading.columns.names import listed

HISTOGRAM_BINS = 30
_PROFILE_HELP = N_("For a chart: each variable's position, first loadings and importance.")
_RANKING_HELP = N_("For a chart: the 20 leading predictors.")


@formula(
    REGRESSIONS,
    "PLOT_RMSEP",
    Topic.CHARTS,
    N_("For a chart: the training and cross-validated error by components, and the model in use."),
    columns=("components", "training", "validated", "in use"),
)
def plot_rmsep(a: RegressionAnalysis) -> Table:
    used = a.model.ncomp
    validation = a.default_validation if used <= a.default_validation.ncomp else a.validated
    errors = np.array(validation.rmsep(a.fit(validation.ncomp))[:2])
    if len(a.responses) == 1:
        title = _("RMSEP of {response}", response=a.responses[0])
    else:
        title, errors = _("RMSEP of all responses, in standard deviations"), errors / a.units
    training, validated = np.sqrt((errors**2).mean(axis=2))
    counts = np.arange(len(training))
    values = np.column_stack(
        [counts, training, validated, np.where(counts == used, validated, np.nan)]
    )
    headers = [_("Components"), _("Training"), _("Cross-validated"), _("Model in use")]
    return Table(title, headers, counts.tolist(), values)


@formula(
    REGRESSIONS,
    "PLOT_PREDICTED",
    Topic.CHARTS,
    N_(
        "For a chart: fitted and cross-validated against measured values, of the `response=` given."
    ),
    columns=("x", "guide", "fitted", "validated"),
)
def plot_predicted(a: RegressionAnalysis) -> Table:
    k = a.response
    values = np.column_stack([a.problem.y[:, k], a.model.fitted[:, k], a.cross_validated[:, k]])
    drawn = values[thinned(values, MOST_POINTS // 2)]
    name = listed([a.responses[k]])
    return cloud(
        [_("Measured {response}", response=name), _("Predicted {response}", response=name)],
        diagonal(a, values),
        np.vstack([drawn[:, [0, 1]], drawn[:, [0, 2]]]),
        [_("Fitted"), _("Cross-validated")],
        np.repeat([0, 1], len(drawn)),
    )


@formula(
    PLS,
    "PLOT_PROFILE",
    Topic.CHARTS,
    _PROFILE_HELP,
    columns=(*PROFILE_COLUMNS, "coefficient", "VIP"),
)
def pls_profile(a: RegressionAnalysis) -> Table:
    return profile(a, _of_response(a, a.model.coefficients), ("VIP", a.model.vip))


@formula(
    PCR, "PLOT_PROFILE", Topic.CHARTS, _PROFILE_HELP, columns=(*PROFILE_COLUMNS, "coefficient")
)
def pcr_profile(a: RegressionAnalysis) -> Table:
    return profile(a, _of_response(a, a.model.coefficients))


@formula(PLS, "PLOT_RANKING", Topic.CHARTS, _RANKING_HELP, columns=("coefficient", "VIP"))
def pls_ranking(a: RegressionAnalysis) -> Table:
    return _ranking(a, _of_response(a, a.model.standardized_coefficients), ("VIP", a.model.vip))


@formula(PCR, "PLOT_RANKING", Topic.CHARTS, _RANKING_HELP, columns=("coefficient",))
def pcr_ranking(a: RegressionAnalysis) -> Table:
    return _ranking(a, _of_response(a, a.model.standardized_coefficients))


@formula(
    REGRESSIONS,
    "PLOT_COEF_LEADERS",
    Topic.CHARTS,
    N_("For a chart: the 20 largest standardised coefficients, of the `response=` given."),
    columns=("coefficient",),
)
def coefficient_leaders(a: RegressionAnalysis) -> Table:
    return leaders(a, [a.responses[a.response]], a.model.standardized_coefficients[:, [a.response]])


def _of_response(a: RegressionAnalysis, coefficients: Array) -> tuple[str, Array]:
    return a.responses[a.response], coefficients[:, a.response]


def _ranking(a: RegressionAnalysis, *columns: tuple[str, Array]) -> Table:
    """The predictors that are largest in the last of the columns."""
    headers, values = zip(*columns, strict=True)
    order = np.argsort(-np.abs(values[-1]), kind="stable")[:MOST_ARROWS]
    names = [listed([a.variables[j]]) for j in order]
    return Table(_("Variable"), headers, names, np.column_stack(values)[order])


@formula(
    REGRESSIONS,
    "PLOT_ROC",
    Topic.CHARTS,
    N_("For a chart: the cross-validated ROC curve of each class against the rest."),
    columns=CLOUD_COLUMNS,
)
def plot_roc(a: RegressionAnalysis) -> Table:
    if not a.data.classes:
        raise InputError(_("A ROC curve needs a response of classes."))
    found = validated(a)
    # Of two classes, each one's curve is the other's mirror image.
    shown = np.flatnonzero(found.judged)[len(a.responses) == 2 :][:MOST_SERIES]
    lines = [_corners(found.roc(k), MOST_POINTS // len(shown)) for k in shown]
    areas = found.auc
    names = [bracketed(listed([a.responses[k]]), f"AUC {figure(areas[k], '.3f')}") for k in shown]
    members = np.repeat(np.arange(len(lines)), [len(line) for line in lines])
    chance, points = np.array([[0.0, 0.0], [1.0, 1.0]]), np.vstack([np.empty((0, 2)), *lines])
    return cloud([_("1 − specificity"), _("Sensitivity")], chance, points, names, members)


def _corners(line: Array, most: int) -> Array:
    """The points at which the line turns, thinned if they are many."""
    kept = line[np.r_[True, (line[2:] != line[:-2]).all(axis=1), True]]
    return kept[at_even_steps(len(kept), most)]


@formula(
    REGRESSIONS,
    "PLOT_PERMUTATION",
    Topic.CHARTS,
    N_("For a chart: the outline of a histogram of the permutation test, and the model's value."),
    columns=CLOUD_COLUMNS,
)
def plot_permutation(a: RegressionAnalysis) -> Table:
    found = permutation_runs(a)
    observed, shuffled = found[0], found[1:]
    counts, edges = np.histogram(shuffled, HISTOGRAM_BINS, (found.min(), found.max()))
    heights = np.column_stack([0 * counts, counts, counts, 0 * counts]).ravel()
    bars = np.column_stack([np.repeat(edges, 4)[2:-2], heights])
    points = np.vstack([bars, [[observed, 0], [observed, counts.max()]]])
    measure = _("Best balanced accuracy") if a.data.classes else _("Best Q²")
    own = bracketed(_("This model"), f"p = {permutation_p(a):.2g}")
    series, members = [_("After shuffling y"), own], np.repeat([0, 1], [len(bars), 2])
    return cloud([measure, _("Shuffles")], np.empty((0, 2)), points, series, members)
