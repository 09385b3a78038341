"""Cross-validated errors, as Mevik and Cederkvist (2004) define them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import numpy as np

from xlpls.core.arrays import CHUNK, Array, Indices, column_squares
from xlpls.core.block import Block
from xlpls.core.models import Regression
from xlpls.core.validation.fold_fits import FoldFits
from xlpls.core.validation.folds import fit_folds, fit_folds_by_row
from xlpls.core.validation.result import Result, on_training_rows
from xlpls.core.validation.split import Split


@dataclass(frozen=True, eq=False)
class Validation(Result):
    """A result on held-out rows, with what the adjusted RMSEP needs."""

    fold_squares: Array  # `squares` of the folds' models on all rows, averaged over the folds
    rank: int  # the most components that every fold has

    def first(self, ncomp: int) -> Self:
        if ncomp >= self.ncomp:
            return self
        return replace(super().first(ncomp), fold_squares=self.fold_squares[: ncomp + 1])

    @property
    def q2(self) -> Array:
        """Components × responses, from 1 component on."""
        return self.r2[1:]

    def pooled_q2(self, units: Array) -> Array:
        """Q² over all responses, each measured in its `units`."""
        return np.asarray(1 - self.squares[1:] @ units**-2 / (self.y_variance @ units**-2))

    def rmsep(self, model: Regression) -> tuple[Array, Array, Array]:
        """The training error, this one, and this one adjusted for the smaller training sets."""
        training = on_training_rows(model)
        optimism = training.squares - self.fold_squares
        # The mean has no adjustment, and that of an exact fit would be only rounding.
        optimism[0] = optimism[training.squares < 1e-13 * self.y_variance] = 0.0
        return training.rmse, self.rmse, np.sqrt(np.maximum(self.squares + optimism, 0.0))


def cross_validate(split: Split, ncomp: int) -> Validation:
    return validation_of(split, ncomp, fit_folds(split, ncomp))


def validation_of(split: Split, ncomp: int, every_fold: Iterable[FoldFits]) -> Validation:
    y = split.problem.y_block
    height, responses = y.values.shape
    bias, squares, fold_squares = np.zeros((3, ncomp + 1, responses))
    of_mean, weights = _errors_of_mean(y), np.ones(height) if y.weights is None else y.weights
    bias[0], squares[0] = weights @ of_mean, weights @ of_mean**2
    # Each row's errors are kept where they are at hand and few, which spares fitting again.
    keeps_rows = not split.compresses and height * ncomp * responses <= CHUNK
    rank, kept = ncomp, []
    for fits in every_fold:
        errors, held = fits.errors, np.vecdot(fits.ones, fits.ones)
        flat = errors.reshape(*fits.ones.shape, -1)
        press = column_squares(flat).reshape(-1, ncomp, responses)
        bias[1:] += np.einsum("fh,fhk->k", fits.ones, flat).reshape(ncomp, responses)
        squares[1:] += press.sum(axis=0)
        fold_squares[1:] += np.einsum("f,far->ar", held, press + fits.training_squares)
        rank = int(fits.rank.min(initial=rank))
        if keeps_rows:
            kept.append((split.members.padded(fits.folds, errors.shape[1]), fits.ones, errors))
    by_row = partial(_errors_by_row, split, ncomp, kept)
    return Validation(y, bias / height, squares / height, by_row, fold_squares / height**2, rank)


def _errors_by_row(split: Split, ncomp: int, kept: list[tuple[Indices, Array, Array]]) -> Array:
    """`kept` holds batches' rows, `ones` and errors, or is empty if the folds must be fitted."""
    y = split.problem.y_block
    errors = np.empty((len(y.values), ncomp + 1, len(y.sd)))
    errors[:, 0] = _errors_of_mean(y)
    refitted = ((rows, fits.ones, fits.errors) for rows, fits in fit_folds_by_row(split, ncomp))
    for rows, ones, weighted in kept or refitted:
        real = rows >= 0
        errors[rows[real], 1:] = weighted[real] / ones[real][:, None, None]
    return errors


def _errors_of_mean(y: Block) -> Array:
    """Each row predicted by the mean of all the others, whatever the folds."""
    height = len(y.values)
    others = height - 1 if y.weights is None else np.maximum(height - y.weights, 1e-12)[:, None]
    return np.asarray(y.values * (y.scale * -height / others))
