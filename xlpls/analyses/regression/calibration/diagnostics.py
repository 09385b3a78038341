"""Y outliers: rows whose measured value the model cannot account for, such as a mistyped one."""

import numpy as np

from xlpls.analyses.common.outliers import MOST_NAMED, named_points
from xlpls.analyses.regression.analysis import REGRESSIONS, RegressionAnalysis
from xlpls.analyses.regression.calibration.testing import MOST_TOLD
from xlpls.analyses.regression.classes import tables as class_tables
from xlpls.analyses.regression.classes.rule import for_classes
from xlpls.catalogue.analysis import shared
from xlpls.catalogue.finding import Finding, Findings, Rank
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.cells import as_text, figure
from xlpls.core import residuals
from xlpls.core.arrays import Indices
from xlpls.core.validation.split import Split
from xlpls.core.validation.y_outliers import YOutliers, find_y_outliers
from xlpls.language import N_, _, sentences
from xlpls.reading.columns.names import listed

MOST_ADVISED = 10  # rows to leave out


@formula(
    REGRESSIONS,
    "DIAGNOSTICS",
    Topic.OUTLIERS,
    N_(
        "Each row's measured, fitted and cross-validated value of the `response=` given, its "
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
        _("Outlier"): np.isin(np.arange(len(a.problem.y)), y_outliers(a, k).rows),
    }
    return a.by_row(list(columns), np.column_stack(list(columns.values())))


@formula(
    REGRESSIONS,
    "PLOT_MISFITS",
    Topic.CHARTS,
    N_("For a chart: the names, measured and cross-validated values of the rows most in doubt."),
    columns=("x", "y"),
)
def plot_y_outliers(a: RegressionAnalysis) -> Table:
    k = a.response
    rows = _named(y_outliers(a, k))[:MOST_NAMED]
    points = np.column_stack([a.problem.y[rows, k], a.cross_validated[rows, k]])
    return named_points([a.data.rows.name(row) for row in rows], points)


def y_outliers(a: RegressionAnalysis, response: int) -> YOutliers:
    return _y_outliers(a, response, a.ncomp, a.options.alpha)


@shared
def _y_outliers(
    a: RegressionAnalysis, response: int, _ncomp: int | None, alpha: float
) -> YOutliers:
    split = Split(a.problem, a.folds.of_rows)
    return find_y_outliers(split, a.largest_model, a.validated, response, alpha)


def _named(found: YOutliers) -> Indices:
    """Beside a gross error, rows that merely fit badly would only distract."""
    return found.gross if found.gross.size else found.rows


def doubtful_values(a: RegressionAnalysis) -> Findings:
    topic, gross = _("Doubtful value"), list[int]()
    for response, found in enumerate(_of_each_response(a)):
        if found.gross.size:
            gross += found.gross.tolist()
            rank = Rank.CAUTION if found.inflate_error else Rank.ANSWER
            yield Finding(topic, _in_words(a, response, found), rank)
    if gross:
        # The setting is replaced as a whole, so the rows that it already names are repeated.
        names = (_row_setting(a, row) for row in list(dict.fromkeys(gross))[:MOST_ADVISED])
        advice = _(
            "Look up what was measured. Where it is wrong and cannot be corrected, leave the row "
            "out with `exclude_rows={rows}`.",
            rows=",".join([*a.options.exclude_rows, *names]),
        )
        yield Finding(topic, advice, Rank.ADVICE)


def poor_fits(a: RegressionAnalysis) -> Findings:
    each = _of_each_response(a)
    if not any(found.gross.size for found in each):
        for response, found in enumerate(each):
            if found.rows.size:
                yield Finding(_("Poor fit"), _in_words(a, response, found))


def _of_each_response(a: RegressionAnalysis) -> list[YOutliers]:
    return [] if a.data.classes else [y_outliers(a, k) for k in range(len(a.responses[:MOST_TOLD]))]


def _in_words(a: RegressionAnalysis, response: int, found: YOutliers) -> str:
    worst, *others = _named(found).tolist()
    measured = a.problem.y[worst, response]
    said = [
        _(
            "{response} is given as {measured:.6g} for {row}, where the other samples point to "
            "{expected}.",
            row=a.data.rows.name(worst),
            response=listed([a.responses[response]]),
            measured=measured,
            expected=figure(measured + found.errors[worst]),
        )
    ]
    if others:
        names = [a.data.rows.name(row) for row in others[:MOST_NAMED]]
        said.append(_("Also far off: {rows}.", rows=listed(names, MOST_NAMED - 1)))
    if found.inflate_error:
        error = figure(found.rmse_without(found.gross))
        said.append(_("This inflates the model's error, which is otherwise {error}.", error=error))
    elif not found.gross.size:
        said.append(_("Other rows come close to that, so it need not be a mistake."))
    return sentences(*said)


def _row_setting(a: RegressionAnalysis, place: int) -> str:
    """What names this row in exclude_rows: its label if that is plain, or else its number."""
    labels = [as_text(label) for label in a.data.rows.labels]
    row = int(a.data.rows.positions[place])
    label, number = labels[row], str(row + 1)
    is_plain = 0 < len(label) <= 25 and not set(label) & set(',;="') and labels.count(label) == 1
    # A number that is also a label would be taken as that.
    return label if is_plain or (label and number in labels) else number
