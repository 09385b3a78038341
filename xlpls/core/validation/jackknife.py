"""The jackknife test of a regression's coefficients."""

import numpy as np

from xlpls.core.arrays import Array, ratio
from xlpls.core.models import Regression
from xlpls.core.validation.folds import fit_folds
from xlpls.core.validation.split import Split


def jackknife(split: Split, model: Regression) -> tuple[Array, Array, Array]:
    """Standard error, t and p of each coefficient, from its spread over the folds' models."""
    from scipy.special import stdtr

    coefficients, count = model.coefficients, split.count
    total, squares = np.zeros((2, *coefficients.shape))
    for fits in fit_folds(split, model.ncomp, rotations=True):
        change = fits.rotations.mT @ fits.y_loadings - coefficients
        total += change.sum(axis=0)
        squares += (change**2).sum(axis=0)
    error = np.sqrt(np.maximum(squares - total**2 / count, 0.0) * (count - 1) / count)
    t = ratio(coefficients, error, np.nan)
    return error, t, 2 * stdtr(count - 1, -np.abs(t))
