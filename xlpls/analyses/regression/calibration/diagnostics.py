"""Rows whose measured value the model cannot account for, as one that was mistyped."""

import numpy as np

from xlpls.analyses.common.outliers import MOST_NAMED, named_points
from xlpls.analyses.regression.analysis import REGRESSIONS, RegressionAnalysis
from xlpls.analyses.regression.classes import tables as class_tables
from xlpls.analyses.regression.classes.rule import for_classes
from xlpls.catalogue.analysis import shared
from xlpls.catalogue.finding import Finding, Findings, Rank
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.core import residuals
from xlpls.core.validation.misfits import Misfits, find_misfits
from xlpls.core.validation.split import Split
from xlpls.language import N_, _, joined
from xlpls.reading.cells import as_text, figure
from xlpls.reading.names import listed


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
        _("Outlier"): np.isin(np.arange(len(a.problem.y)), misfits(a, k).rows),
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
    rows = misfits(a, k).rows[:MOST_NAMED]
    points = np.column_stack([a.problem.y[rows, k], a.cross_validated[rows, k]])
    return named_points([a.data.rows.name(row) for row in rows], points)


def misfits(a: RegressionAnalysis, response: int) -> Misfits:
    return _misfits(a, response, a.ncomp, a.options.alpha)


@shared
def _misfits(a: RegressionAnalysis, response: int, _ncomp: int | None, alpha: float) -> Misfits:
    split = Split(a.problem, a.folds.of_rows)
    return find_misfits(split, a.largest_model, a.validated, response, alpha)


def doubtful_values(a: RegressionAnalysis, response: int) -> Findings:
    found, name = misfits(a, response), listed([a.responses[response]])
    if not found.rows.size:
        return
    worst, *others = found.rows[: MOST_NAMED + 1].tolist()
    measured = a.problem.y[worst, response]
    sentences = [
        _(
            "{response} is given as {measured:.6g} for {row}, where the other samples point to "
            "{expected}.",
            row=a.data.rows.name(worst),
            response=name,
            measured=measured,
            expected=figure(measured + found.errors[worst]),
        )
    ]
    if others:
        more = ["…"] if len(found.rows) > MOST_NAMED + 1 else []
        names = joined([*map(a.data.rows.name, others), *more])
        sentences.append(_("Also far off: {rows}.", rows=names))
    if found.spoil:
        error = figure(found.rmse_without)
        sentences.append(_("This spoils the model, whose error is otherwise {error}.", error=error))
    topic = _("Doubtful value")
    yield Finding(topic, " ".join(sentences), Rank.CAUTION if found.spoil else Rank.ANSWER)
    advice = _(
        "Look up the measured {response}. Where it is wrong and cannot be corrected, leave the row "
        "out with exclude_rows={rows}.",
        response=name,
        rows=",".join(_handle(a, row) for row in (worst, *others)),
    )
    yield Finding(topic, advice, Rank.ADVICE)


def _handle(a: RegressionAnalysis, place: int) -> str:
    """What names just this row in exclude_rows: its label if that is plain, or else its number."""
    rows = a.data.rows
    row = int(rows.positions[place])
    label = as_text(rows.labels[row])
    is_plain = 0 < len(label) <= 25 and not set(label) & set(',;="')
    return label if is_plain and list(rows.labels).count(rows.labels[row]) == 1 else str(row + 1)
