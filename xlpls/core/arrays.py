"""Array types, and the small operations that every method shares."""

from collections.abc import Iterable, Sequence
from functools import reduce
from operator import add
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from xlpls.core.threads import MOST_WORKERS, in_parallel

Array: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Mask: TypeAlias = NDArray[np.bool_]

# Batched work goes in chunks of about this many numbers, which bounds memory and suits the cache.
CHUNK = 1 << 19
# This many stay in a core's own cache from one pass to the next.
IN_CACHE = 1 << 15
# A matrix product of this many multiplications is worth a thread of its own.
PRODUCT = 1 << 25
# A product with a matrix of this many numbers takes long enough to be worth arranging.
LARGE_MATRIX = 1 << 15
# Cholesky's factor keeps about 11 digits while each column has this share of its sum of squares
# outside the span of the earlier ones.
INDEPENDENT = 1e-5


def ratio(numerator: ArrayLike, denominator: ArrayLike, otherwise: float = 0.0) -> Array:
    """The quotient, with `otherwise` where the denominator is zero."""
    usable = np.not_equal(denominator, 0)
    if usable.all():
        return np.asarray(np.divide(numerator, denominator))
    return np.where(usable, np.divide(numerator, np.where(usable, denominator, 1.0)), otherwise)


def column_squares(rows: Array) -> Array:
    """Each column's sum of squares, for one matrix or a stack."""
    squares: Array = np.einsum("...ij,...ij->...j", rows, rows)
    return squares


def weighted_median(rows: Array, weights: Array | None) -> Array:
    """Each column's median, with the weights acting as frequencies."""
    if weights is None:
        return np.asarray(np.median(rows, axis=0))
    order = rows.argsort(axis=0)
    reached, columns = weights[order].cumsum(axis=0) / weights.sum(), np.arange(rows.shape[1])
    # Where exactly half the weight lies on each side, the median is between two values.
    low, high = ((reached > half).argmax(axis=0) for half in (0.5 - 1e-12, 0.5 + 1e-12))
    return np.asarray(
        (rows[order[low, columns], columns] + rows[order[high, columns], columns]) / 2
    )


def times_matrix(vectors: Array, matrix: Array) -> Array:
    """`vectors` @ `matrix`, for a few vectors and a large matrix.

    BLAS repacks the matrix, which three vectors don't repay. It then takes the vectors in fours,
    and two or three left over cost more than another four.
    """
    count, lacking = len(vectors), -len(vectors) % 4
    if matrix.size < LARGE_MATRIX or (count > 3 and lacking in (0, 3)):
        return vectors @ matrix
    if count <= 3:
        return np.asarray(np.vecmat(vectors, matrix))
    padded: Array = np.concatenate([vectors, np.zeros((lacking, len(matrix)))])
    return (padded @ matrix)[:count]


def orthogonal_part(vectors: Array, bases: Array) -> Array:
    """Each of a stack of vectors, less what lies in the span of its orthonormal rows."""
    return np.asarray(vectors - np.vecmat(np.matvec(bases, vectors), bases))


def unit_length(vectors: Array) -> Array:
    """Each row over its length. A row of zeros stays."""
    return ratio(vectors, np.sqrt(np.vecdot(vectors, vectors))[:, None])


def leading_eigen(matrices: Array, count: int | None = None) -> tuple[Array, Array]:
    """The largest eigenvalues, and their vectors as rows, of one lower triangle or a stack."""
    values, vectors = np.linalg.eigh(matrices)
    return values[..., ::-1][..., :count], vectors.mT[..., ::-1, :][..., :count, :]


def orientation(vectors: Array) -> Array:
    """The sign that makes each column's sum positive or, if that is zero, its first real entry."""
    total, size = vectors.sum(axis=0), np.abs(vectors)
    balanced = np.abs(total) <= 1e-8 * size.sum(axis=0)
    if balanced.any():
        first = np.argmax(size > 1e-8 * size.max(axis=0), axis=0)
        total = np.where(balanced, vectors[first, np.arange(len(total))], total)
    return np.where(total < 0, -1.0, 1.0)


def compress(rows: Array) -> Array:
    """A matrix U of few rows with the same cross-products, U′U = X′X: X's Cholesky or QR factor.

    Working on U costs what working on X′X does, but keeps the condition number of X.
    """
    return root_of([rows]) if is_tall(*rows.shape) else rows


def is_tall(height: int, width: int) -> bool:
    """Whether compressing the rows saves more than it costs."""
    return height > 2 * width and height * width > 2000


def root_of(parts: Sequence[Array]) -> Array:
    """The triangular U with U′U = X′X, where X is these matrices one below the other."""
    triangle = cholesky_root(reduce(add, map(cross_products, parts)))
    return qr_root(parts) if triangle is None else triangle


def cross_products(rows: Array) -> Array:
    """X′X."""
    height, width = rows.shape
    count = min(2 * MOST_WORKERS, height // (2 * width), height * width**2 // PRODUCT)
    if count < 2:
        return rows.T @ rows
    pieces = np.array_split(rows, count - count % 2)
    return np.asarray(sum(in_parallel(lambda piece: piece.T @ piece, pieces)))


def cholesky_root(products: Array) -> Array | None:
    """U from U′U, for one matrix or a stack. None if nearly collinear columns have lost digits."""
    squares, diagonal = products.diagonal(0, -2, -1), np.arange(products.shape[-1])
    is_empty = squares == 0
    if has_empty := is_empty.any():
        products = products.copy()
        products[..., diagonal, diagonal] = np.where(is_empty, 1.0, squares)
    try:
        triangle = np.linalg.cholesky(products).mT
    except np.linalg.LinAlgError:
        return None
    if (triangle.diagonal(0, -2, -1) ** 2 <= INDEPENDENT * squares).any():
        return None
    return np.where(is_empty[..., None], 0.0, triangle) if has_empty else np.asarray(triangle)


def qr_root(parts: Iterable[Array]) -> Array:
    """A square U from the rows themselves: slower than from X′X, but it keeps their digits."""
    root = np.empty((0, 0))
    for part in parts:
        width = part.shape[1]
        step = max(CHUNK // width, 4 * width)
        for start in range(0, len(part), step):
            root = np.vstack([root.reshape(-1, width), part[start : start + step]])
            if len(root) > width:
                root = np.asarray(np.linalg.qr(root, mode="r"))
    return np.pad(root, ((0, root.shape[1] - len(root)), (0, 0)))


def chunks(count: int, size_of_each: int, room: int = 0) -> list[slice]:
    """`count` jobs as slices that each hold about CHUNK numbers, or `room` if that is more."""
    step = max(1, max(CHUNK, room) // max(1, size_of_each))
    return [slice(start, min(start + step, count)) for start in range(0, count, step)]
