"""Puts each label of a chart on the side of its point where it covers least."""

from collections.abc import Sequence
from typing import TypeAlias

from xlpls.workbooks.styles import text_width

Box: TypeAlias = tuple[float, float, float, float]  # left, bottom, right, top, in pixels

_LETTER, _HEIGHT, _GAP = 6.3, 15, 5


def label_sides(
    points: Sequence[tuple[float, float, str]], width: float, height: float, outward: bool
) -> list[str]:
    """For points given in pixels from the plot's lower left corner. Arrows' labels go `outward`."""
    options = [_boxes(x, y, _LETTER * text_width(text)) for x, y, text in points]
    dots = [(x - 3, y - 3, x + 3, y + 3) for x, y, _text in points]
    sides: dict[int, str] = {}
    # Later rounds let an early label make way for those placed after it.
    for i in [*range(len(points))] * 3:
        taken = dots + [options[k][side] for k, side in sides.items() if k != i]
        dx, dy = points[i][0] - width / 2, points[i][1] - height / 2
        inward = {"right": -dx, "left": dx, "above": -dy, "below": dy}
        costs = {
            side: sum(_overlap(box, other) for other in taken)
            + (0.5 if outward else 2) * (_overlap(box, box) - _overlap(box, (0, 0, width, height)))
            + (3 if inward[side] > 0 else 0.05) * inward[side] * outward
            for side, box in options[i].items()
        }
        sides[i] = min(costs, key=costs.__getitem__)
    return list(sides.values())


def legible(points: Sequence[tuple[float, float, str]], sides: Sequence[str]) -> list[int]:
    """The labels that remain once the most covered ones are left out, one by one."""
    boxes = {
        i: _boxes(x, y, _LETTER * text_width(text))[side]
        for i, ((x, y, text), side) in enumerate(zip(points, sides, strict=True))
    }

    def covered(i: int) -> float:
        return sum(_overlap(boxes[i], other) for k, other in boxes.items() if k != i)

    while boxes and covered(worst := max(boxes, key=covered)) > _LETTER * _HEIGHT:
        del boxes[worst]
    return list(boxes)


def _boxes(x: float, y: float, length: float) -> dict[str, Box]:
    return {
        "right": (x + _GAP, y - _HEIGHT / 2, x + _GAP + length, y + _HEIGHT / 2),
        "left": (x - _GAP - length, y - _HEIGHT / 2, x - _GAP, y + _HEIGHT / 2),
        "above": (x - length / 2, y + _GAP, x + length / 2, y + _GAP + _HEIGHT),
        "below": (x - length / 2, y - _GAP - _HEIGHT, x + length / 2, y - _GAP),
    }


def _overlap(a: Box, b: Box) -> float:
    across, up = min(a[2], b[2]) - max(a[0], b[0]), min(a[3], b[3]) - max(a[1], b[1])
    return max(across, 0) * max(up, 0)
