"""Principal components (Hotelling 1933)."""

import numpy as np

from xlpls.core.arrays import Array, leading_eigen, orientation
from xlpls.core.block import Block
from xlpls.core.models import Projection

# Cross-products give an eigenvalue to about 1e-16 of the largest. Below this share, use the SVD.
RESOLVED = 1e-6
# Iteration follows this many vectors more than are wanted, until only rounding moves those.
SPARE_VECTORS, SETTLED = 10, 1e-14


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
    if count == 0:
        return np.empty(0), np.empty((len(x.sd), 0))
    if found := _by_iteration(x, count):
        return found
    rows, (values, vectors) = x.root, x.eigen
    resolved = int(np.count_nonzero(values > RESOLVED * values[0]))
    if resolved < min(count, len(values) / 2):
        _, singular, right = np.linalg.svd(rows, full_matrices=False)
        return singular[:count] ** 2, right[:count].T
    # The eigenvectors are those of tall′·tall: for wide data, they lie among the rows.
    is_wide = len(vectors) < rows.shape[1]
    tall, kept = rows.T if is_wide else rows, min(count, resolved)
    values, large, small = values[:kept], vectors[:kept].T, vectors[kept:].T
    axes = tall @ (large / np.sqrt(values)) if is_wide else large
    if kept == count:
        return values, axes
    # The SVD of only the unresolved part, cleared of what rounding left of the large axes in it.
    small = small - large @ (large.T @ (tall.T @ (tall @ small)) / values[:, None])
    left, singular, right = np.linalg.svd(tall @ small, full_matrices=False)
    axes = np.hstack([axes, left if is_wide else small @ right.T])
    return np.append(values, singular**2)[:count], axes[:, :count]


def _by_iteration(x: Block, count: int) -> tuple[Array, Array] | None:
    """A few axes of a large table by subspace iteration, or None where that is not the quicker way.

    All vectors are improved together, so a repeated eigenvalue is found as often as it occurs.
    """
    size, least, spanned = x.values.size, min(x.values.shape), count + SPARE_VECTORS
    # The steps that take half as long as decomposing the whole table.
    steps = (size * least + 6 * least**3) // (10 * size * spanned)
    if steps < 5 or least < 10 * spanned:
        return None
    rows = x.weigh(x.values)
    image = np.random.default_rng(0).standard_normal((spanned, len(rows))) @ rows
    for steps_left in reversed(range(steps)):
        basis = np.linalg.qr(image.T).Q.T
        scores = basis @ rows.T
        values, mixes = leading_eigen(scores @ scores.T)
        axes, image = mixes @ basis, mixes @ scores @ rows
        if values[count - 1] <= RESOLVED * values[0]:
            break
        error = np.linalg.norm((image - values[:, None] * axes)[:count], axis=1).max() / values[0]
        if error < SETTLED:
            return values[:count], axes[:count].T
        # Each step shrinks the error about as the last eigenvalue is below the last wanted one.
        if error * (values[-1] / values[count - 1]) ** steps_left > SETTLED:
            break
    return None
