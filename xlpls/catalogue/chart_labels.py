"""Finds a place for each label of a chart, clear of points, lines and the other labels.

Each label has a fixed set of candidate places, in rings around its point. It takes the cheapest,
and labels move in turn until none can do better (iterated conditional modes). Everything is in
pixels from the plot's lower left corner.
"""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from xlpls.core.arrays import Array

# From a point to the near edge of its label. Only a label in the first rings needs no leader line.
BESIDE, RINGS = (5, 9), (5, 9, 17, 26, 37, 50, 66, 86, 112, 145)
DIRECTIONS = 32

# Costs, as the length of leader line that is worth drawing to avoid each.
_ON_LABEL, _OFF_PLOT, _ON_POINT, _NEAR_POINT = 2000, 5000, 150, 30
_ON_LEADER, _HAS_LEADER, _DIAGONAL, _INWARD = 100, 8, 3, 24
ON_ARROW, ON_CURVE = 5.0, 0.25  # for each pixel of the line that is covered
_MARKER, _NEAR = 3, 9  # a point's radius, and the reach within which a label may seem to name it
_CELL, _ROUNDS = 2, 6
_ON_SCREEN = 1.06  # Calc rounds each letter up to whole pixels


@dataclass(frozen=True)
class PointLabel:
    point: tuple[float, float]
    size: tuple[float, float]
    outward: tuple[float, float] = (0, 0)  # the direction that it prefers, if any
    is_fixed: bool = False  # centred on its point
    is_optional: bool = False  # left out where it would cover a point or a label


class Spot(NamedTuple):
    """From a label's point to its centre."""

    x: float
    y: float
    has_leader: bool


def place_labels(
    labels: Sequence[PointLabel],
    plot: tuple[float, float],
    points: Array,
    lines: Sequence[tuple[Array, float]] = (),
    rings: Sequence[int] = RINGS,
    directions: int = DIRECTIONS,
) -> list[Spot | None]:
    """Earlier labels have priority. Each line comes with the cost of covering a pixel of it."""
    if not labels:
        return []
    places = _Candidates(labels, rings, directions)
    costs = places.own_costs() + places.cover_costs(plot, points, lines)
    chosen, imposed = dict[int, int](), dict[int, Array]()

    def lift(i: int) -> None:
        if chosen.pop(i, None) is not None:
            costs[:] -= imposed.pop(i)

    def settle(i: int) -> bool:
        """Move the label to its cheapest place, and say whether that is a new one."""
        best = int(costs[i].argmin())
        if i in chosen and costs[i, chosen[i]] <= costs[i, best]:
            return False
        lift(i)
        chosen[i], imposed[i] = best, places.conflicts(i, best)
        costs[:] += imposed[i]
        return True

    def has_no_room(i: int) -> bool:
        return labels[i].is_optional and costs[i].min() >= _ON_POINT

    def settle_all() -> None:
        for _round in range(_ROUNDS):
            if not sum(settle(i) for i in sorted(chosen)):
                break

    for i in range(len(labels)):
        settle(i)
    settle_all()
    for i in reversed(range(len(labels))):
        lift(i) if has_no_room(i) else settle(i)
    settle_all()
    for i in range(len(labels)):
        if i not in chosen and not has_no_room(i):
            settle(i)
    return [places.spot(i, chosen[i]) if i in chosen else None for i in range(len(labels))]


