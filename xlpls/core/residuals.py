"""What a regression's residuals say of its rows, and of the error of a new prediction."""

import numpy as np

from xlpls.core.arrays import Array, Mask, ratio
from xlpls.core.models import Regression

# The standard deviation of normal errors, in their median absolute deviations.
MAD_TO_SD = 1.4826


def leverage(model: Regression, scores: Array) -> Array:
    """That of rows of weight 1 with these scores, in the regression of y on the model's."""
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


def misfits(errors: Array, leverages: Array, y_sd: float, alpha: float) -> Mask:
    """The rows whose held-out errors are too large for the others' to explain.

    Clean data has any such row with a chance of about `alpha` (Bonferroni). Errors are measured
    against those of the other rows, so that several misfits cannot hide each other.
    """
    from scipy.special import stdtrit

    # A row far out in x is predicted less surely, which says nothing against its y.
    sizes = np.abs((errors - np.median(errors)) * np.sqrt((1 - leverages).clip(0)))
    rows = len(sizes)
    suspect = sizes > max(3 * MAD_TO_SD * np.median(sizes), 1e-6 * y_sd)
    while suspect.any():
        usual = sizes[~suspect]
        if len(usual) < 5:
            return np.zeros(rows, dtype=bool)
        limit = -stdtrit(len(usual) - 2, alpha / (2 * rows)) * np.sqrt(
            usual @ usual / (len(usual) - 2)
        )
        if (sizes[suspect] > limit).all():
            break
        suspect &= sizes > limit
    return np.asarray(suspect)


def interval_factors(model: Regression, rmse: Array, samples: float, alpha: float) -> Array:
    """For each response, the half-width of a prediction interval over √(1 + leverage).

    `rmse` is cross-validated on so many independent `samples`. It already holds the uncertainty
    of a row of average leverage, which is therefore divided out.
    """
    from scipy.special import stdtrit

    average = (model.ncomp + 1) / len(model.x.values)
    freedom = max(samples - model.ncomp - 1, samples / 2, 1.0)
    return np.asarray(-stdtrit(freedom, alpha / 2) * rmse / np.sqrt(1 + average))
