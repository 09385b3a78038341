"""Wide data reduced to as many variables as it has rows, as in the kernel PLS of Rännar (1994).

Rotating the variables changes no score and no prediction, so long as they are not scaled again. A
step of an algorithm then costs rows² in place of rows × variables.
"""

import numpy as np

from xlpls.core.arrays import Array, column_squares, root_of
from xlpls.core.block import Block

# Rotating mixes small variables with large ones. A component below this share of X's sum of
# squares has lost digits by that, and its model is fitted to the variables as they are.
RESOLVED = 1e-14
# Every product with X costs about this many models more, since BLAS first repacks it.
REPACKING = 6


def worth_reducing(rows: Array, models: int, ncomp: int) -> bool:
    """Whether XX′ and its factor cost less than they save, for this many models fitted together."""
    height, width = rows.shape
    saved = 4 * (models + REPACKING) * ncomp * (width - height)
    return bool(saved > height * (width + 2 * height))


def reduced(x: Block, ones: Array) -> Block:
    """A square block with the same products between rows. `x` is centred on `ones`."""
    return _with_values(x, _rotated(x.values, ones))


def reduced_with(x: Block, others: Array) -> tuple[Block, Array]:
    """A reduced block, and some other rows in its units rotated along with it."""
    height = len(x.values)
    weights = np.ones(height) if x.weights is None else x.weights
    rows = _rotated(np.vstack([x.values, others]), np.pad(weights, (0, len(others))))
    return _with_values(x, rows[:height]), rows[height:]


def _rotated(rows: Array, centring: Array) -> Array:
    """A square with the same products between rows, given that centring′·rows is zero."""
    # Centred rows are dependent, so XX′ is singular. Add a variable, and project it away again.
    unit = centring / np.linalg.norm(centring)
    extra = unit[None] * np.linalg.norm(rows) / np.sqrt(len(rows))
    square = root_of([extra, rows.T]).T
    return np.asarray(square - np.outer(unit, unit @ square))


def _with_values(x: Block, values: Array) -> Block:
    sd = np.sqrt(column_squares(x.weigh(values)) / x.divisor)
    return Block(values, np.zeros_like(sd), sd, np.ones_like(sd), x.weights, x.divisor, x.scaling)
