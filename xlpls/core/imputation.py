"""Imputing missing values by regularised iterative PCA (Josse and Husson 2012)."""

from dataclasses import dataclass

import numpy as np

from xlpls.core.arrays import Array, Indices, Mask, chunks, ratio
from xlpls.core.block import Block
from xlpls.core.pca import fit_pca

MOST_COMPONENTS = 10
# The iteration stops once no imputed value moves by this many standard deviations.
SETTLED, MOST_ITERATIONS = 1e-4, 100


@dataclass(frozen=True, eq=False)
class Imputer:
    """A PCA of standardised data, shrunk toward the mean as far as its components are noisy."""

    mean: Array
    sd: Array
    axes: Array
    shrinkage: Array

    def __call__(self, data: Array) -> Array:
        filled = data.copy()
        self.refill(filled, np.isnan(data), np.flatnonzero(np.isnan(data).any(axis=1)))
        return filled

    def refill(self, data: Array, is_missing: Mask, rows: Indices) -> float:
        """Set these rows' missing values to their reconstruction. Returns the largest move."""
        width, ncomp = self.axes.shape
        outer = (self.axes[:, :, None] * self.axes[:, None]).reshape(width, ncomp**2)
        per_sd, largest_move = ratio(1.0, self.sd), 0.0
        for chunk in chunks(len(rows), 4 * width + ncomp**2):
            known, missing = data[rows[chunk]], is_missing[rows[chunk]]
            row, column = np.divmod(np.flatnonzero(missing), width)
            known -= self.mean
            known[row, column] = 0.0
            # Solve for each row's scores, which repeated filling would approach only slowly.
            unseen = (missing.astype(float) @ outer).reshape(len(known), ncomp, ncomp)
            seen = known @ (self.axes * per_sd[:, None])
            scores = np.linalg.solve(np.diag(1 / self.shrinkage) - unseen, seen[:, :, None])[..., 0]
            new = self.mean[column] + (scores @ self.axes.T)[row, column] * self.sd[column]
            places = rows[chunk][row], column
            moves = np.abs(new - data[places]) * per_sd[column]
            largest_move, data[places] = max(largest_move, float(moves.max())), new
        return largest_move


def fit_imputer(data: Array, weights: Array | None) -> Imputer:
    is_missing = np.isnan(data)
    rows = np.flatnonzero(is_missing.any(axis=1))
    # Start from the means, measured from a value of the column so that a constant one stays so.
    origin = np.nan_to_num(data[is_missing.argmin(axis=0), np.arange(data.shape[1])])
    start = origin + ratio(np.nansum(data - origin, axis=0), (~is_missing).sum(axis=0))
    filled = np.where(is_missing, start, data)
    block = Block.of(filled, weights)
    ncomp = _components_by_bic(block)
    for _ in range(MOST_ITERATIONS):
        imputer = _shrunk_pca(block, ncomp)
        if imputer.refill(filled, is_missing, rows) < SETTLED:
            break
        block = Block.of(filled, weights)
    return imputer


def _components_by_bic(block: Block) -> int:
    """The number of components that suits probabilistic PCA best (Minka 2000)."""
    # One dimension must remain, to gauge the noise.
    squares = fit_pca(block, max(min(MOST_COMPONENTS, block.largest_rank - 1), 0)).score_squares
    if not squares.size:
        return 0
    rows, width, total = len(block.values), np.count_nonzero(block.sd), block.squares.sum()
    counts = np.arange(1, len(squares) + 1)
    noise = np.maximum(total - np.cumsum(squares), 1e-12 * total) / (width - counts)
    deviance = rows * (np.cumsum(np.log(squares)) + (width - counts) * np.log(noise))
    return int(np.argmin(deviance + counts * (width - (counts - 1) / 2) * np.log(rows))) + 1


def _shrunk_pca(block: Block, ncomp: int) -> Imputer:
    pca = fit_pca(block, ncomp)
    noise = (block.squares.sum() - pca.score_squares.sum()) / max(block.largest_rank - ncomp, 1)
    shrinkage = np.clip(1 - noise / pca.score_squares, 1e-9, 1 - 1e-9)
    return Imputer(block.mean, block.sd, pca.rotations, shrinkage)
