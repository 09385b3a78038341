"""Tests of a regression and of its coefficients."""

import numpy as np

from xlpls.analyses.common.treatments import naming_cells
from xlpls.analyses.regression.analysis import EQUATIONS, REGRESSIONS, RegressionAnalysis
from xlpls.analyses.regression.folds import RANDOM_FOLDS
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.core.validation.significance import jackknife, permutation_passes, permuted_q2
from xlpls.core.validation.split import Split
from xlpls.language import N_, _
from xlpls.reading.limits import check_refits


@formula(
    EQUATIONS,
    "COEF_TEST",
    Topic.MODEL,
    N_(
        "Each coefficient with its jackknife standard error, t and p, from the cross-validation "
        "folds. The p values are approximate."
    ),
)
def coef_test(a: RegressionAnalysis) -> Table:
    if a.split.refits_every_fold(a.model.ncomp):
        check_refits(a.split.count, a.problem.x.size)
    with naming_cells(a.data):
        tests = jackknife(a.split, a.model)
    measures = [_("coefficient"), _("standard error"), "t", "p"]
    return a.by_variable(*a.per_response(measures, [a.model.coefficients, *tests]))


@formula(
    REGRESSIONS,
    "PERMUTATION",
    Topic.VALIDATION,
    N_(
        "A test of the whole model: its best Q² in 10 folds against those after "
        "shuffling y, runs=199 times. "
        "A small p says that the model is more than chance."
    ),
)
def permutation(a: RegressionAnalysis) -> Table:
    runs, problem = a.options.runs or 199, a.problem
    # Leave-one-out would multiply the work, and a test is as valid on any folds.
    folds = a.dealer.folds(singly_up_to=RANDOM_FOLDS).of_rows
    split, ncomp = Split(problem, folds), a.validated.ncomp
    check_refits(permutation_passes(split, ncomp, runs), problem.x.size)
    with naming_cells(a.data):
        found = permuted_q2(split, ncomp, runs, a.dealer.shuffler())
    observed, shuffled = found[0], found[1:]
    measures = {
        _("Best Q²"): observed,
        _("Mean after shuffling"): shuffled.mean(),
        _("95th percentile after shuffling"): np.quantile(shuffled, 0.95),
        "p": (found >= observed).mean(),
    }
    return Table(_("Measure"), [_("Value")], list(measures), np.array([[*measures.values()]]).T)
