"""Dealing rows out to folds, and shuffling them, in units that must stay together.

A unit is a row, the replicates of one sample, or the rows of one moment. `units` numbers each row's
from 0, and that order is the one in which they are dealt.
"""

import numpy as np

from xlpls.core.arrays import Array, Indices, column_squares, ratio
from xlpls.core.block import Block


def at_random(units: Indices, count: int, seed: int) -> Indices:
    """Each row's fold, with the folds as equal in units as they can be."""
    return np.asarray(np.random.default_rng(seed).permutation(units.max() + 1) % count)[units]


def in_blocks(units: Indices, count: int) -> Indices:
    return np.asarray(units * count // (units.max() + 1))


def interleaved(units: Indices, count: int) -> Indices:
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


def neighbours_alike(units: Indices, values: Array) -> bool:
    """Whether, in some column, one unit's value clearly foretells the next one's."""
    means = unit_means(units, values)
    means -= means.mean(axis=0)
    correlations = ratio(np.einsum("ij,ij->j", means[1:], means[:-1]), column_squares(means))
    # Three standard errors, and enough to matter.
    return bool(correlations.max(initial=0) > max(3 / np.sqrt(len(means)), 0.3))


class Shuffler:
    """Gives each unit another's y, which cuts its link to x and keeps its rows together.

    Units in order of time are turned round like a wheel, so that neighbours stay alike.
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
