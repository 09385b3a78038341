"""Principal components (Hotelling 1933)."""

import numpy as np

from xlpls.core.arrays import Array, orientation
from xlpls.core.block import Block
from xlpls.core.models import Projection

# Cross-products give an eigenvalue to about 1e-16 of the largest. Below this share, use the SVD.
RESOLVED = 1e-6


def fit_pca(x: Block, ncomp: int) -> Projection:
    """The first `ncomp` components, or as many as the data has."""
    squares, vectors = _principal_axes(x, min(ncomp, x.largest_rank))
    vectors = vectors * x.varies[:, None]
    real = (squares > x.noise @ vectors**2) & (squares > 1e-28 * squares[:1])
    rank = int(np.cumprod(real).sum())
    vectors = vectors[:, :rank] * orientation(vectors[:, :rank])
    return Projection(x, vectors, vectors, squares[:rank])


def _principal_axes(x: Block, count: int) -> tuple[Array, Array]:
    """The largest squared singular values, and their right singular vectors as columns."""
    rows = x.root
    if count == 0:
        return np.empty(0), np.empty((rows.shape[1], 0))
    values, vectors = x.eigen[0][:count], x.eigen[1][:count].T
    wide = len(vectors) < rows.shape[1]
    if values[-1] > RESOLVED * values[0]:
        return values, rows.T @ (vectors / np.sqrt(values)) if wide else vectors
    _, singular, right = np.linalg.svd(rows, full_matrices=False)
    return singular[:count] ** 2, right[:count].T
