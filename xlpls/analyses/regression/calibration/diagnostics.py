"""Rows whose measured value the model cannot account for, as one that was mistyped."""

import numpy as np

from xlpls.analyses.common.outliers import MOST_NAMED, named_points
from xlpls.analyses.regression.analysis import REGRESSIONS, RegressionAnalysis
from xlpls.analyses.regression.classes import tables as class_tables
from xlpls.analyses.regression.classes.rule import for_classes
from xlpls.catalogue.finding import Finding, Findings, Rank
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.core import residuals
from xlpls.core.arrays import Array, Indices
from xlpls.language import N_, _, joined
from xlpls.reading.cells import as_text, figure
from xlpls.reading.names import listed

# Rows that raise the error by this factor put the model in doubt, and not only themselves.
SPOILING = 1.2


@formula(
    REGRESSIONS,
    "DIAGNOSTICS",
    Topic.OUTLIERS,
    N_(
        "Each row's measured, fitted and cross-validated value of the response= given, its "
        "leverage and studentised residual, and 1 where the measured value is in doubt."
    ),
)
@for_classes(class_tables.diagnostics)
def diagnostics(a: RegressionAnalysis) -> Table:
    k, model = a.response, a.model
    columns = {
        _("Measured {response}", response=listed([a.responses[k]])): a.problem.y[:, k],
        _("Fitted"): model.fitted[:, k],
        _("Cross-validated"): a.cross_validated[:, k],
        _("Residual"): model.residuals[:, k],
        _("Leverage"): residuals.own_leverage(model),
        _("Studentised residual"): residuals.studentised(model)[:, k],
        _("Outlier"): np.isin(np.arange(len(a.problem.y)), misfits(a, k)),
    }
    return a.by_row(list(columns), np.column_stack(list(columns.values())))


@formula(
    REGRESSIONS,
    "PLOT_MISFITS",
    Topic.CHARTS,
    N_("For a chart: the names, measured and cross-validated values of the rows most in doubt."),
    columns=("x", "y"),
)
def plot_misfits(a: RegressionAnalysis) -> Table:
    k = a.response
    rows = misfits(a, k)[:MOST_NAMED]
    points = np.column_stack([a.problem.y[rows, k], a.cross_validated[rows, k]])
    return named_points([a.data.rows.name(row) for row in rows], points)


def misfits(a: RegressionAnalysis, response: int) -> Indices:
    """The worst first."""
    errors, leverages = _errors(a, response), residuals.own_leverage(a.model)
    is_misfit = residuals.misfits(errors, leverages, a.units[response], a.options.alpha)
    rows = np.flatnonzero(is_misfit)
    return rows[np.argsort(-np.abs(errors[rows]), kind="stable")]


def doubtful_values(a: RegressionAnalysis, response: int) -> Findings:
    rows, name = misfits(a, response), listed([a.responses[response]])
    if not rows.size:
        return
    worst, errors = rows[0], _errors(a, response)
    text = _(
        "{row} is given a {response} of {measured}, where the other samples point to {expected}.",
        row=a.data.rows.name(worst),
        response=name,
        measured=f"{a.problem.y[worst, response]:.6g}",
        expected=figure(a.cross_validated[worst, response]),
    )
    if len(rows) > 1:
        others = [a.data.rows.name(row) for row in rows[1 : MOST_NAMED + 1]]
        more = ["…"] if len(rows) > MOST_NAMED + 1 else []
        text += " " + _("Also far off: {rows}.", rows=joined([*others, *more]))
    spoils = np.mean(errors**2) > SPOILING**2 * np.mean(np.delete(errors, rows) ** 2)
    if spoils:
        text += " " + _("This spoils the figures of the whole model.")
    yield Finding(_("Check the value"), text, Rank.CAUTION if spoils else Rank.ANSWER)
    advice = _(
        "Look up the measured {response} of these rows. If it is wrong and cannot be corrected, "
        "leave them out with exclude_rows={rows}.",
        response=name,
        rows=",".join(_handle(a, row) for row in rows[: MOST_NAMED + 1]),
    )
    yield Finding(_("Check the value"), advice, Rank.ADVICE)


def _errors(a: RegressionAnalysis, response: int) -> Array:
    return np.asarray(a.validated.errors[:, a.model.ncomp, response])


def _handle(a: RegressionAnalysis, place: int) -> str:
    """What names just this row in exclude_rows: its label if that is plain, or else its number."""
    rows = a.data.rows
    row = int(rows.positions[place])
    label = as_text(rows.labels[row])
    is_plain = 0 < len(label) <= 25 and not set(label) & set(',;="')
    return label if is_plain and list(rows.labels).count(rows.labels[row]) == 1 else str(row + 1)
