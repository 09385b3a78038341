"""Wide data on as few variables as it has rows.

Turning the variables changes no score and no prediction, so long as they are not scaled again. A
step of an algorithm then costs rows² in place of rows × variables.
"""

from dataclasses import replace

import numpy as np

from xlpls.core.arrays import Array, column_squares, root_of
from xlpls.core.block import Block

# Turning mixes small variables with large ones. A component below this share of X's sum of
# squares has lost digits by that, and its model is fitted to the variables as they are.
RESOLVED = 1e-14


def worth_reducing(rows: Array, components: int) -> bool:
    """Whether it pays, for this many components over all the models to be fitted."""
    height, width = rows.shape
    return bool(4 * components * (width - height) > height * (width + 2 * height))


def reduced(x: Block, ones: Array) -> Block:
    """A square block with the same products between rows. `x` is centred on `ones`."""
    return _with_values(x, _turned(x.values, ones))


def reduced_with(x: Block, others: Array) -> tuple[Block, Array]:
    """A narrow block, and some other rows in its units turned along with it."""
    height = len(x.values)
    weights = np.ones(height) if x.weights is None else x.weights
    rows = _turned(np.vstack([x.values, others]), np.pad(weights, (0, len(others))))
    return _with_values(x, rows[:height]), rows[height:]


def _turned(rows: Array, centring: Array) -> Array:
    """A square with the same products between rows, given that centring′·rows is zero."""
    # That leaves the rows dependent. One more variable mends it, and is then projected away.
    unit = centring / np.linalg.norm(centring)
    extra = unit[None] * np.linalg.norm(rows) / np.sqrt(len(rows))
    square = root_of([extra, rows.T]).T
    return np.asarray(square - np.outer(unit, unit @ square))


def _with_values(x: Block, values: Array) -> Block:
    sd = np.sqrt(column_squares(x.weigh(values)) / x.divisor)
    return replace(x, values=values, mean=np.zeros_like(sd), sd=sd, scale=np.ones_like(sd))
