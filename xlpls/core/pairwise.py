"""Correlations that are found pair by pair, and a block whose PCA is that of such a matrix."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Self

import numpy as np

from xlpls.core.arrays import Array, chunks, ratio
from xlpls.core.block import Block

LEAST_EIGENVALUE = 1e-10  # that smoothing leaves, as R's psych::cor.smooth does


@dataclass(frozen=True, eq=False)
class Pairwise:
    """Variables × variables, each pair over the rows that have both. NaN where too few do."""

    covariances: Array
    correlations: Array
    shares: Array  # of all the rows' weight

    @classmethod
    def of(cls, values: Array, weights: Array | None) -> Self:
        rows, width = values.shape
        weights = np.ones(rows) if weights is None else weights / weights.mean()
        # Measured from a value of the column, a constant column is exactly zero.
        origin = values[np.isnan(values).argmin(axis=0), np.arange(width)]
        totals, sums, squares, products = np.zeros((4, width, width))
        for chunk in chunks(rows, width):
            shifted = values[chunk] - origin
            is_given = ~np.isnan(shifted)
            shifted[~is_given] = 0.0
            weight = weights[chunk, None]
            counted = is_given * weight
            totals += is_given.T @ counted
            sums += shifted.T @ counted
            squares += (shifted**2).T @ counted
            products += shifted.T @ (shifted * weight)
        products -= ratio(sums * sums.T, totals)
        centred = squares - ratio(sums**2, totals)
        centred[centred <= 1e-12 * squares] = 0.0
        return cls(
            ratio(products, np.maximum(totals - 1, 0), np.nan),
            ratio(products, np.sqrt(centred * centred.T), np.nan).clip(-1, 1),
            totals / rows,
        )


@dataclass(frozen=True, eq=False)
class Correlated(Block):
    """A block whose components come from other correlations than its rows have."""

    matrix: Array
    precision: float  # of these correlations, as a share of that of Pearson's on all the rows
    is_smoothed: bool

    @classmethod
    def like(cls, block: Block, correlations: Array, precisions: Array) -> Self:
        """Where one of the `correlations` is NaN, the block's own stands in."""
        is_known = ~np.isnan(correlations)
        matrix = np.where(is_known, correlations, np.nan_to_num(block.correlations))
        np.fill_diagonal(matrix, 1.0)
        values, vectors = np.linalg.eigh(matrix)
        is_smoothed = bool(values[0] < -LEAST_EIGENVALUE)
        if is_smoothed:
            matrix = vectors * np.maximum(values, LEAST_EIGENVALUE) @ vectors.T
            matrix /= np.sqrt(np.outer(matrix.diagonal(), matrix.diagonal()))
        each = precisions[np.triu(is_known, 1)]
        precision = float(ratio(len(each), np.sum(1 / each), 1.0))
        own = {field.name: getattr(block, field.name) for field in fields(Block)}
        return cls(**own, matrix=matrix, precision=precision, is_smoothed=is_smoothed)

    @cached_property
    def root(self) -> Array:
        values, vectors = np.linalg.eigh(self.matrix)
        roots = np.sqrt(np.where(values > 1e-3 * LEAST_EIGENVALUE, values, 0.0))
        return np.asarray((vectors * roots).T * np.sqrt(self.squares))
