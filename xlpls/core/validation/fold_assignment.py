"""Assigning rows to folds, and permuting them, in units that must stay together.

A unit is a row, the replicates of one sample, or the rows of one date. `units` numbers each row's
unit from 0, in the order in which they are assigned.
"""

import numpy as np

from xlpls.core.arrays import Array, Indices, ratio
from xlpls.core.block import Block


def at_random(units: Indices, count: int, seed: int) -> Indices:
    """Each row's fold, with the folds as equal in units as they can be."""
    return np.asarray(np.random.default_rng(seed).permutation(units.max() + 1) % count)[units]


def in_blocks(units: Indices, count: int) -> Indices:
    return np.asarray(units * count // (units.max() + 1))


def interleaved(units: Indices, count: int) -> Indices:
    """Venetian blinds."""
    return units % count


def ranks_by_content(x: Block, y: Array) -> Indices:
    """Each row's place in an order that comes from its values, however the sheet is sorted."""
    order = np.argsort(y[:, 0])
    if not np.diff(y[order, 0]).all():
        # A sum of standardised values depends on neither the columns' units nor their order.
        keys = [x.values @ ratio(x.scale, x.sd), *y.T[::-1]]
        order = np.lexsort(keys if x.weights is None else [x.weights, *keys])
    ranks = np.empty_like(order)
    ranks[order] = np.arange(len(order))
    return ranks


def ordered(units: Indices, keys: Indices) -> Indices:
    """The units numbered anew, by the least key among their rows. Those that tie become one."""
    least = np.full(units.max() + 1, keys.max())
    np.minimum.at(least, units, keys)
    return np.unique(least, return_inverse=True)[1][units]


def unit_means(units: Indices, values: Array) -> Array:
    """Units × columns."""
    sizes = np.bincount(units)
    sums = np.add.reduceat(values[np.argsort(units, kind="stable")], np.cumsum(sizes) - sizes)
    return np.asarray(sums / sizes[:, None])


class Shuffler:
    """Permutes y among the units, for a permutation test. A unit's rows stay together.

    Units in order of time are permuted by a circular shift, which keeps the autocorrelation.
    """

    def __init__(self, y: Array, units: Indices, in_time: bool, seed: int) -> None:
        self._units, self._in_time, self._rng = units, in_time, np.random.default_rng(seed)
        self._means = unit_means(units, y)
        self._deviations = y - self._means[units]

    def __call__(self) -> Array:
        if self._in_time:
            moved = np.roll(self._means, self._rng.integers(len(self._means)), axis=0)
        else:
            moved = self._rng.permutation(self._means)
        return np.asarray(moved[self._units] + self._deviations)
