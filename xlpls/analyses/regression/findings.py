"""What a regression found, in plain sentences, and what went into it."""

from collections.abc import Callable

import numpy as np

from xlpls.analyses.common.findings import FINDINGS_HELP, leading, outlying_rows, scaled_data
from xlpls.analyses.common.summary import SUMMARY_HELP, scaling_lines, summary_table
from xlpls.analyses.regression.account import model_lines, model_size
from xlpls.analyses.regression.analysis import PCR, PLS, REGRESSIONS, RegressionAnalysis
from xlpls.analyses.regression.classes.findings import class_findings, perhaps_classes
from xlpls.catalogue.finding import Finding, Findings, findings_table
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.language import _
from xlpls.reading.cells import figure


@formula(REGRESSIONS, "SUMMARY", Topic.OVERVIEW, SUMMARY_HELP)
def summary(a: RegressionAnalysis) -> Table:
    return summary_table(a, scaling_lines(a), model_lines(a))


@formula(PLS, "FINDINGS", Topic.OVERVIEW, FINDINGS_HELP)
def pls_findings(a: RegressionAnalysis) -> Table:
    return _findings(a, _highest_vip)


@formula(PCR, "FINDINGS", Topic.OVERVIEW, FINDINGS_HELP)
def pcr_findings(a: RegressionAnalysis) -> Table:
    return _findings(a, _largest_coefficients)


def _findings(a: RegressionAnalysis, important: Callable[[RegressionAnalysis], str]) -> Table:
    if a.data.classes:
        return findings_table(scaled_data(a), class_findings(a), model_size(a), outlying_rows(a))
    predicts = a.validated.q2[a.model.ncomp - 1].max() > 0
    predictors = [Finding(_("Predictors"), important(a))] if predicts else []
    return findings_table(
        scaled_data(a),
        _accuracy(a),
        model_size(a),
        predictors,
        outlying_rows(a),
        perhaps_classes(a),
    )


def _accuracy(a: RegressionAnalysis) -> Findings:
    errors, q2 = np.sqrt(a.validated.squares), a.validated.q2[a.model.ncomp - 1]
    for k, name in enumerate(a.responses[:6]):
        values = {
            "error": figure(errors[a.model.ncomp, k]),
            "baseline": figure(errors[0, k]),
            "q2": q2[k],
            "r2": a.model.y_shares[k].sum(),
        }
        if q2[k] > 0:
            text = _(
                "The typical error for a new sample is {error} (RMSEP), against {baseline} "
                "with no model. Q² is {q2:.3f} in cross-validation, and R² {r2:.3f} in training.",
                **values,
            )
        else:
            text = _(
                "The model predicts no better than the mean: RMSEP {error} against {baseline}, and "
                "Q² {q2:.3f}. The training R² of {r2:.3f} is no evidence.",
                **values,
            )
        yield Finding(name, text)


def _highest_vip(a: RegressionAnalysis) -> str:
    vip = a.model.vip
    return _(
        "Highest VIP: {variables}. Variables above the average of 1: {count:,} of {total:,}.",
        variables=leading(a.data.x.names, vip, 4, ".2f"),
        count=(vip > 1).sum(),
        total=len(vip),
    )


def _largest_coefficients(a: RegressionAnalysis) -> str:
    coefficients = a.model.standardized_coefficients[:, a.response]
    return _(
        "Largest standardised coefficients for {response}: {variables}.",
        response=a.responses[a.response],
        variables=leading(a.data.x.names, coefficients, 4, "+.2g"),
    )
