"""Where a path diagram's boxes, arrows and figures go, in pixels from its centre.

Constructs stand in columns, so that every arrow runs from left to right (Sugiyama, Tagawa and Toda
1981). Each is then moved, in turn, to the free place where the picture is least tangled.
"""

from dataclasses import dataclass
from graphlib import TopologicalSorter

import numpy as np

from xlpls.core.arrays import Array, Indices, Mask, unit_length

WIDTH = 1000
HALF_BOX = np.array([68.0, 31.0])
HALF_FIGURE = np.array([27.0, 10.0])
BOX_POINTS, LINE_POINTS, HEAD_POINTS = 21, 9, 5
MARGIN = 16

_WIDEST_STEP, _ROW = 320, 96  # between columns, and between rows
_FEWEST_ROWS = 5
_CLEARANCE = 12  # between two boxes
_CORNER, _HEAD_LENGTH, _HEAD_WIDTH = 12, 10, 3.5
_SHORTEST_ARROW = 85  # which has room for its figure
_NARROW_ANGLE = np.cos(np.radians(11))
# What each flaw costs, against 1 for an arrow that climbs one row.
_OVERLAP, _THROUGH_A_BOX, _SHORT, _CROSSING, _NARROW, _OFF_CENTRE = 5000, 90, 40, 14, 10, 0.2
# Further random starts of the search: fewer for a large model, so that it stays under a second.
_EFFORT, _MOST_STARTS = 24_000, 16


@dataclass(frozen=True, eq=False)
class Geometry:
    centres: Array  # constructs × (x, y)
    lines: Array  # arrows × points × (x, y), each ending in its head
    figures: Array  # arrows × (x, y)

    @property
    def boxes(self) -> Array:
        """Constructs × points × (x, y): closed outlines with rounded corners."""
        angles = np.radians(np.add.outer([0, 90, 180, 270], np.linspace(0, 90, 5)))
        corners = np.array([[1, 1], [-1, 1], [-1, -1], [1, -1]]) * (HALF_BOX - _CORNER)
        outline = corners[:, None] + _CORNER * np.stack([np.cos(angles), np.sin(angles)], axis=-1)
        return np.asarray(self.centres[:, None] + np.resize(outline, (BOX_POINTS, 2)))

    @property
    def reach(self) -> float:
        """How far the picture goes above or below its centre, with a margin."""
        heights = np.concatenate([self.boxes[..., 1].ravel(), self.lines[..., 1].ravel()])
        return float(np.abs(heights).max()) + MARGIN


def lay_out(count: int, arrows: Indices) -> Geometry:
    centres = _placed(count, arrows) if len(arrows) else _in_rows(count)
    centres -= (centres.max(axis=0) + centres.min(axis=0)) / 2
    lines = np.array([_line(centres, *arrow) for arrow in arrows]).reshape(-1, LINE_POINTS, 2)
    return Geometry(centres, _with_heads(lines), _figures(centres, lines))


