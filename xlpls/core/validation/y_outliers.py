"""Rows whose measured response the other rows cannot account for."""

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
# Real errors have long tails, in which each is a little larger than the next. A slip stands clear:
# its error is at least this many times that of any row that is none.
CLEAR = 2
# Rows that raise the error by this factor spoil the whole model, and the errors of all its rows.
SPOILING = 1.2
MOST_REFITS = 3


class Misfits(NamedTuple):
    rows: Indices  # those whose errors are too large for chance, the worst first
    slips: Indices  # the first of them, as far as they stand clear of all other rows
    errors: Array  # of every row, by a model that did not see it
    spoil: bool = False  # whether the slips do

    def rmse_without(self, rows: Indices) -> float:
        return float(np.sqrt(np.mean(np.delete(self.errors, rows) ** 2)))


def find_misfits(
    split: Split, model: Regression, validation: Validation, response: int, alpha: float
) -> Misfits:
    """By the best of the validated sizes, since a model that overfits spreads a slip over all rows.

    Rows that spoil the model are set aside, and all are judged again by a model of the others.
    """
    y = split.problem.y[:, response]
    size = _best_size(validation, response)
    errors, fitted = validation.errors[:, size, response], model.first(size)
    found = first = _judged(errors, leverage(fitted, fitted.scores), y, alpha)
    unspoiled, aside = np.sqrt(np.mean(errors**2)) / SPOILING, first.rows
    for _refit in range(MOST_REFITS if first.rmse_without(aside) < unspoiled else 0):
        without = _errors_without(split, aside, validation.ncomp, response)
        if without is None:
            break
        found = _judged(*without, y, alpha)
        if not found.slips.size:
            found = first
            break
        if set(found.slips) == set(aside):
            break
        aside = found.slips
    spoil = found.slips.size and found.rmse_without(found.slips) < unspoiled
    return found._replace(spoil=bool(spoil))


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


def _judged(errors: Array, leverages: Array, y: Array, alpha: float) -> Misfits:
    # A row far out in x is predicted less surely, which says nothing against its y.
    sizes = np.abs(errors - np.median(errors)) * np.sqrt((1 - leverages).clip(0))
    order = np.argsort(-sizes, kind="stable")
    rows = order[: np.count_nonzero(_too_large(sizes, y, alpha))]
    gaps = np.flatnonzero(sizes[rows] >= CLEAR * sizes[order[1 : len(rows) + 1]])
    return Misfits(rows, rows[: gaps.max(initial=-1) + 1], errors)


def _too_large(sizes: Array, y: Array, alpha: float) -> Mask:
    """The errors that are too large beside those of the usual rows.

    Clean data has any such row with a chance of about `alpha` (Bonferroni). The suspects are left
    out of the measure, so that several cannot hide each other.
    """
    from scipy.special import stdtrit

    none = np.zeros(len(y), dtype=bool)
    suspect = sizes > max(3 * MAD_TO_SD * np.median(sizes), 1e-6 * y.std())
    while suspect.any():
        usual = sizes[~suspect]
        if len(usual) < LEAST_USUAL:
            return none
        freedom = len(usual) - 2
        limit = -stdtrit(freedom, alpha / (2 * len(y))) * np.sqrt(usual @ usual / freedom)
        if (sizes[suspect] > limit).all():
            break
        suspect &= sizes > limit
    # Many such rows, or all that differ from one value, are the nature of the data and no slips.
    if suspect.sum() > max(3, len(y) / 10) or not np.ptp(y[~suspect]):
        return none
    return np.asarray(suspect)
