"""A regression's errors on some rows: the same figures for training, cross-validation and test."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Self

import numpy as np

from xlpls.core.arrays import Array, ratio
from xlpls.core.block import Block, Scaling
from xlpls.core.models import Regression


@dataclass(frozen=True, eq=False)
class Result:
    """Errors of the models with 0, 1, … components, in the data's units.

    An error is predicted − measured, and each figure is models × responses.
    """

    y: Block  # as measured
    bias: Array  # the mean error
    squares: Array  # the mean of its square
    find_errors: Callable[[], Array]  # each row's are costly, and wait until they are wanted

    @property
    def ncomp(self) -> int:
        return len(self.squares) - 1

    def first(self, ncomp: int) -> Self:
        return replace(self, bias=self.bias[: ncomp + 1], squares=self.squares[: ncomp + 1])

    @cached_property
    def errors(self) -> Array:
        """Rows × models × responses."""
        return self.find_errors()[:, : self.ncomp + 1]

    @property
    def rmse(self) -> Array:
        return np.sqrt(self.squares)

    @property
    def y_variance(self) -> Array:
        """The mean squared error of these rows' own mean."""
        return self.y.sd**2 * self.y.divisor / len(self.y.values)

    @property
    def r2(self) -> Array:
        """1 − squared errors / total sum of squares. From cross-validation, this is Q²."""
        return 1 - ratio(self.squares, self.y_variance, np.nan)

    # What models are compared by. Several responses are pooled, each measured in its `units`.

    def pooled_error(self, units: Array) -> Array:
        return np.asarray(np.sqrt((self.squares / units**2).mean(axis=1)))

    def standard_error(self, units: Array) -> Array:
        """The standard error of each model's `pooled_error`."""
        variance = (np.maximum(self.squares - self.bias**2, 0.0) / units**2).mean(axis=1)
        return np.asarray(np.sqrt(variance / max(self.y.effective_rows - 1, 1.0)))

    def losses(self, units: Array) -> Array:
        """Rows × models: each row's part in the error."""
        return np.asarray(self.errors**2 @ units**-2)


def on_training_rows(model: Regression) -> Result:
    y = model.y
    total = y.squares * y.scale**2
    squares = np.vstack([total, model.residual_squares]) / len(y.values)
    return Result(y, np.zeros_like(squares), squares, partial(_training_errors, model))


def on_test_rows(model: Regression, x: Array, y: Array, weights: Array | None = None) -> Result:
    """For rows that had no part in the fit. Their x is already treated."""
    find_errors = partial(_errors, model, model.project(x), y - model.y.mean)
    errors = find_errors()
    bias, squares = np.average(errors, 0, weights), np.average(errors**2, 0, weights)
    return Result(Block.of(y, weights, Scaling.NONE), bias, squares, find_errors)


def _training_errors(model: Regression) -> Array:
    return _errors(model, model.scores, model.y.values * model.y.scale)


def _errors(model: Regression, scores: Array, centred_y: Array) -> Array:
    gains = scores[:, :, None] * (model.y_loadings.T * model.y.scale)
    return np.concatenate([-centred_y[:, None], gains], axis=1).cumsum(axis=1)
