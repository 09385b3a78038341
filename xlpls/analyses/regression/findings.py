"""What a regression found, in plain sentences, and what went into it."""

from collections.abc import Callable
from functools import partial

from xlpls.analyses.common.findings import FINDINGS_HELP, leading, outlying_rows, scaled_data
from xlpls.analyses.common.monitoring import NEW_FINDINGS_HELP, on_new_samples, unlike_rows
from xlpls.analyses.common.spectra import peaks
from xlpls.analyses.common.summary import SUMMARY_HELP, scaling_lines, summary_table
from xlpls.analyses.regression.account import model_lines, model_size
from xlpls.analyses.regression.analysis import PCR, PLS, REGRESSIONS, RegressionAnalysis
from xlpls.analyses.regression.calibration.diagnostics import doubtful_values, poor_fits
from xlpls.analyses.regression.calibration.search import search_findings
from xlpls.analyses.regression.calibration.testing import (
    MOST_TOLD,
    marked_rows_tested,
    new_samples_tested,
)
from xlpls.analyses.regression.classes.findings import class_findings, perhaps_classes
from xlpls.analyses.regression.omissions import omissions
from xlpls.catalogue.finding import Finding, Findings, findings_table
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.cells import figure
from xlpls.core.arrays import Array
from xlpls.language import _


@formula(REGRESSIONS, "SUMMARY", Topic.OVERVIEW, SUMMARY_HELP)
def summary(a: RegressionAnalysis) -> Table:
    return summary_table(a, scaling_lines(a), model_lines(a))


@formula(PLS, "FINDINGS", Topic.OVERVIEW, FINDINGS_HELP)
@formula(PLS, "NEW_FINDINGS", Topic.NEW, NEW_FINDINGS_HELP, new=True)
def pls_findings(a: RegressionAnalysis) -> Table:
    return _findings(a, _highest_vip)


@formula(PCR, "FINDINGS", Topic.OVERVIEW, FINDINGS_HELP)
@formula(PCR, "NEW_FINDINGS", Topic.NEW, NEW_FINDINGS_HELP, new=True)
def pcr_findings(a: RegressionAnalysis) -> Table:
    return _findings(a, _largest_coefficients)


def _findings(a: RegressionAnalysis, important: Callable[[RegressionAnalysis], str]) -> Table:
    unlike = partial(unlike_rows, consequence=_("The predictions of such rows are unsure."))
    return findings_table(
        scaled_data(a),
        class_findings(a) if a.data.classes else _of_amounts(a),
        marked_rows_tested(a),
        on_new_samples(a, new_samples_tested, unlike),
        search_findings(a),
        [] if a.data.classes else _predictors(a, important),
        model_size(a),
        poor_fits(a),
        outlying_rows(a),
    )


def _of_amounts(a: RegressionAnalysis) -> Findings:
    yield from doubtful_values(a)
    yield from _accuracy(a)
    yield from perhaps_classes(a)


def _predictors(a: RegressionAnalysis, important: Callable[[RegressionAnalysis], str]) -> Findings:
    if a.validated.q2[a.model.ncomp - 1].max() > 0:
        yield Finding(_("Predictors"), important(a))


def _accuracy(a: RegressionAnalysis) -> Findings:
    errors, q2 = a.validated.rmse, a.validated.q2[a.model.ncomp - 1]
    for k, name in enumerate(a.responses[:MOST_TOLD]):
        values = {
            "error": figure(errors[a.model.ncomp, k]),
            "baseline": figure(errors[0, k]),
            "q2": q2[k],
            "r2": a.model.y_shares[k].sum(),
        }
        if q2[k] > 0:
            text = _(
                "In cross-validation, a prediction is typically off by {error} (RMSECV), against "
                "{baseline} with no model. Q² is {q2:.3f}, and R² in training {r2:.3f}.",
                **values,
            )
        elif omissions(a):
            text = _(
                "As it stands, the model is of no use: in cross-validation it is off by {error}, "
                "against {baseline} with no model.",
                **values,
            )
        else:
            text = _(
                "The model predicts no better than the mean: in cross-validation it is off by "
                "{error} against {baseline}, and Q² is {q2:.3f}. The training R² of {r2:.3f} is "
                "no evidence.",
                **values,
            )
        yield Finding(name, text)


def _worth_naming(a: RegressionAnalysis, values: Array) -> tuple[list[str], Array]:
    return peaks(a.data.x, values) if a.data.x.is_spectrum else (a.variables, values)


def _highest_vip(a: RegressionAnalysis) -> str:
    vip = a.model.vip
    return _(
        "The prediction rests most on {variables}, going by VIP. The average VIP of 1 is passed "
        "by {count:,} of the {total:,} variables.",
        variables=leading(*_worth_naming(a, vip), 4, ".2f", least=min(1.0, vip.max())),
        count=(vip > 1).sum(),
        total=len(vip),
    )


def _largest_coefficients(a: RegressionAnalysis) -> str:
    coefficients = a.model.standardized_coefficients[:, a.response]
    return _(
        "{response} changes most with {variables}, going by standardised coefficients.",
        response=a.responses[a.response],
        variables=leading(*_worth_naming(a, coefficients), 4, "+.2g"),
    )
