"""How far a row lies within a model's plane (Hotelling's T²) and off it (Q), with limits."""

from dataclasses import dataclass
from functools import cached_property
from math import erfc, sqrt

import numpy as np

from xlpls.core.arrays import Array, Indices, Mask, chunks, cross_products
from xlpls.core.models import Projection


@dataclass(frozen=True, eq=False)
class Distances:
    """Rows are given in the model's scaled units."""

    model: Projection

    def t2(self, rows: Array) -> Array:
        return np.asarray((rows @ self.model.rotations) ** 2 @ self._precision)

    def q(self, rows: Array) -> Array:
        """NaN where the model leaves no residual."""
        if not self._has_residual:
            return np.full(len(rows), np.nan)
        return self._own_q if rows is self.model.x.values else self._residual_squares(rows)

    def contributions(self, rows: Array) -> tuple[Array, Array]:
        """What each variable adds to the T² and Q of one row, or of each of several."""
        scores = rows @ self.model.rotations
        residuals = rows - scores @ self.model.x_loadings.T
        to_q = residuals**2 if self._has_residual else np.full(rows.shape, np.nan)
        return rows * ((scores * self._precision) @ self.model.rotations.T), to_q

    def limits(self, alpha: float) -> tuple[float, float]:
        """For the rows that were fitted (Tracy, Young and Mason 1992; Box 1954)."""
        n = len(self.model.x.values)
        return (n - 1) ** 2 / n * self._beta(n - 1, alpha), self._q_limit(self._own_q, alpha)

    def new_limits(self, alpha: float) -> tuple[float, float]:
        """For rows that had no part in the fit, and so lie further from it."""
        from scipy.special import ndtr, stdtrit

        n = len(self.model.x.values)
        beta = self._beta(n, alpha)
        # Dividing a residual by 1 − leverage gives about what it would be with its row left out.
        leverage = 1 / n + self.t2(self.model.x.values) / (n - 1)
        left_out = self._own_q / np.maximum(1 - leverage, 0.1) ** 2
        # Q's mean and spread are only estimated, which widens the limit like a prediction interval.
        stricter = float(ndtr(stdtrit(n - 1, alpha) * np.sqrt(1 + 1 / n)))
        return (n**2 - 1) / n * beta / (1 - beta), self._q_limit(left_out, stricter)

    def beyond_chance(self, rows: Indices, alpha: float) -> Mask:
        """Which of these fitted rows lie further out than any row of normal data would.

        Clean data of any size has such a row with a chance of about `alpha`, by Bonferroni's
        correction for every row and both distances.
        """
        model, x = self.model, self.model.x.values
        parts = [model.scores * np.sqrt(self._precision)]
        if self._has_residual:
            parts.append(x - model.scores @ model.x_loadings.T)
        chances = np.min([_chances_of_length(part, rows) for part in parts], axis=0)
        return np.asarray(chances < alpha / (len(parts) * len(x)))

    def _beta(self, rows: int, alpha: float) -> float:
        from scipy.special import betaincinv

        ncomp = self.model.ncomp
        return (
            float(betaincinv(ncomp / 2, (rows - ncomp) / 2, 1 - alpha)) if rows > ncomp else np.nan
        )

    def _q_limit(self, q: Array, alpha: float) -> float:
        """The quantile of g·χ²(h), with g and h matched to the mean and variance of Q."""
        from scipy.special import chdtri

        if not self._has_residual:
            return np.nan
        weights, n = self.model.x.weights, len(q)
        mean = np.average(q, weights=weights)
        spread = np.average((q / mean - 1) ** 2, weights=weights) * n / (n - 1)
        freedom = 2 / max(float(spread), 1e-12)
        return float(mean / freedom * chdtri(freedom, alpha))

    def _residual_squares(self, rows: Array) -> Array:
        squares = np.empty(len(rows))
        for chunk in chunks(*rows.shape):
            residuals = rows[chunk] - rows[chunk] @ self.model.rotations @ self.model.x_loadings.T
            squares[chunk] = np.vecdot(residuals, residuals)
        return squares

    @property
    def _precision(self) -> Array:
        return (len(self.model.x.values) - 1) / self.model.score_squares

    @cached_property
    def _own_q(self) -> Array:
        return self._residual_squares(self.model.x.values)

    @cached_property
    def _has_residual(self) -> bool:
        x = self.model.x
        return self.model.ncomp < x.largest_rank and bool(self._own_q.sum() > x.noise.sum())


def _chances_of_length(values: Array, rows: Indices) -> list[float]:
    """For each of these rows, the chance that a row of normal data is as far from the mean.

    Given the eigenvalues λ of the cross-products, such a row's squared length is Σλu² times
    (n − 1)/n, where u is a random unit vector of n − 1 dimensions. This holds for any shape of
    table. And outliers cannot hide in it, as they do in the mean and variance of the lengths.
    """
    n, centred = len(values), values - values.mean(axis=0)
    products = cross_products(centred if n > centred.shape[1] else centred.T)
    eigenvalues = np.linalg.eigvalsh(products)[-(n - 1) :]
    eigenvalues = np.pad(eigenvalues, (0, n - 1 - len(eigenvalues)))
    lengths = np.vecdot(centred[rows], centred[rows]) * n / (n - 1)
    return [_chance_of_positive(eigenvalues / length - 1) for length in lengths]


def _chance_of_positive(weights: Array) -> float:
    """P(Σ weights·χ²(1) > 0) in the upper tail, by the saddlepoint method (Kuonen 1999)."""
    # A row that is not above the mean length is no outlier. With equal eigenvalues, no row is.
    if weights.mean() > -1e-6:
        return 1.0
    if weights.max() < 1e-9:
        return 0.0
    weights, counts = np.unique(weights, return_counts=True)
    low, high = 0.0, 0.5 / weights[-1]
    for _ in range(50):  # bisection, for the point where the cumulant function is least
        point = (low + high) / 2
        slopes = weights / (1 - 2 * point * weights)
        low, high = (point, high) if counts @ slopes < 0 else (low, point)
    w = sqrt(counts @ np.log1p(-2 * point * weights))
    v = point * sqrt(2 * counts @ slopes**2)
    return erfc((w + float(np.log(v / w)) / w) / sqrt(2)) / 2
