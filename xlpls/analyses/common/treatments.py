"""The options that change x before it is modelled: imputation, then spectral pre-treatments."""

from functools import cache, partial, reduce

import numpy as np

from xlpls.analyses.common.options import TreatmentOptions
from xlpls.core import spectra
from xlpls.core.arrays import Array
from xlpls.core.imputation import fit_imputer
from xlpls.core.regression import Treatment
from xlpls.language import _
from xlpls.reading.errors import InputError


def is_learned(options: TreatmentOptions, gaps: int) -> bool:
    """Whether a row's treatment depends on the other rows, and so must be refitted in each fold."""
    return gaps > 0 or "msc" in options.pretreat


def learn_treatment(x: Array, weights: Array | None, options: TreatmentOptions) -> Treatment:
    steps: list[Treatment] = []
    if options.missing == "impute":
        steps.append(_imputing(x, weights))
    for name in options.pretreat:
        if name == "msc":
            reference = np.average(_chain(steps, x), axis=0, weights=weights)
            steps.append(partial(spectra.msc, reference=reference))
        elif name == "snv":
            steps.append(spectra.snv)
        elif name == "savgol":
            steps.append(_savgol(options, x.shape[1]))
    if x.shape[1] < 3 and options.pretreat:
        raise InputError(_("A spectrum needs at least 3 columns to be pre-treated."))
    return partial(_chain, steps)


def _chain(steps: list[Treatment], x: Array) -> Array:
    return reduce(lambda rows, step: step(rows), steps, x)


def _imputing(x: Array, weights: Array | None) -> Treatment:
    # Fitted only once a gap turns up, which may be never, or first among new samples.
    imputer = cache(lambda: fit_imputer(x, weights))
    return lambda rows: imputer()(rows) if np.isnan(rows).any() else rows


def _savgol(options: TreatmentOptions, width: int) -> Treatment:
    window, order, derivative = options.window, options.polyorder, options.derivative
    if window % 2 == 0 or not derivative <= order < window <= width:
        raise InputError(
            _(
                "Savitzky-Golay needs an odd window, and derivative ≤ polyorder < window ≤ the "
                "number of columns. Here they are {derivative}, {order}, {window} and {width}.",
                derivative=derivative,
                order=order,
                window=window,
                width=width,
            )
        )
    return partial(spectra.savgol, window=window, order=order, derivative=derivative)
