"""The tables of a regression of classes."""

import numpy as np
from numpy.typing import NDArray

from xlpls.analyses.regression.analysis import REGRESSIONS, RegressionAnalysis
from xlpls.analyses.regression.classes.rule import evidence, in_training, of_classes, validated
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.core.arrays import Array, ratio
from xlpls.core.discriminant import evidence_of, probabilities
from xlpls.language import N_, _
from xlpls.reading.dataset import Dataset

AS_CLASSES = {"classes": True}


@formula(
    REGRESSIONS,
    "CONFUSION",
    Topic.VALIDATION,
    N_(
        "With y taken as classes: the true classes in rows, against the cross-validated ones in "
        "columns, and the share that is right."
    ),
    implies=AS_CLASSES,
)
def confusion(a: RegressionAnalysis) -> Table:
    return confusion_table(validated(a).confusion, a.responses, a.responses)


def confusion_table(counts: Array, true: list[str], predicted: list[str]) -> Table:
    right = np.vecdot(counts, np.eye(*counts.shape))
    values = np.column_stack([counts, ratio(right, counts.sum(axis=1), np.nan)])
    return Table(_("True class"), [*predicted, _("Share right")], true, values)


@formula(
    REGRESSIONS,
    "CLASS_METRICS",
    Topic.VALIDATION,
    N_(
        "With y taken as classes: each one's size, sensitivity, specificity and AUC, all "
        "cross-validated. The mean sensitivity is the balanced accuracy."
    ),
    implies=AS_CLASSES,
)
def class_metrics(a: RegressionAnalysis) -> Table:
    found = validated(a)
    values = np.column_stack([found.sizes, found.sensitivity, found.specificity, found.auc])
    return Table(
        _("Class"),
        ["n", _("Sensitivity"), _("Specificity"), "AUC"],
        [*a.responses, _("Mean")],
        np.vstack([values, values[found.judged].mean(axis=0)]),
    )


@formula(
    REGRESSIONS,
    "ACCURACY",
    Topic.VALIDATION,
    N_(
        "With y taken as classes: the cross-validated balanced accuracy, and the share of rows "
        "that are right, with 1 … `ncomp` components."
    ),
    implies=AS_CLASSES,
)
def accuracy(a: RegressionAnalysis) -> Table:
    counts = range(1, a.validated.ncomp + 1)
    outcomes = map(of_classes(a.validated).outcome, counts)
    values = np.array([(found.balanced_accuracy, found.accuracy) for found in outcomes])
    return Table(_("Components"), [_("Balanced accuracy"), _("Share right")], counts, values)


@formula(
    REGRESSIONS,
    "PLOT_ACCURACY",
    Topic.CHARTS,
    N_("For a chart: the balanced accuracy by components, and the model in use."),
    columns=("components", "training", "validated", "in use", "guessing"),
    implies=AS_CLASSES,
)
def plot_accuracy(a: RegressionAnalysis) -> Table:
    used, guessing = a.model.ncomp, validated(a).guessing
    validation = a.default_validation if used <= a.default_validation.ncomp else a.validated
    largest = a.fit(validation.ncomp)
    lines = [[0, guessing, guessing, np.nan, guessing]]
    for count in range(1, validation.ncomp + 1):
        training = in_training(a, largest.first(count)).balanced_accuracy
        held_out = of_classes(validation).outcome(count).balanced_accuracy
        lines.append([count, training, held_out, held_out if count == used else np.nan, guessing])
    headers = [
        _("Components"),
        _("Training"),
        _("Cross-validated"),
        _("Model in use"),
        _("Guessing"),
    ]
    return Table(_("Balanced accuracy"), headers, range(len(lines)), np.array(lines))


def fitted(a: RegressionAnalysis) -> Table:
    return _known_rows(a, evidence_of(a.model, a.priors, a.model.scores))


def cv_fitted(a: RegressionAnalysis) -> Table:
    return _known_rows(a, validated(a).evidence)


def _known_rows(a: RegressionAnalysis, found: Array) -> Table:
    headers, values = classified(a, found, a.data)
    # A template of format 1 may be one column short. The other probabilities imply the last.
    if a.options.room[1:] == (len(headers),):
        return a.by_row(headers[:-1], values[:, :-1])
    return a.by_row(headers, values)


def predict(a: RegressionAnalysis) -> Table:
    new, rows = a.new_samples()
    return a.by_row(*classified(a, evidence(a, rows), None), new)


def classified(
    a: RegressionAnalysis, found: Array, truth: Dataset | None
) -> tuple[list[str], NDArray[np.object_]]:
    """Headers and columns: the predicted class, the true one if given, and the probabilities."""
    columns = {_("Predicted class"): _names(a.responses, found)}
    if truth and truth.y:
        columns[_("True class")] = _names(truth.y_names, truth.y.values)
    headers = [*columns, *(_("Probability of {name}", name=name) for name in a.responses)]
    return headers, np.column_stack([*columns.values(), probabilities(found).astype(object)])


def diagnostics(a: RegressionAnalysis) -> Table:
    held_out, rows = validated(a), np.arange(len(a.data.rows))
    columns = {
        _("True class"): _names(a.responses, a.problem.y),
        _("Fitted class"): _names(a.responses, in_training(a, a.model).evidence),
        _("Cross-validated class"): _names(a.responses, held_out.evidence),
        _("Probability of the true class"): probabilities(held_out.evidence)[rows, held_out.true],
        _("Misclassified"): np.where(held_out.evidence.argmax(axis=1) == held_out.true, 0.0, 1.0),
    }
    return a.by_row(list(columns), np.column_stack(list(columns.values())))


def _names(classes: list[str], values: Array) -> NDArray[np.object_]:
    """The class whose value is largest in each row, and None for a row of missing values."""
    names: NDArray[np.object_] = np.array(classes, dtype=object)[values.argmax(axis=1)]
    names[np.isnan(values[:, 0])] = None
    return names
