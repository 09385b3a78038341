"""Labels for a dense fan of arrows: a column on each side, in the order of their tips.

Placed one by one, such labels box each other in, and their leader lines cross.
"""

from collections.abc import Sequence

import numpy as np

from xlpls.catalogue.chart_labels import BESIDE, PointLabel, Spot
from xlpls.core.arrays import Array

_LEAD = 16  # pixels of leader line, so that it can be followed


def fanned_labels(labels: Sequence[PointLabel], plot: tuple[float, float]) -> list[Spot] | None:
    """Each label's `outward` is its arrow. None where the columns don't fit the plot."""
    tips, sizes = np.array([e.outward for e in labels]), np.array([e.size for e in labels])
    origin, centres = labels[0].point - tips[0], np.empty_like(tips)
    for side in (-1, 1):
        own = np.flatnonzero((tips[:, 0] >= 0) == (side > 0))
        if own.size:
            own = own[np.argsort(tips[own, 1], kind="stable")]
            room = -origin[1], plot[1] - origin[1]
            starts, levels = _column(tips[own] * [side, 1], sizes[own, 1].max() + 1, room)
            centres[own] = np.column_stack([side * (starts + sizes[own, 0] / 2), levels])
    if (np.abs(origin + centres - np.divide(plot, 2)) + sizes / 2 > np.divide(plot, 2) + 1).any():
        return None
    shifts = centres - tips
    gaps = np.hypot(*np.maximum(np.abs(shifts) - sizes * [0.5, 0], 0).T)
    return [Spot(x, y, gap > BESIDE[-1]) for (x, y), gap in zip(shifts, gaps, strict=True)]


def _column(tips: Array, pitch: float, room: tuple[float, float]) -> tuple[Array, Array]:
    """Where each label starts and its level, for arrows that point right, from the lowest up."""
    # Levels at least a pitch apart are an ordered sequence plus equal steps.
    steps = pitch * np.arange(len(tips))
    levels = _isotonic(tips[:, 1] - steps)
    levels = levels.clip(room[0] + pitch / 2, room[1] - pitch / 2 - steps[-1]) + steps
    along = np.linspace(0, 1, 40)[:, None, None]
    is_shifted = np.abs(levels - tips[:, 1]) > pitch / 2
    starts = np.maximum(tips[:, 0], _rightmost(along * tips, levels, pitch)) + BESIDE[0]
    starts += _LEAD * is_shifted
    leaders = tips + along * (np.column_stack([starts, levels]) - tips)
    return np.maximum(starts, _rightmost(leaders, levels, pitch)), levels


def _rightmost(points: Array, levels: Array, pitch: float) -> Array:
    """For each level, how far right the points within its line of text reach."""
    x, y = points.reshape(-1, 2).T
    return np.asarray((x * (np.abs(y - levels[:, None]) < pitch / 2)).max(axis=1))


def _isotonic(values: Array) -> Array:
    """The nearest sequence that never falls, by pooling adjacent violators."""
    pools: list[list[float]] = []
    for value in values.tolist():
        pools.append([value])
        while len(pools) > 1 and np.mean(pools[-2]) > np.mean(pools[-1]):
            pools[-2:] = [pools[-2] + pools[-1]]
    return np.repeat([np.mean(pool) for pool in pools], [len(pool) for pool in pools])
