"""The first eigenvector of each of many small matrices, by a Chebyshev power iteration."""

from math import acosh, ceil, cosh

import numpy as np

from xlpls.core.arrays import Array, ratio, unit_length

# How much the first eigenvector must gain on the others, as the argument of a cosh.
GAIN = acosh(1e14)
# Enough to tell apart eigenvalues that differ by a thousandth. Nearer ones are decomposed.
MOST_ROUNDS = 13
# These affect only the speed. A stack of so few numbers is quicker to decompose. A small matrix is
# raised to a power at once, and a large one squared only as often as it needs.
FEW_NUMBERS, SMALL, LARGE = 1000, 12, 30


def dominant_vectors(products: Array) -> Array:
    """For a stack of cross-product matrices.

    Iteration is quick once the second eigenvalue is well below the first. Until then the matrices
    are squared, which squares the ratio of the two.
    """
    count, size = products.shape[:2]
    if products.size < FEW_NUMBERS or size == 2:
        return _by_decomposing(products)
    most_steps = size // 3 + 3  # beyond which another squaring costs less than it saves
    small_enough = cosh(GAIN / most_steps / 2) ** -2
    diagonals = products.diagonal(0, 1, 2)
    power = products * ratio(1.0, diagonals.sum(axis=1))[:, None, None]
    if size < SMALL:
        power = _raised(power, np.ones(count))
    vectors = power[np.arange(count), diagonals.argmax(axis=1)]
    for done in range(MOST_ROUNDS + 1):
        vectors = np.matvec(power, unit_length(vectors))
        # The first eigenvalue is at least this vector's length, and the squares of all of them sum
        # to those of the matrix's entries. That bounds the second.
        first = np.sqrt(np.vecdot(vectors, vectors))
        total = np.vecdot(power.reshape(count, -1), power.reshape(count, -1))
        ratios = np.sqrt(np.abs(ratio(total, first**2, np.inf) - 1))
        settled = ratios < small_enough
        if settled.all() or done == MOST_ROUNDS:
            break
        power = _raised(power, total)
    vectors = _iterate(power, vectors, first, ratios.max(where=settled, initial=1e-6))
    if not settled.all():
        vectors[~settled] = _by_decomposing(products[~settled])
    return vectors


def _raised(matrices: Array, squares: Array) -> Array:
    """A higher power, whose eigenvalues sum to at most 1. `squares` are those of the entries."""
    is_large = matrices.shape[1] > LARGE
    power = matrices @ (matrices.mT if is_large else matrices)  # symmetry pays when large
    power *= ratio(1.0, squares)[:, None, None]
    if is_large:
        return power
    # Squaring a small matrix costs less than asking whether that is needed.
    power = power @ power
    return power @ power


def _iterate(matrices: Array, vectors: Array, first: Array, most: float) -> Array:
    """Apply a Chebyshev polynomial that is small up to `most` × `first`, and grows fast beyond."""
    factor = ratio(2 / most, first)[:, None]
    previous, vectors = vectors, np.matvec(matrices, vectors) * factor - vectors
    for _ in range(ceil(GAIN / acosh(2 / most - 1)) - 1):
        following = 2 * (np.matvec(matrices, vectors) * factor - vectors) - previous
        previous, vectors = vectors, following
    return unit_length(vectors)


def _by_decomposing(products: Array) -> Array:
    return np.asarray(np.linalg.eigh(products)[1][..., -1])
