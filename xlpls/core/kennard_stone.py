"""Choosing training rows that span the data: Kennard and Stone (1969), Technometrics 11, 137."""

import numpy as np

from xlpls.core.arrays import Array, Indices

_BLOCK = 500  # rows whose distances to all others are held at once
_TIE = 1e-10  # distances so close are equal, or rounding would choose among a design's rows


def kennard_stone(x: Array, count: int) -> Indices:
    """The two rows furthest apart, then each time the row furthest from all those chosen."""
    x = np.ascontiguousarray(x - x.mean(axis=0))
    squares = np.einsum("ij,ij->i", x, x)
    tie = _TIE * squares.max()
    chosen = [_first_of_furthest_pair(x, squares, tie)]
    nearest = np.full(len(x), np.inf)  # each row's squared distance to the nearest chosen one
    while len(chosen) < count:
        last = chosen[-1]
        np.minimum(nearest, squares + squares[last] - 2 * (x @ x[last]), out=nearest)
        nearest[last] = -np.inf
        chosen.append(_first_largest(nearest, tie))
    return np.array(chosen)


def _first_of_furthest_pair(x: Array, squares: Array, tie: float) -> int:
    furthest = np.empty(len(x))
    for start in range(0, len(x), _BLOCK):
        block = slice(start, start + _BLOCK)
        furthest[block] = (squares[start:] - 2 * x[block] @ x[start:].T).max(axis=1)
    return _first_largest(furthest + squares, tie)


def _first_largest(values: Array, tie: float) -> int:
    return int(np.argmax(values >= values.max() - tie))
