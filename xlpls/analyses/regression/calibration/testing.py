"""Validating a regression on a test set: its tables and findings."""

from dataclasses import replace

import numpy as np

from xlpls.analyses.common.clouds import CLOUD_COLUMNS, cloud, diagonal, thinned
from xlpls.analyses.common.monitoring import has_new_samples
from xlpls.analyses.regression.analysis import REGRESSIONS, RegressionAnalysis
from xlpls.analyses.regression.classes.rule import for_classes
from xlpls.analyses.regression.classes.testing import (
    tested_classes,
    tested_confusion,
    tested_samples,
)
from xlpls.catalogue.finding import Finding, Findings, Rank
from xlpls.catalogue.formula import NEW_X, NEW_Y, Topic, formula
from xlpls.catalogue.table import Table
from xlpls.cells import figure
from xlpls.core.arrays import Array
from xlpls.core.validation.merit import Merit
from xlpls.core.validation.replicates import were_seen
from xlpls.errors import InputError
from xlpls.language import N_, _, sentences
from xlpls.reading.columns.names import listed
from xlpls.reading.dataset import Dataset

# Both are left out where the option test= marks the rows.
TEST_ARGUMENTS = (replace(NEW_Y, optional=True), replace(NEW_X, optional=True))
MOST_TOLD = 6  # responses that the findings go through
# A test error is told as a caution from this many times the cross-validated one.
CLEARLY_WORSE = 1.3
# A test sample is named if its error is this many times the usual one, and outweighs all others.
FAR_OFF = 5


def new_test_set(a: RegressionAnalysis) -> Dataset | None:
    """The new samples, if their responses are given."""
    if not has_new_samples(a):
        return None
    if "new_x" not in a.new:
        raise InputError(_("new_y needs new_x: the same samples' predictors."))
    # A workbook gives one table for both, which need not hold the responses.
    if a.new.get("new_y") is a.new["new_x"]:
        a = replace(a, new={"new_x": a.new["new_x"]})
    new, _rows = a.new_samples()
    return new if new.y and len(new.rows) else None


def the_test_set(a: RegressionAnalysis) -> Dataset:
    """The new samples or, failing those, the rows that test= marks."""
    found = new_test_set(a) or a.data.test
    if found is None:
        raise InputError(
            _(
                "There is no test set. Give new samples with their measured values, or mark some "
                "rows in a column and name it in `test=`."
            )
        )
    return found


def measured_and_predicted(a: RegressionAnalysis, test: Dataset) -> tuple[Array, Array]:
    assert test.y
    return test.y.values, a.model.predict(a.treat_new(test))


def merits(a: RegressionAnalysis, test: Dataset) -> list[Merit]:
    """One for each response."""
    measured, predicted = measured_and_predicted(a, test)
    return [Merit.of(*pair) for pair in zip(measured.T, predicted.T, strict=True)]


def merit_labels() -> list[str]:
    return ["n", "RMSEP", _("Bias"), "SEP", _("Slope"), "R²", "RPD"]


@formula(
    REGRESSIONS,
    "TEST",
    Topic.VALIDATION,
    N_(
        "RMSEP, bias, SEP, slope, R² and RPD on a test set: new samples with their measured "
        "values, or else the rows that `test=` marks. For classes, a confusion table."
    ),
    new=TEST_ARGUMENTS,
)
@for_classes(lambda a: tested_confusion(a, the_test_set(a)))
def merit_table(a: RegressionAnalysis) -> Table:
    values = np.array(merits(a, the_test_set(a)), dtype=float).T
    return Table(_("Measure"), a.responses, merit_labels(), values)


@formula(
    REGRESSIONS,
    "TEST_FITTED",
    Topic.VALIDATION,
    N_("Each test sample's measured and predicted values, and the error: predicted − measured."),
    new=TEST_ARGUMENTS,
)
@for_classes(lambda a: tested_samples(a, the_test_set(a)))
def sample_table(a: RegressionAnalysis) -> Table:
    test = the_test_set(a)
    measured, predicted = measured_and_predicted(a, test)
    measures = [_("measured"), _("predicted"), _("error")]
    headers, values = a.per_response(measures, [measured, predicted, predicted - measured])
    return Table(
        test.rows.title, headers, [test.rows.labels[i] for i in test.rows.positions], values
    )


