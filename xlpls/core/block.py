"""A block of data: its columns centred and scaled, with any case weights."""

from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property, reduce
from operator import add
from typing import Self

import numpy as np

from xlpls.core.arrays import (
    CHUNK,
    IN_CACHE,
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
# Below this share, the rounding of the mean shows in the centred values.
FAR_FROM_ZERO = 1e-4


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

    rows: Array  # the `values` or, if `is_raw`, the data that they will be made from
    mean: Array
    sd: Array
    scale: Array
    weights: Array | None  # averaging 1
    divisor: int
    scaling: Scaling
    is_raw: bool = field(default=False, kw_only=True)

    @classmethod
    def of(
        cls,
        data: Array,
        weights: Array | None = None,
        scaling: Scaling = Scaling.UNIT,
        ddof: int = 1,
        may_defer: bool = False,
    ) -> Self:
        """With `may_defer`, the values wait until they are wanted, and `data` must not change.

        Cross-validating a tall table takes only its cross-products, and writing a scaled copy of
        it would take as long as those do.
        """
        # Folds gather whole rows, and a sum's last digits must not depend on the memory layout.
        is_own_copy, data = not data.flags.c_contiguous, np.ascontiguousarray(data)
        weights = None if weights is None else weights / weights.mean()
        divisor = max(len(data) - ddof, 1)
        origin, offset, squares = _moments(data, weights)
        mean, sd = origin + offset, np.sqrt(squares / divisor)
        sd[sd <= ROUNDING * np.abs(mean)] = 0.0
        scale = np.where(sd, sd, 1.0) ** scaling.value
        [far] = (sd <= FAR_FROM_ZERO * np.abs(mean)).nonzero()
        if may_defer and not (is_own_copy or far.size):
            return cls(data, mean, sd, scale, weights, divisor, scaling, is_raw=True)
        exact = (data[:, far] - origin[far] - offset[far]) * (sd[far] > 0) / scale[far]
        values = _scaled(data, mean, scale, out=data if is_own_copy else np.empty(data.shape))
        values[:, far] = exact
        return cls(values, mean, sd, scale, weights, divisor, scaling)

    @cached_property
    def values(self) -> Array:
        if self.is_raw:
            return _scaled(self.rows, self.mean, self.scale, out=np.empty(self.rows.shape))
        return self.rows

    def gather(self, numbers: Indices, out: Array) -> None:
        """Put these rows in `out`, centred, and in the `gathered_units`."""
        np.subtract(self.rows.take(numbers, axis=0), self.mean if self.is_raw else 0.0, out=out)

    @property
    def gathered_units(self) -> Array:
        """What gathered columns are divided by, to give `values`."""
        return self.scale if self.is_raw else np.ones_like(self.scale)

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
        """A matrix U of few rows, with U′U equal to this block's weighted X′X."""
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
        return min(len(self.rows) - 1, int(np.count_nonzero(self.sd)))

    @property
    def effective_rows(self) -> float:
        """Kish's effective sample size."""
        rows = len(self.rows)
        return rows if self.weights is None else rows**2 / float(self.weights @ self.weights)

    @cached_property
    def correlations(self) -> Array:
        return self.correlations_of(np.arange(len(self.sd)))

    def correlations_of(self, columns: Indices) -> Array:
        """The correlation matrix of these columns; NaN for a constant one."""
        unit = ratio(self.root[:, columns], np.sqrt(self.squares[columns]), np.nan)
        return np.asarray((unit.T @ unit).clip(-1, 1))


def _moments(data: Array, weights: Array | None) -> tuple[Array, Array, Array]:
    """Each column's mean, as a rough origin and an offset from it, and its sum of squares.

    One pass, in pieces that stay in the cache. Little cancels, as the origin is near the mean.
    """
    height, width = data.shape
    step, each = max(IN_CACHE // max(width, 1), 16), np.ones(height) if weights is None else weights
    sample = slice(None, None, height // step + 1)
    origin = each[sample] @ data[sample] / (each[sample].sum() or 1.0)

    def sums(part: slice) -> Array:
        found = np.zeros((2, width))
        for start in range(part.start, part.stop, step):
            piece = slice(start, min(start + step, part.stop))
            rows = data[piece] - origin
            found[0] += each[piece] @ rows
            found[1] += column_squares(rows) if weights is None else weights[piece] @ rows**2
        return found

    total, squares = reduce(add, in_parallel(sums, _pieces(data)))
    return origin, total / height, np.maximum(squares - total**2 / height, 0.0)


def _scaled(data: Array, mean: Array, scale: Array, out: Array) -> Array:
    factor = None if (scale == 1).all() else 1 / scale

    def convert(part: slice) -> None:
        rows = np.subtract(data[part], mean, out=out[part])
        if factor is not None:
            rows *= factor

    in_parallel(convert, _pieces(data))
    return out


def _pieces(data: Array) -> list[slice]:
    """The rows for each thread. A pass over a small table is done before another could start."""
    is_large = data.size >= 2 * MOST_WORKERS * CHUNK
    return chunks(*data.shape) if is_large else [slice(0, len(data))]
