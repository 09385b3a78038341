"""What a predictor says of its model. Nothing here names or gives away a training row."""

from collections.abc import Iterable, Iterator
from datetime import date

import numpy as np

from xlpls.analyses.regression.analysis import RegressionAnalysis
from xlpls.analyses.regression.calibration.search import options_text
from xlpls.analyses.regression.calibration.testing import (
    MOST_TOLD,
    merit_labels,
    merits,
    new_test_set,
)
from xlpls.analyses.regression.verdict import doubts
from xlpls.cells import Cell, figure
from xlpls.core.validation.result import on_training_rows
from xlpls.language import _, bracketed, joined, sentences
from xlpls.reading.columns.names import listed
from xlpls.reading.dataset import Dataset


def accuracy(a: RegressionAnalysis) -> str:
    """What the reader of a prediction must know. A test set may belie the cross-validation."""

    def errors(values: Iterable[float]) -> str:
        pairs = zip(values, a.responses[:MOST_TOLD], strict=False)
        return joined(bracketed(figure(e), listed([name])) for e, name in pairs if not np.isnan(e))

    text = _(
        "In cross-validation, a prediction is typically off by {errors}.",
        errors=errors(a.validated.rmse[a.model.ncomp]),
    )
    test = _test_set(a)
    if tested := test and errors(merit.rmsep for merit in merits(a, test)):
        return sentences(text, _("On a test set, it was off by {errors}.", errors=tested))
    return text


def description(a: RegressionAnalysis) -> Iterator[tuple[str, Cell]]:
    names = a.data.x.names
    yield from ((_("Caution"), text) for text in doubts(a))
    yield _("Made on"), date.today().isoformat()
    yield _("Method"), "PLS" if a.method.guided_by_y else "PCR"
    yield _("Rows used"), len(a.data.rows)
    yield _("Variables"), f"{len(names):,} ({names[0]} … {names[-1]})"
    yield _("Pre-treatment"), _treatment(a)
    yield _("Components"), a.model.ncomp
    yield _("Cross-validation"), a.folds.description
    text = _(
        "An interval holds the measured value {share:g}% of the time, for samples like the known "
        "ones.",
        share=100 - 100 * a.options.alpha,
    )
    yield _("Intervals"), text


def figures_of_merit(a: RegressionAnalysis) -> Iterator[tuple[str, list[float]]]:
    """Each with a value for every response."""
    model, y = a.model, a.problem.y
    yield _("Lowest known value"), y.min(axis=0).tolist()
    yield _("Highest known value"), y.max(axis=0).tolist()
    yield _("Error in training (RMSEC)"), on_training_rows(model).rmse[-1].tolist()
    yield _("Error in cross-validation (RMSECV)"), a.validated.rmse[model.ncomp].tolist()
    yield "Q²", a.validated.q2[model.ncomp - 1].tolist()
    if test := _test_set(a):
        values = np.array(merits(a, test), dtype=float).T.tolist()
        for label, row in zip(merit_labels(), values, strict=True):
            yield bracketed(label, _("Test set")), row


def _test_set(a: RegressionAnalysis) -> Dataset | None:
    return new_test_set(a) or a.data.test


def _treatment(a: RegressionAnalysis) -> str:
    options = a.options
    if a.search:
        return options_text(a, a.search.ranking[0].candidate)
    settings = [f"pretreat={','.join(options.pretreat) or 'none'}"]
    if "savgol" in options.pretreat:
        settings += [f"{n}={getattr(options, n)}" for n in ("derivative", "window", "polyorder")]
    return "; ".join([*settings, f"scaling={options.x_scaling.name.lower()}"])