@formula(
    REGRESSIONS,
    "PLOT_TEST",
    Topic.CHARTS,
    N_("For a chart: the test set's predicted against measured values, of the `response=` given."),
    new=TEST_ARGUMENTS,
    columns=CLOUD_COLUMNS,
)
def plot_test(a: RegressionAnalysis) -> Table:
    k = a.response
    points = np.column_stack([part[:, k] for part in measured_and_predicted(a, the_test_set(a))])
    points, name = points[~np.isnan(points[:, 0])], listed([a.responses[k]])
    if not len(points):
        raise InputError(_("No test sample has a measured {response}.", response=name))
    drawn = points[thinned(points)]
    return cloud(
        [_("Measured {response}", response=name), _("Predicted {response}", response=name)],
        diagonal(a, points),
        drawn,
        [_("Test set")],
        np.zeros(len(drawn), dtype=np.intp),
    )


def marked_rows_tested(a: RegressionAnalysis) -> Findings:
    if a.data.test:
        yield from _tested(a, a.data.test, _("Test set"))


def new_samples_tested(a: RegressionAnalysis) -> Findings:
    if test := new_test_set(a):
        yield from _tested(a, test, _("Test on the new samples"))
    elif (y := a.data.y) and len(a.new_samples()[1]):
        text = _(
            "They have no measured values under the header {names}, so they don't test the model.",
            names=listed([y.frame.names[j] for j in dict.fromkeys(y.columns)], 3),
        )
        yield Finding(_("New samples"), text, Rank.NOTE)


def _tested(a: RegressionAnalysis, test: Dataset, topic: str) -> Findings:
    assert test.y
    known = a.problem.treat(a.problem.x), a.problem.y
    if were_seen(a.treat_new(test), test.y.values, *known, bool(a.data.classes)):
        text = _(
            "Many test samples are among the known rows too, or are repeats of those, so the test "
            "looks better than it is. Test on samples that the model has not seen."
        )
        yield Finding(topic, text, Rank.CAUTION)
    if a.data.classes:
        yield from tested_classes(a, test, topic)
        return
    expected, alpha = a.validated.rmse[a.model.ncomp], a.options.alpha
    for k, merit in enumerate(merits(a, test)[:MOST_TOLD]):
        if not merit.rows:
            continue
        text = _(
            "On {rows:,} test samples, {response} is typically off by {error} (RMSEP), where "
            "cross-validation gave {expected}.",
            rows=merit.rows,
            response=listed([a.responses[k]]),
            error=figure(merit.rmsep),
            expected=figure(expected[k]),
        )
        if merit.rows > 2:
            text = sentences(text, _dominant_error(a, test, k) or _bias_in_words(merit, alpha))
        if unmeasured := len(test.rows) - merit.rows:
            text = sentences(
                text, _("Samples with no measured number: {count:,}.", count=unmeasured)
            )
        is_worse = merit.rmsep > max(CLEARLY_WORSE * expected[k], 1e-8 * a.units[k])
        is_worse &= merit.is_worse_than(expected[k], a.x.effective_rows, alpha)
        yield Finding(topic, text, Rank.CAUTION if is_worse else Rank.ANSWER)


def _dominant_error(a: RegressionAnalysis, test: Dataset, response: int) -> str:
    """Names a test sample that makes most of the error, as a mistyped value would."""
    measured, predicted = (part[:, response] for part in measured_and_predicted(a, test))
    squares = (predicted - measured) ** 2
    worst = int(np.nanargmax(squares))
    others = np.delete(squares, worst)
    usual = max(np.nanmean(others), a.validated.rmse[a.model.ncomp, response] ** 2)
    if squares[worst] <= max(np.nansum(others), FAR_OFF**2 * usual, 1e-16 * a.units[response] ** 2):
        return ""
    return _(
        "Most of that is from {row}, given as {measured:.6g} and predicted as {predicted}. "
        "Without it, the error is {error}.",
        row=test.rows.name(worst),
        measured=measured[worst],
        predicted=figure(predicted[worst]),
        error=figure(np.sqrt(np.nanmean(others))),
    )


def _bias_in_words(merit: Merit, alpha: float) -> str:
    figures = {"bias": figure(abs(merit.bias)), "sep": figure(merit.sep)}
    if not merit.is_biased(alpha):
        return _("There is no clear bias.")
    if merit.bias > 0:
        return _("Predictions run {bias} too high (bias), and scatter by {sep} (SEP).", **figures)
    return _("Predictions run {bias} too low (bias), and scatter by {sep} (SEP).", **figures)
