"""Tests of a regression and of its coefficients."""

import numpy as np

from xlpls.analyses.common.treatments import naming_cells
from xlpls.analyses.regression.analysis import (
    EQUATIONS,
    REGRESSIONS,
    PlsAnalysis,
    RegressionAnalysis,
)
from xlpls.analyses.regression.folds import RANDOM_FOLDS
from xlpls.catalogue.analysis import shared
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.core.arrays import Array
from xlpls.core.validation.jackknife import jackknife
from xlpls.core.validation.permutation import permutation_passes, permuted_accuracy, permuted_q2
from xlpls.core.validation.split import Split
from xlpls.language import N_, _
from xlpls.reading.limits import check_refits

RUNS = 199
# Up to this many cells, the checks that refit hundreds of times take about a second.
TESTED_UP_TO = 30_000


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
    # Coefficients compare only under one treatment, so every fold has that which a search chose.
    split = Split(a.problem, a.folds.of_rows) if a.search else a.split
    if split.refits_every_fold(a.model.ncomp):
        check_refits(split.count, a.problem.x.size)
    with naming_cells(a.data):
        tests = jackknife(split, a.model)
    measures = [_("coefficient"), _("standard error"), "t", "p"]
    return a.by_variable(*a.per_response(measures, [a.model.coefficients, *tests]))


@formula(
    REGRESSIONS,
    "PERMUTATION",
    Topic.VALIDATION,
    N_(
        "A test of the whole model: its best Q² in 10 folds, or for classes its best balanced "
        "accuracy, against those after shuffling y, `runs=199` times. A small p says that the "
        "model is more than chance."
    ),
)
def permutation(a: RegressionAnalysis) -> Table:
    found = permutation_runs(a)
    observed, shuffled = found[0], found[1:]
    measures = {
        _("Best balanced accuracy") if a.data.classes else _("Best Q²"): observed,
        _("Mean after shuffling"): shuffled.mean(),
        _("95th percentile after shuffling"): np.quantile(shuffled, 0.95),
        "p": permutation_p(a),
    }
    return Table(_("Measure"), [_("Value")], list(measures), np.array([[*measures.values()]]).T)


def permutation_runs(a: RegressionAnalysis) -> Array:
    """The best Q² or balanced accuracy of the data, then that of each permutation of y."""
    return _best_of_runs(a, a.validated.ncomp, a.options.runs or RUNS)


def permutation_p(a: RegressionAnalysis) -> float:
    found = permutation_runs(a)
    return float((found >= found[0]).mean())


def is_tested(a: RegressionAnalysis) -> bool:
    """Whether a report has the permutation test: it was asked for, or is quick."""
    is_small = a.problem.x.size <= TESTED_UP_TO
    return bool(a.options.runs) or (is_small and isinstance(a, PlsAnalysis) and not a.search)


@shared
def _best_of_runs(a: RegressionAnalysis, ncomp: int, runs: int) -> Array:
    a.refuse_search()
    # Leave-one-out would multiply the work, and a test is as valid on any folds.
    split = Split(a.problem, a.fold_planner.folds(leave_one_out_up_to=RANDOM_FOLDS).of_rows)
    check_refits(permutation_passes(split, ncomp, runs), a.problem.x.size)
    with naming_cells(a.data):
        if a.data.classes:
            return permuted_accuracy(split, ncomp, runs, a.fold_planner.shuffler(), a.priors)
        return permuted_q2(split, ncomp, runs, a.fold_planner.shuffler())
