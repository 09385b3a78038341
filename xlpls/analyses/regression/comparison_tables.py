"""Formulas for understanding a model: the plain SVD, least squares, and methods side by side."""

import numpy as np

from xlpls.analyses.regression.analysis import ARGUMENTS, PLS, PcrAnalysis, PlsAnalysis
from xlpls.analyses.regression.comparison import errors_by_method, least_squares, selected_model
from xlpls.analyses.regression.options import PlsOptions, RegressionOptions
from xlpls.catalogue.formula import KNOWN_X, KNOWN_Y, OPTIONS, Family, Topic, formula
from xlpls.catalogue.table import Table
from xlpls.core.arrays import Array
from xlpls.core.covariance import cross_svd
from xlpls.core.simulation import simulate
from xlpls.language import N_, _
from xlpls.reading.limits import check_refits

OLS = Family("OLS", PcrAnalysis, RegressionOptions, (KNOWN_Y, KNOWN_X, OPTIONS))
REGRESSION = Family("REGRESSION", PlsAnalysis, PlsOptions, ARGUMENTS)


@formula(
    PLS,
    "SVD",
    Topic.COMPARISON,
    N_(
        "The singular vectors of X′Y, for x and then y, and its singular values. The first is "
        "the first PLS direction; later ones differ, because PLS deflates."
    ),
)
def svd(a: PlsAnalysis) -> Table:
    u, v, values = _cross_svd(a)
    rows = [*a.variables, *a.responses, _("Singular value")]
    return Table(_("Variable"), a.components(len(values)), rows, np.vstack([u, v, values]))


@formula(
    PLS,
    "SVD_SCORES",
    Topic.COMPARISON,
    N_("The scores Xu of each PLS_SVD component, then the scores Yv."),
)
def svd_scores(a: PlsAnalysis) -> Table:
    u, v, values = _cross_svd(a)
    headers = [f"{side}{number}" for side in ("Xu", "Yv") for number in range(1, len(values) + 1)]
    return a.by_row(headers, np.hstack([a.x.values @ u, a.problem.y_block.values @ v]))


def _cross_svd(a: PlsAnalysis) -> tuple[Array, Array, Array]:
    u, v, values = cross_svd(a.x, a.problem.y_block)
    a.check_count(a.ncomp or 1, len(values))
    kept = slice(a.ncomp or 10)
    return u[:, kept], v[:, kept], values[kept]


@formula(
    OLS,
    "COEF",
    Topic.MODEL,
    N_("Ordinary least squares coefficients, as LINEST gives, in the layout of PLS_COEF."),
)
def ols_coef(a: PcrAnalysis) -> Table:
    return a.with_intercept(least_squares(a))


@formula(
    PLS,
    "SELECT_PCR",
    Topic.COMPARISON,
    N_(
        "PLS picks the variables whose VIP is at least `vip=1`, and PCR fits them. The other "
        "variables get a coefficient of 0."
    ),
)
def select_pcr(a: PlsAnalysis) -> Table:
    return a.with_intercept(selected_model(a))


@formula(
    REGRESSION,
    "COMPARE",
    Topic.COMPARISON,
    N_(
        "Training and cross-validated RMSEP of OLS, PCR, PLS and PLS-selected PCR, on the same "
        "folds: with `cv=auto`, 10 of them above 60 rows. OLS is blank where the predictors are "
        "collinear or too many."
    ),
)
def compare(a: PlsAnalysis) -> Table:
    return errors_by_method(a)


@formula(
    REGRESSION,
    "SIMULATE",
    Topic.COMPARISON,
    N_(
        "The bias and spread of each method's coefficients over `runs=1000` refits (300 above 100 "
        "predictors), with normal noise of standard deviation noise=0.2 added to x and y."
    ),
    columns=("true", "mean", "bias", "sd"),
)
def simulation(a: PlsAnalysis) -> Table:
    options, names = a.options, a.variables
    ncomp = a.ncomp or min(least_squares(a).ncomp, 10)
    a.check_count(ncomp, least_squares(a).ncomp)
    runs = options.runs or (1000 if len(names) <= 100 else 300)
    check_refits(runs, 2 * (len(names) + len(a.responses)) ** 2)
    found = simulate(a.x, a.problem.y_block, ncomp, options.noise, runs, options.seed)
    axes, pairs = [f"PC{n}" for n in range(1, ncomp + 1)], range(1, found[-1].shape[1] + 1)
    methods = [
        ("OLS", names, a.responses),
        (_("Noise-free PCA"), axes, a.responses),
        (_("Refitted PCA"), axes, a.responses),
        ("PLS_SVD", [f"Xu{n}" for n in pairs], [f"Yv{n}" for n in pairs]),
    ]
    rows = [f"{method}: {y} ~ {x}" for method, xs, ys in methods for y in ys for x in xs]
    true, mean, sd = np.hstack([part.mT.reshape(3, -1) for part in found])
    headers = [_("Noise-free value"), _("Mean"), _("Bias"), _("Standard deviation")]
    return Table(_("Coefficient"), headers, rows, np.column_stack([true, mean, mean - true, sd]))