class _Candidates:
    """Arrays are of (x, y) × labels × places."""

    def __init__(self, labels: Sequence[PointLabel], rings: Sequence[int], directions: int) -> None:
        angles = np.tile(np.arange(directions) * 2 * np.pi / directions, len(rings))
        self.directions = directions
        self.ways = np.array([np.cos(angles), np.sin(angles)])[:, None]
        self.points = np.array([label.point for label in labels], float).T[..., None]
        self.halves = np.array([label.size for label in labels], float).T[..., None] / 2
        self.outward = np.array([label.outward for label in labels], float).T[..., None]
        moves = np.array([not label.is_fixed for label in labels])[:, None]
        self.gaps = np.repeat(rings, directions) * moves
        shifts = self.ways * self.gaps + self.halves * self.ways / np.abs(self.ways).max(axis=0)
        self.centres = self.points + shifts * moves
        self.has_leader = self.gaps > BESIDE[-1]
        ends = np.clip(self.points, self.centres - self.halves, self.centres + self.halves)
        # A leader line is held as its middle and half its span.
        self.middles, self.spans = (ends + self.points) / 2, (ends - self.points) / 2

    def spot(self, i: int, k: int) -> Spot:
        x, y = (self.centres[:, i, k] - self.points[:, i, 0]).tolist()
        return Spot(x, y, bool(self.has_leader[i, k]))

    def own_costs(self) -> Array:
        lengths = np.hypot(*self.outward)
        turned = lengths - (self.outward * self.ways).sum(axis=0)
        leaning = _INWARD * turned / np.maximum(lengths, 1e-9)
        slant = _DIAGONAL * np.abs(2 * self.ways.prod(axis=0))
        return np.asarray(self.gaps + _HAS_LEADER * self.has_leader + leaning + slant)

    def cover_costs(
        self, plot: tuple[float, float], points: Array, lines: Sequence[tuple[Array, float]]
    ) -> Array:
        corner = np.array(plot, float)[:, None, None]
        beyond = np.maximum(np.abs(self.centres - corner / 2) + self.halves - corner / 2, 0).sum(0)
        dots = _summed_area(plot, points, np.ones(len(points)))
        covered, near = (_weight(dots, self.centres, self.halves + r) for r in (_MARKER, _NEAR))
        others = (near - (self.gaps <= _NEAR)).clip(0, 3)
        costs = _ON_POINT * np.sqrt(covered) + others * _NEAR_POINT / (1 + 2 * self.has_leader)
        costs += _ON_LEADER / 2 * self._under_leader(dots)
        if lines:
            traces = [_traced(line) for line, _cost in lines]
            weights = np.repeat([_CELL * cost for _line, cost in lines], [*map(len, traces)])
            strokes = _summed_area(plot, np.vstack(traces), weights)
            costs += _weight(strokes, self.centres, self.halves) + self._under_leader(strokes) / 2
        return np.asarray(costs + (beyond > 0) * (_OFF_PLOT + beyond))

    def _under_leader(self, summed: Array) -> Array:
        """The weight along each leader line. It is sampled at the rings that the line passes."""
        passed = _weight(summed, self.points + self.ways * self.gaps, _MARKER + 1) * self.has_leader
        by_ring = passed.reshape(len(passed), -1, self.directions)
        return np.asarray((by_ring.cumsum(axis=1) - by_ring).reshape(passed.shape))

    def conflicts(self, i: int, k: int) -> Array:
        """What label i in place k adds to the cost of every other label's places."""
        centre, half = self.centres[:, i, k, None, None], self.halves[:, i, :, None]
        depth = (self.halves + half - np.abs(self.centres - centre)).min(axis=0)
        costs = (depth > 0) * (_ON_LABEL + depth.round())
        costs += _ON_LEADER * (self.has_leader & _cuts(self.middles - centre, self.spans, half))
        if self.has_leader[i, k]:
            middle, span = self.middles[:, i, k, None, None], self.spans[:, i, k, None, None]
            costs += _ON_LEADER * _cuts(middle - self.centres, span, self.halves)
            costs += _ON_LEADER / 2 * _cross(middle - self.middles, span, self.spans)
        costs[i] = 0
        return np.asarray(costs)


def _cuts(middle: Array, span: Array, half: Array) -> Array:
    """Whether a line meets a box about the origin, by the separating axis test."""
    reach = np.abs(span)
    across = np.abs(_determinant(span, middle))
    is_near = (np.abs(middle) < half + reach).all(axis=0)
    return np.asarray(is_near & (across < half[0] * reach[1] + half[1] * reach[0]))


def _cross(apart: Array, span: Array, other: Array) -> Array:
    """Whether two lines cross, given their half spans and the way from one middle to the other."""
    turn = np.abs(_determinant(span, other))
    return np.asarray(np.maximum(*(np.abs(_determinant(apart, s)) for s in (span, other))) < turn)


def _determinant(a: Array, b: Array) -> Array:
    return np.asarray(a[0] * b[1] - a[1] * b[0])


def _weight(summed: Array, centres: Array, halves: Array | float) -> Array:
    """What a summed-area table holds inside each of these boxes."""
    last = np.array(summed.shape)[:, None, None] - 1
    (left, low), (right, high) = (
        ((centres + side * halves) / _CELL).round().clip(0, last).astype(int) for side in (-1, 1)
    )
    inside = summed[right, high] - summed[left, high] - summed[right, low] + summed[left, low]
    return np.asarray(inside.clip(0))


def _summed_area(plot: tuple[float, float], points: Array, weights: Array) -> Array:
    """A summed-area table, from which the weight inside any box takes four look-ups."""
    shape = np.array(plot, int) // _CELL + 2
    cells = (points // _CELL + 1).clip(1, shape - 1).astype(int)
    grid = np.bincount(cells @ [shape[1], 1], weights, shape.prod()).reshape(shape)
    return np.asarray(grid.cumsum(axis=0).cumsum(axis=1))


def _traced(line: Array) -> Array:
    """Points along the line, one cell apart."""
    run = np.append(0, np.hypot(*np.diff(line, axis=0).T).cumsum())
    steps = np.arange(0, run[-1], _CELL)
    return np.column_stack([np.interp(steps, run, values) for values in line.T])


def text_size(text: str, points: float = 9) -> tuple[float, float]:
    """The pixels that text takes in the charts' font, Arial, with a little to spare."""
    lines, em = text.split("\n"), points * 4 / 3
    return _ON_SCREEN * em * max(sum(map(_ems, line)) for line in lines) + 3, (1.1 * em + 1) * len(
        lines
    )


@cache
def _ems(letter: str) -> float:
    if unicodedata.east_asian_width(letter) in "WF" or letter in "W%@…":
        return 1.0
    if letter in " ijlftrI.,:;!'()[]-/":
        return 0.3
    return 0.85 if letter in "mM" else 0.73 if letter.isupper() or letter in "w&" else 0.57
