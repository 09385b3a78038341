"""Centring, scaling and case weights: what happens to data before any method sees it."""

from dataclasses import dataclass
from enum import Enum
from functools import cached_property, reduce
from operator import add
from typing import Self

import numpy as np

from xlpls.core.arrays import (
    CHUNK,
    Array,
    Indices,
    Mask,
    chunks,
    column_squares,
    compress,
    cross_products,
    leading_eigen,
    ratio,
)
from xlpls.core.threads import MOST_WORKERS, in_parallel

# A column whose sd is below this share of its mean varies only by rounding, as a sum can.
ROUNDING = 1e-13


class Scaling(Enum):
    """What a centred column is divided by, as a power of its standard deviation."""

    UNIT = 1.0
    PARETO = 0.5
    NONE = 0.0

    @classmethod
    def of(cls, standardize: bool) -> "Scaling":
        return cls.UNIT if standardize else cls.NONE


@dataclass(frozen=True, eq=False)
class Block:
    """Columns centred and perhaps scaled. A constant column is exactly zero, with sd 0."""

    values: Array
    mean: Array
    sd: Array
    scale: Array
    weights: Array | None  # averaging 1
    divisor: int
    scaling: Scaling

    @classmethod
    def of(
        cls,
        data: Array,
        weights: Array | None = None,
        scaling: Scaling = Scaling.UNIT,
        ddof: int = 1,
    ) -> Self:
        rows = len(data)
        weights = None if weights is None else weights / weights.mean()
        divisor = max(rows - ddof, 1)
        values, mean, squares = _centred(data, weights)
        sd = np.sqrt(squares / divisor)
        [offset] = (sd <= 1e-4 * np.abs(mean)).nonzero()
        if offset.size:
            # Far from zero the mean's rounding shows, so centre a second time.
            values[:, offset], drift, squares = _centred(values[:, offset], weights)
            mean[offset] += drift
            sd[offset] = np.sqrt(squares / divisor)
            constant = offset[sd[offset] <= ROUNDING * np.abs(mean[offset])]
            values[:, constant] = sd[constant] = 0.0
        scale = np.where(sd, sd, 1.0) ** scaling.value
        if scaling is not Scaling.NONE:
            factor = 1 / scale
            in_parallel(lambda p: np.multiply(values[p], factor, out=values[p]), _pieces(values))
        return cls(values, mean, sd, scale, weights, divisor, scaling)

    def transform(self, data: Array) -> Array:
        """New rows in this block's units."""
        return np.asarray((data - self.mean) * (self.varies / self.scale))

    def weigh(self, rows: Array) -> Array:
        """`rows` times the root of their weights, so that plain cross-products are weighted."""
        return rows if self.weights is None else rows * np.sqrt(self.weights)[:, None]

    def cross(self, rows: Array) -> Array:
        """The weighted cross-products rows′·X."""
        weighted = rows if self.weights is None else rows * self.weights[:, None]
        return weighted.T @ self.values

    @cached_property
    def root(self) -> Array:
        """A short matrix with this block's weighted cross-products."""
        return compress(self.weigh(self.values))

    @cached_property
    def eigen(self) -> tuple[Array, Array]:
        """The eigenvalues and vectors of root′·root or, if that is smaller, of root·root′."""
        rows = self.root
        return leading_eigen(cross_products(rows.T if len(rows) < len(rows.T) else rows))

    @cached_property
    def squares(self) -> Array:
        """Each column's weighted sum of squares."""
        return (self.sd / self.scale) ** 2 * self.divisor

    @cached_property
    def noise(self) -> Array:
        """The sum of squares below which what is left of a column is only rounding."""
        floor = np.maximum(1e-10 * self.sd, 1e-15 * np.abs(self.mean)) * self.varies
        return np.asarray((floor / self.scale) ** 2 * self.divisor)

    @property
    def varies(self) -> Mask:
        return self.sd > 0

    @property
    def largest_rank(self) -> int:
        return min(len(self.values) - 1, int(np.count_nonzero(self.sd)))

    @property
    def effective_rows(self) -> float:
        """Kish's effective sample size."""
        rows = len(self.values)
        return rows if self.weights is None else rows**2 / float(self.weights @ self.weights)

    @cached_property
    def correlations(self) -> Array:
        return self.correlations_of(np.arange(len(self.sd)))

    def correlations_of(self, columns: Indices) -> Array:
        """The correlation matrix of these columns; NaN for a constant one."""
        unit = ratio(self.root[:, columns], np.sqrt(self.squares[columns]), np.nan)
        return np.asarray((unit.T @ unit).clip(-1, 1))


def _centred(data: Array, weights: Array | None) -> tuple[Array, Array, Array]:
    """A centred copy, and each column's mean and weighted sum of squares."""
    # Folds gather whole rows, so the copy lies row by row. So do the rows that are summed, since a
    # sum's last digits would otherwise depend on how the data happens to lie in memory.
    values, parts = np.empty(data.shape), _pieces(data)
    by_rows = data if data.flags.c_contiguous else values
    shares = np.full(len(data), 1 / len(data)) if weights is None else weights / len(data)

    def share_of_mean(part: slice) -> Array:
        if by_rows is values:
            values[part] = data[part]
        return shares[part] @ by_rows[part]

    def centre(part: slice) -> Array:
        rows = np.subtract(by_rows[part], mean, out=values[part])
        return column_squares(rows) if weights is None else weights[part] @ rows**2

    mean = reduce(add, in_parallel(share_of_mean, parts))
    return values, mean, reduce(add, in_parallel(centre, parts))


def _pieces(data: Array) -> list[slice]:
    """The rows for each thread. A pass over a small table is done before another could start."""
    return chunks(*data.shape) if data.size >= 2 * MOST_WORKERS * CHUNK else [slice(None)]
