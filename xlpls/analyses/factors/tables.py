"""The factor formulas that return numbers."""

from collections.abc import Sequence

import numpy as np

from xlpls.analyses.factors.analysis import FACTOR, FactorAnalysis
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.cells import Cell
from xlpls.core.factor_analysis import LikelihoodTest, residual_size
from xlpls.language import N_, _


@formula(
    FACTOR,
    "LOADINGS",
    Topic.VARIABLES,
    N_(
        "Factor analysis: the pattern matrix of factor loadings (因子負荷量), and each variable's "
        "communality and uniqueness. The defaults are maximum likelihood and promax."
    ),
)
def loadings(a: FactorAnalysis) -> Table:
    model = a.factors
    shared = np.where(a.x.varies, model.communalities, np.nan)
    return a.by_variable(
        [*a.factor_names, _("Communality"), _("Uniqueness")],
        np.column_stack([model.pattern, shared, 1 - shared]),
    )


@formula(
    FACTOR,
    "STRUCTURE",
    Topic.VARIABLES,
    N_("The structure matrix: each variable's correlation with each factor."),
)
def structure(a: FactorAnalysis) -> Table:
    return a.by_variable(a.factor_names, a.factors.structure)


@formula(FACTOR, "CORRELATIONS", Topic.MODEL, N_("The correlations among the factors."))
def correlations(a: FactorAnalysis) -> Table:
    return Table(_("Factor"), a.factor_names, a.factor_names, a.factors.correlations)


@formula(
    FACTOR,
    "VARIANCE",
    Topic.COMPONENTS,
    N_("The variance that each rotated factor explains, its share, and the cumulative share."),
)
def variance(a: FactorAnalysis) -> Table:
    model = a.factors
    return Table(
        _("Factor"),
        [_("Variance"), _("Contribution ratio"), _("Cumulative ratio")],
        a.factor_names,
        np.column_stack([model.variances, model.shares, np.cumsum(model.shares)]),
    )


@formula(FACTOR, "SCORES", Topic.ROWS, N_("Each row's factor scores, by the regression method."))
def scores(a: FactorAnalysis) -> Table:
    return a.by_row(a.factor_names, a.factors.scores(a.x))


@formula(
    FACTOR,
    "FIT",
    Topic.MODEL,
    N_(
        "Whether the factors are enough: the χ² test, RMSEA and TLI of maximum likelihood, the "
        "size of the residual correlations, and the share of variance explained."
    ),
)
def fit(a: FactorAnalysis) -> Table:
    lines: list[Sequence[Cell]] = []
    if test := likelihood_test(a):
        lines += [
            ["χ²", test.chi_square],
            [_("Degrees of freedom"), test.freedom],
            ["p", test.p],
            ["RMSEA", test.rmsea],
            ["TLI", test.tli],
        ]
    lines += [
        ["RMSR", residual_size(a.factors, a.x)],
        [_("Cumulative ratio"), float(a.factors.shares.sum())],
        [_("Factors"), a.count],
    ]
    return Table.of(_("Measure"), [_("Value")], lines)


def likelihood_test(a: FactorAnalysis) -> LikelihoodTest | None:
    """It needs the number of rows, and holds for Pearson's correlations only."""
    applies = a.extraction == "ml" and a.is_size_known and a.options.correlation == "pearson"
    return LikelihoodTest.of(a.factors, a.x) if applies else None