def _in_rows(count: int) -> Array:
    across = int(WIDTH // (3 * HALF_BOX[0]))
    rows, columns = np.divmod(np.arange(count), across)
    return np.column_stack([columns * 3 * HALF_BOX[0], rows * -float(_ROW)])


def _placed(count: int, arrows: Indices) -> Array:
    columns = _columns(count, arrows)
    tallest = np.bincount(columns).max()
    across = _column_places(columns, arrows, max(tallest, _FEWEST_ROWS))
    # Columns too close for their boxes stand at different heights, like stairs.
    stairs = int(np.ceil((2 * HALF_BOX[0] + _CLEARANCE) / np.diff(across).min()))
    half_rows = max(tallest + stairs - 1, _FEWEST_ROWS) - 1
    heights = np.arange(half_rows, -half_rows - 1, -1) * _ROW / 2
    # The first start has each column in the model's order, and wins a tie.
    ordered = np.zeros(count)
    for column in range(columns.max() + 1):
        own = np.flatnonzero(columns == column)
        stair = (stairs - 1) / 2 - column % stairs
        ordered[own] = (stair + (len(own) - 1) / 2 - np.arange(len(own))) * _ROW
    others = min(_EFFORT // (count**2 * (count + len(arrows))), _MOST_STARTS)
    starts = [ordered, *np.random.default_rng(0).choice(heights, (others, count))]
    found = [
        _untangled(np.column_stack([across[columns], y]), arrows, across, heights) for y in starts
    ]
    return np.asarray(found[_tangle(np.array(found), arrows).round(6).argmin()])


def _columns(count: int, arrows: Indices) -> Indices:
    """For each construct, the most arrows on any route that leads up to it."""
    before = {k: arrows[arrows[:, 1] == k, 0].tolist() for k in range(count)}
    columns = np.zeros(count, dtype=np.intp)
    for k in TopologicalSorter(before).static_order():
        columns[k] = columns[before[k]].max(initial=-1) + 1
    return columns


def _column_places(columns: Indices, arrows: Indices, rows: int) -> Array:
    """Any width to spare goes to the gaps that the most arrows cross."""
    gaps = np.arange(columns.max())[:, None]
    # A tall column needs long arrows, or they would graze its other boxes.
    widest = _WIDEST_STEP * (rows - 1) / (_FEWEST_ROWS - 1)
    step = min((WIDTH - 2 * (HALF_BOX[0] + MARGIN)) / len(gaps), widest)
    least = min(step, 2 * HALF_BOX[0] + _SHORTEST_ARROW)
    crowding = ((columns[arrows[:, 0]] <= gaps) & (gaps < columns[arrows[:, 1]])).sum(axis=1) ** 2
    steps = least + (step - least) * crowding / crowding.mean()
    return np.concatenate([[0], steps.cumsum()])


def _untangled(centres: Array, arrows: Indices, across: Array, heights: Array) -> Array:
    """Moves one construct at a time, until no move helps."""
    idle = k = 0
    while idle < len(centres):
        left = centres[arrows[arrows[:, 1] == k, 0], 0].max(initial=-np.inf)
        right = centres[arrows[arrows[:, 0] == k, 1], 0].min(initial=np.inf)
        places = [(x, y) for x in across if left < x < right for y in heights]
        tried = np.tile(centres, (len(places) + 1, 1, 1))
        tried[1:, k] = places
        # Another construct that stands in the same column and row changes places with it.
        taken = np.isclose(centres, tried[:, k, None]).all(axis=2) & np.isclose(
            centres[:, 0], centres[k, 0]
        )
        tried[taken] = centres[k]
        tried[1:, k] = places
        best = _tangle(tried, arrows).round(6).argmin()
        centres, idle, k = tried[best], 0 if best else idle + 1, (k + 1) % len(centres)
    return centres


def _tangle(centres: Array, arrows: Indices) -> Array:
    """For each of a stack of placings: what its flaws cost, with straight arrows."""
    starts, ends = centres[:, arrows[:, 0]], centres[:, arrows[:, 1]]
    along = ends - starts
    lengths = np.linalg.norm(along, axis=2)
    units = along / lengths[..., None]
    normals = units[..., ::-1] * [-1, 1]

    # Placings × arrows × constructs: where each construct lies, seen along each arrow.
    ahead = units @ centres.mT - np.vecdot(units, starts)[..., None]
    beside = normals @ centres.mT - np.vecdot(normals, starts)[..., None]
    is_between = (ahead > 1) & (ahead < lengths[..., None] - 1)
    through = is_between & (np.abs(beside) < (np.abs(normals) @ (HALF_BOX + 4))[..., None])
    parted = beside[..., arrows[:, 0]] * beside[..., arrows[:, 1]] < -1
    shares_end = (arrows[:, None] == arrows).any(axis=2)
    narrow = np.triu(shares_end, 1) & (units @ units.mT > _NARROW_ANGLE)
    visible = lengths - 2 / (np.abs(units) / HALF_BOX).max(axis=2)
    touching = (np.abs(centres[:, None] - centres[:, :, None]) < 2 * HALF_BOX + _CLEARANCE).all(
        axis=3
    )
    return np.asarray(
        _OVERLAP * np.triu(touching, 1).sum(axis=(1, 2))
        + _THROUGH_A_BOX * through.sum(axis=(1, 2))
        + _SHORT * (visible < _SHORTEST_ARROW).sum(axis=1)
        + _CROSSING * (parted & parted.mT).sum(axis=(1, 2)) / 2
        + _NARROW * narrow.sum(axis=(1, 2))
        + ((along[..., 1] / _ROW) ** 2 + along[..., 0] / _WIDEST_STEP).sum(axis=1)
        + _OFF_CENTRE * ((centres[..., 1] / _ROW) ** 2).sum(axis=1)
    )


def _line(centres: Array, source: int, target: int) -> Array:
    """From box to box: straight, or else the flattest curve that passes the fewest other boxes."""
    start, end = centres[source], centres[target]
    [normal] = unit_length((end - start)[None, ::-1] * [-1, 1])
    bulges = np.array([0, *(side * size for size in range(15, 121, 15) for side in (1, -1))])
    t = np.linspace(0, 1, 400)[:, None]
    curves = start + t * (end - start) + bulges[:, None, None] * 4 * t * (1 - t) * normal
    others = np.delete(centres, [source, target], axis=0)
    curve = curves[_within(curves, others, HALF_BOX + 3).any(axis=1).sum(axis=1).argmin()]
    shown = curve[~_within(curve, centres[[source, target]], HALF_BOX + 1).any(axis=1)]
    return np.asarray(shown[np.linspace(0, len(shown) - 1, LINE_POINTS).round().astype(int)])


def _with_heads(lines: Array) -> Array:
    """Calc draws no arrowhead on a chart's line, so each line goes on to fill a triangle."""
    tips = lines[:, -1]
    units = unit_length(tips - lines[:, -2])
    base, side = tips - _HEAD_LENGTH * units, _HEAD_WIDTH * units[:, ::-1] * [-1, 1]
    head = [base + side, base - side, tips, base + side / 2, base - side / 2]
    return np.concatenate([lines, np.stack(head, axis=1)], axis=1)


def _figures(centres: Array, lines: Array) -> Array:
    """A place on each line, near its middle, that covers no box, other figure or other line."""
    shares = np.linspace(0, LINE_POINTS - 1, 61)
    spread = np.maximum(1 - np.abs(shares[:, None] - np.arange(LINE_POINTS)), 0)
    points = spread @ lines
    figures = points[:, len(shares) // 2].copy()
    for k in [*range(len(lines))] * 3:
        own, others = points[k], np.arange(len(lines)) != k
        crossed = _within(own, points[others], HALF_FIGURE + 2).any(axis=2).sum(axis=1)
        costs = (
            20 * _within(own, figures[others], 2 * HALF_FIGURE + 2).sum(axis=1)
            + 30 * _within(own, centres, HALF_BOX + HALF_FIGURE).sum(axis=1)
            + 5 * _within(own, lines[:, -1], HALF_FIGURE + _HEAD_LENGTH).sum(axis=1)
            + 2 * crossed
            + np.abs(shares / shares[-1] - 0.5)
        )
        figures[k] = own[costs.argmin()]
    return np.asarray(figures)


def _within(points: Array, centres: Array, half_size: Array) -> Mask:
    """Points × centres: whether the point lies in a rectangle around the centre."""
    apart = np.expand_dims(points, tuple(range(-centres.ndim, -1))) - centres
    return np.asarray((np.abs(apart) < half_size).all(axis=-1))
