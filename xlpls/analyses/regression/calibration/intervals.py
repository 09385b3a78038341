"""Prediction intervals for new samples."""

import numpy as np

from xlpls.analyses.regression.analysis import REGRESSIONS, RegressionAnalysis
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.core import residuals
from xlpls.core.arrays import Array
from xlpls.errors import InputError
from xlpls.language import N_, _


@formula(
    REGRESSIONS,
    "INTERVAL",
    Topic.NEW,
    N_(
        "Each new sample's prediction, with limits that hold its measured value 95% of the time "
        "(`alpha=0.05`). They come from the cross-validated error, and widen with leverage."
    ),
    new=True,
)
def interval(a: RegressionAnalysis) -> Table:
    if a.data.classes:
        raise InputError(_("A class has no interval. The formula PREDICT gives its probability."))
    (new, rows), model = a.new_samples(), a.model
    predicted = model.predict(rows)
    half = np.outer(np.sqrt(1 + residuals.leverage(model, model.project(rows))), half_widths(a))
    headers = [
        f"{name}: {measure}"
        for name in a.responses
        for measure in (_("prediction"), _("lower"), _("upper"))
    ]
    values = np.stack([predicted, predicted - half, predicted + half], axis=-1)
    return a.by_row(headers, values.reshape(len(rows), len(headers)), new)


def half_widths(a: RegressionAnalysis) -> Array:
    """Of each response's interval, before it is multiplied by √(1 + leverage)."""
    samples = a.x.effective_rows
    if grouping := a.fold_planner.replicates:
        samples = min(samples, float(grouping.units.max()) + 1)
    rmse = a.validated.rmse[a.model.ncomp]
    return residuals.interval_factors(a.model, rmse, samples, a.options.alpha)
