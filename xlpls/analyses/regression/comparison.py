"""Other methods on the same data: least squares, PCR, and PCR on the variables that PLS picks."""

from dataclasses import replace

import numpy as np

from xlpls.analyses.regression.analysis import PlsAnalysis, RegressionAnalysis
from xlpls.catalogue.analysis import shared
from xlpls.catalogue.table import Table
from xlpls.core.arrays import Array
from xlpls.core.block import Scaling
from xlpls.core.methods import PCR
from xlpls.core.models import Regression
from xlpls.core.regression import Problem
from xlpls.core.validation import selection
from xlpls.core.validation.cross import Validation
from xlpls.core.validation.split import Split
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.columns.names import listed


def least_squares(a: RegressionAnalysis) -> Regression:
    """PCR with every component, which is least squares when no column repeats the others."""
    problem, variables = _standardized_pcr(a.problem), int(a.x.varies.sum())
    if variables >= len(a.data.rows):
        raise InputError(
            _(
                "Least squares needs more rows ({rows}) than predictors ({variables}). "
                "Use PLS or PCR.",
                rows=len(a.data.rows),
                variables=variables,
            )
        )
    model = problem.fit(variables)
    if model.ncomp < variables:
        # A column that no dependency involves lies wholly within the components.
        involved = (np.vecdot(model.rotations, model.rotations) < 1 - 1e-9) & a.x.varies
        raise InputError(
            _(
                "These predictors are collinear: {names}. Leave one of them out, or use "
                "PLS or PCR.",
                names=listed(np.array(a.variables)[involved].tolist(), 8),
            )
        )
    return model


def _standardized_pcr(problem: Problem) -> Problem:
    return replace(problem, method=PCR, x_scaling=Scaling.UNIT)


def selected_model(a: PlsAnalysis) -> Regression:
    selecting = _selecting(a, a.model.ncomp, a.options.vip)
    return selecting.fit(a.ncomp or _chosen(a, _validate_selection(a)))


@shared
def _selecting(a: PlsAnalysis, ncomp: int, vip: float) -> Split:
    """Selection is learned again in each fold, so it may have fewer folds than the model has."""
    problem = a.problem.selecting(ncomp, vip)
    return Split(problem, a.fold_planner.folds_for(problem).of_rows)


def _validate_selection(a: PlsAnalysis) -> Validation:
    most = max(a.model.ncomp, a.default_validation.ncomp)
    return _validate(a, _selecting(a, a.model.ncomp, a.options.vip), most)


@shared
def _validate(a: PlsAnalysis, split: Split, most: int) -> Validation:
    return a.validate(split, split.fit(most).ncomp)


@shared
def _rivals(a: PlsAnalysis, selecting: Split) -> list[Split]:
    """OLS, PCR and PLS on the folds of the selection."""
    problems = _standardized_pcr(a.problem), replace(a.problem, method=PCR), a.problem
    return [Split(problem, selecting.folds) for problem in problems]


def _chosen(a: PlsAnalysis, validation: Validation) -> int:
    return max(selection.one_sigma(validation, a.units), 1)


def errors_by_method(a: PlsAnalysis) -> Table:
    a.refuse_search()
    ols, pcr, pls = _rivals(a, _selecting(a, a.model.ncomp, a.options.vip))
    pcr_validation = _validate(a, pcr, a.validated.ncomp)
    lines = [
        _ols_errors(a, ols),
        _errors(pcr.fit(a.ncomp or _chosen(a, pcr_validation)), pcr_validation),
        _errors(a.model, _validate(a, pls, a.model.ncomp)),
        _errors(selected_model(a), _validate_selection(a)),
    ]
    measures = [_("training"), _("CV")]
    headers = [f"{name}: {measure}" for name in a.responses for measure in measures]
    methods = ["OLS", "PCR", "PLS", _("PLS-selected PCR")]
    return Table(_("Method"), [_("Components"), *headers], methods, np.array(lines))


def _errors(model: Regression, validation: Validation) -> Array:
    training, validated, _adjusted = validation.first(model.ncomp).rmsep(model)
    return np.array([model.ncomp, *np.column_stack([training[-1], validated[-1]]).flat])


def _ols_errors(a: PlsAnalysis, split: Split) -> Array:
    try:
        model = least_squares(a)
    except InputError:
        return np.full(1 + 2 * len(a.responses), np.nan)
    return _errors(model, _validate(a, split, model.ncomp))
