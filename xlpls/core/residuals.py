"""A regression's leverages, studentised residuals and prediction intervals."""

import numpy as np

from xlpls.core.arrays import Array, ratio
from xlpls.core.models import Regression


def leverage(model: Regression, scores: Array) -> Array:
    """The leverage of rows with these scores and a weight of 1."""
    return np.asarray(1 / len(model.x.values) + scores**2 @ (1 / model.score_squares))


def own_leverage(model: Regression) -> Array:
    """R's `hatvalues`."""
    found = leverage(model, model.scores)
    return found if model.x.weights is None else found * model.x.weights


def studentised(model: Regression) -> Array:
    """R's `rstandard`: rows × responses. NaN where the fit is exact."""
    freedom = len(model.x.values) - model.ncomp - 1
    squares, total = model.residual_squares[-1], model.y.squares * model.y.scale**2
    variances = ratio(np.where(squares > 1e-20 * total, squares, 0.0), max(freedom, 0))
    spreads = np.sqrt(np.outer((1 - own_leverage(model)).clip(0), variances))
    return ratio(model.y.weigh(model.residuals), spreads, np.nan)


def interval_factors(model: Regression, rmse: Array, samples: float, alpha: float) -> Array:
    """For each response, the half-width of a prediction interval over √(1 + leverage).

    `rmse` is cross-validated on so many independent `samples`. It already holds the uncertainty
    of a row of average leverage, which is therefore divided out.
    """
    from scipy.special import stdtrit

    average = (model.ncomp + 1) / len(model.x.values)
    freedom = max(samples - model.ncomp - 1, samples / 2, 1.0)
    return np.asarray(-stdtrit(freedom, alpha / 2) * rmse / np.sqrt(1 + average))
