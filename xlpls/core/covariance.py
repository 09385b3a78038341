"""PLS-SVD: the singular value decomposition of X′Y, with no deflation (Tucker 1958)."""

import numpy as np

from xlpls.core.arrays import Array, orientation
from xlpls.core.block import Block


def cross_svd(x: Block, y: Block) -> tuple[Array, Array, Array]:
    """u, v and the singular values that are not zero, oriented by v."""
    v, values, u = np.linalg.svd(x.cross(y.values), full_matrices=False)
    real = values > 1e-13 * np.sqrt(x.squares.sum() * y.squares.sum())
    sign = orientation(v[:, real])
    return u[real].T * sign, v[:, real] * sign, values[real]
