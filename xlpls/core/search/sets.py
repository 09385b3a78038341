"""The search's training sets, each with its own centring, scaling and scatter correction."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from xlpls.core.arrays import Array, ratio
from xlpls.core.block import Scaling
from xlpls.core.methods.training import TrainingSets

# Below this share of its total, a sum of squares is only rounding.
RESOLVED = 1e-13


@dataclass(frozen=True, eq=False)
class Rescaled(TrainingSets):
    """Sets that share one X, but for a factor of their own on each of its rows and columns."""

    ones: Array  # a column of ones. It and all rows are multiplied by the roots of the weights
    training: Array  # sets × rows: 1 or 0
    shares: Array  # sets × rows: what gives the training rows' mean
    row_factors: Array | None
    column_factors: Array | None
    y: Array  # sets × rows × responses: less the training mean, and not scaled
    y_factors: Array

    @classmethod
    def of(
        cls,
        x: Array,
        y: Array,
        ones: Array,
        training: Array,
        row_factors: Array | None,
        scalings: tuple[Scaling, Scaling],
    ) -> Self:
        weight = (training @ ones**2)[:, None]
        shares = training * ones / weight
        counted = _times(training, row_factors)
        x_squares = _about_mean(counted**2 @ x**2, _times(shares, row_factors) @ x, weight)
        y_squares = _about_mean(training @ y**2, shares @ y, weight)
        x_factors, y_factors = _factors(x_squares, scalings[0]), _factors(y_squares, scalings[1])
        centred = y - ones[:, None] * (shares @ y)[:, None]
        amounts = centred.mT * y_factors[:, :, None] * counted[:, None]
        cross = (amounts.reshape(-1, len(x)) @ x).reshape(len(training), -1, x.shape[1])
        cross *= x_factors[:, None]
        x_squares *= x_factors**2
        return cls(
            x,
            cross,
            x_squares,
            y_squares * y_factors**2,
            RESOLVED * float(x_squares.sum(axis=1).max()),
            ones,
            training,
            shares,
            row_factors,
            None if scalings[0] is Scaling.NONE else x_factors,
            centred,
            y_factors,
        )

    def scores(self, weights: Array) -> Array:
        scores = _times(_times(weights, self.column_factors) @ self.rows.T, self.row_factors)
        scores -= np.vecdot(self.shares, scores)[:, None] * self.ones
        return scores

    def counted(self, scores: Array) -> Array:
        return scores * self.training

    def loadings(self, counted: Array) -> Array:
        return _times(_times(counted, self.row_factors) @ self.rows, self.column_factors)

    def products(self) -> Array:
        products = np.empty((len(self), self.variables, self.variables))
        for k in range(len(self)):
            rows = (
                self.rows if self.row_factors is None else self.rows * self.row_factors[k, :, None]
            )
            rows = (rows - np.outer(self.ones, self.shares[k] @ rows))[self.training[k] > 0]
            if self.column_factors is not None:
                rows *= self.column_factors[k]
            products[k] = rows.T @ rows
        return products


def _times(values: Array, factors: Array | None) -> Array:
    return values if factors is None else values * factors


def _about_mean(squares: Array, mean: Array, weight: Array) -> Array:
    """Sums of squares about 0 as sums about the mean, which are exactly 0 for a constant."""
    left = squares - weight * mean**2
    return np.where(left > RESOLVED * squares, left, 0.0)


def _factors(squares: Array, scaling: Scaling) -> Array:
    """The divisor is left out, since a factor that all columns share changes no prediction."""
    if scaling is Scaling.NONE:
        return np.ones_like(squares)
    return np.asarray(ratio(1.0, squares) ** (scaling.value / 2))
