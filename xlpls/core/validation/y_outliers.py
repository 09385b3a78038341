"""Y outliers: rows whose measured response is far from its cross-validated prediction."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from xlpls.core.arrays import Array, Indices, Mask
from xlpls.core.models import Regression
from xlpls.core.residuals import leverage
from xlpls.core.validation.cross import Validation, cross_validate
from xlpls.core.validation.split import Split

MAD_TO_SD = 1.4826  # the standard deviation of normal errors, in median absolute deviations
LEAST_USUAL = 5  # rows, by which to judge the others
# An error above this many robust standard deviations is tested, and is left out of the scale.
SUSPECT = 3
# Real errors have long tails, in which each is a little larger than the next. A gross error, such
# as a typing mistake, is at least this many times as large as any that is not gross.
GROSS = 2
# Outliers that raise the RMSE by this factor distort the model, and so every row's error.
INFLATION = 1.2
MOST_REFITS = 3
# More outliers than this number and this share of the rows are the nature of the data.
MOST_OUTLIERS, LARGEST_SHARE = 3, 0.1


class YOutliers(NamedTuple):
    rows: Indices  # those whose errors are too large for chance, the worst first
    gross: Indices  # the first of them, as far as their errors stand clear of all others
    errors: Array  # of every row, by a model that did not see it
    inflate_error: bool = False  # whether the gross ones do

    def rmse_without(self, rows: Indices) -> float:
        return float(np.sqrt(np.mean(np.delete(self.errors, rows) ** 2)))


def find_y_outliers(
    split: Split, model: Regression, validation: Validation, response: int, alpha: float
) -> YOutliers:
    """Judged by the number of components that predicts best, since overfitting hides an outlier.

    Outliers that inflate the error are set aside, and all rows are judged again without them.
    """
    y = split.problem.y[:, response]
    size = _best_size(validation, response)
    errors, fitted = validation.errors[:, size, response], model.first(size)
    found = first = _judged(errors, leverage(fitted, fitted.scores), y, alpha)
    clearly_lower, aside = np.sqrt(np.mean(errors**2)) / INFLATION, first.rows
    for _refit in range(MOST_REFITS if first.rmse_without(aside) < clearly_lower else 0):
        without = _errors_without(split, aside, validation.ncomp, response)
        if without is None:
            break
        found = _judged(*without, y, alpha)
        if not found.gross.size:
            found = first
            break
        if set(found.gross) == set(aside):
            break
        aside = found.gross
    inflate = found.gross.size and found.rmse_without(found.gross) < clearly_lower
    return found._replace(inflate_error=bool(inflate))


def _best_size(validation: Validation, response: int) -> int:
    return int(validation.squares[1:, response].argmin()) + 1


def _errors_without(
    split: Split, aside: Indices, most: int, response: int
) -> tuple[Array, Array] | None:
    """Every row's held-out error and its leverage, or None if the other rows give no model."""
    whole = split.problem
    kept = ~np.isin(np.arange(len(whole.y)), aside)
    weights = None if whole.weights is None else whole.weights[kept]
    problem = replace(whole, x=whole.x[kept], y=whole.y[kept], weights=weights)
    rest = Split(problem, np.unique(split.folds[kept], return_inverse=True)[1])
    if rest.fewest_training_rows < 2 or not (problem.x_block.sd.any() and problem.y_block.sd.all()):
        return None
    model = problem.fit(min(most, rest.fewest_training_rows - 1))
    validation = cross_validate(rest, model.ncomp)
    model = model.first(_best_size(validation, response))
    x = problem.treat(whole.x)
    errors = model.predict(x)[:, response] - whole.y[:, response]
    errors[kept] = validation.errors[:, model.ncomp, response]
    # h / (1 + h) is what the leverage of a row would be if it were fitted too.
    leverages = leverage(model, model.project(x))
    return errors, np.where(kept, leverages, leverages / (1 + leverages))


def _judged(errors: Array, leverages: Array, y: Array, alpha: float) -> YOutliers:
    # A row far out in x is predicted less surely, which says nothing against its y.
    sizes = np.abs(errors - np.median(errors)) * np.sqrt((1 - leverages).clip(0))
    order = np.argsort(-sizes, kind="stable")
    rows = order[: np.count_nonzero(_too_large(sizes, y, alpha))]
    jumps = np.flatnonzero(sizes[rows] >= GROSS * sizes[order[1 : len(rows) + 1]])
    return YOutliers(rows, rows[: jumps.max(initial=-1) + 1], errors)


def _too_large(sizes: Array, y: Array, alpha: float) -> Mask:
    """The errors that are too large beside those of the usual rows.

    Clean data has any such row with a chance of about `alpha` (Bonferroni). The suspects are left
    out of the measure, so that several cannot hide each other.
    """
    none = np.zeros(len(y), dtype=bool)
    suspect = sizes > max(SUSPECT * MAD_TO_SD * np.median(sizes), 1e-6 * y.std())
    while suspect.any():
        usual = sizes[~suspect]
        if len(usual) < LEAST_USUAL:
            return none
        from scipy.special import stdtrit

        freedom = len(usual) - 2
        limit = -stdtrit(freedom, alpha / (2 * len(y))) * np.sqrt(usual @ usual / freedom)
        if (sizes[suspect] > limit).all():
            break
        suspect &= sizes > limit
    # Where y is one value but for the suspects, they are the only signal that there is.
    if suspect.sum() > max(MOST_OUTLIERS, LARGEST_SHARE * len(y)) or not np.ptp(y[~suspect]):
        return none
    return np.asarray(suspect)
