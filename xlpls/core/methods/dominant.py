"""The first eigenvector of each of many small matrices, sooner than by decomposing them."""

import numpy as np

from xlpls.core.arrays import Array, ratio, unit_length

# Enough to tell apart eigenvalues that differ by a thousandth. Nearer ones are decomposed.
MOST_SQUARINGS = 14


def dominant_vectors(products: Array) -> Array:
    """For a stack of cross-product matrices.

    Squaring a matrix squares the ratios of its eigenvalues, so soon only the largest is left.
    """
    if products.size < 500:
        return _by_decomposing(products)
    # A product with a vector costs a small part of a squaring, so some of those finish the work.
    finishing = max(2, products.shape[1] // 4)
    # With eigenvalues that sum to 1, squares that sum to this leave the others small enough.
    enough = 1 / (1 + 1e-15 ** (0.5 / (finishing + 1)))
    power = products * ratio(1.0, _traces(products))[:, None, None]
    for _ in range(MOST_SQUARINGS):
        power = power @ (power.mT if len(power.T) > 30 else power)  # symmetry pays when large
        traces = _traces(power)
        settled = traces > enough
        power *= ratio(1.0, traces)[:, None, None]
        if settled.all():
            break
    vectors = power[np.arange(len(power)), np.einsum("fii->fi", power).argmax(axis=1)]
    for _ in range(finishing):
        vectors = np.matvec(power, vectors)
    vectors = unit_length(vectors)
    if not settled.all():
        vectors[~settled] = _by_decomposing(products[~settled])
    return vectors


def _traces(matrices: Array) -> Array:
    return np.asarray(np.einsum("fii->f", matrices))


def _by_decomposing(products: Array) -> Array:
    return np.asarray(np.linalg.eigh(products)[1][..., -1])
