"""Where a template's labels stand. Its charts can't move them, so their places are data too."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from xlpls.catalogue.chart_labels import BESIDE, ON_ARROW, PointLabel, place_labels, text_size
from xlpls.core.arrays import Array

# Roughly, the pixels across a template's square plots, and how far automatic axes pass the data.
PLOT, LEAD_PLOT, MARGIN = 370, 500, 1.15
_ARROW_RINGS = (*BESIDE, 16, 24)  # no leader line follows a label, so it can't go far


@dataclass
class LivePlot:
    """Each call places its labels clear of those before. Places are in the data's units."""

    reach: float  # from the origin to the axes' ends
    side: int = PLOT
    points: Array = field(default_factory=lambda: np.empty((0, 2)))
    _placed: list[PointLabel] = field(default_factory=list)

    def row_labels(self, names: Sequence[str], points: Array, always: int) -> Array:
        """Their centres. Past the first few, a name that finds no room beside its point has NaN."""
        labels = [
            PointLabel(tuple(point), text_size(name), is_optional=k >= always)
            for k, (name, point) in enumerate(zip(names, self._pixels(points), strict=True))
        ]
        return self._place(labels, [], BESIDE[:1], 8)

    def arrow_labels(self, names: Sequence[str], tips: Array) -> Array:
        origin, ends = self._pixels(np.zeros(2)), self._pixels(tips)
        labels = [
            PointLabel(tuple(end), text_size(name), tuple(end - origin))
            for name, end in zip(names, ends, strict=True)
        ]
        lines = [(np.array([origin, end]), ON_ARROW) for end in ends]
        return self._place(labels, lines, _ARROW_RINGS, 16)

    def _place(
        self,
        labels: list[PointLabel],
        lines: list[tuple[Array, float]],
        rings: Sequence[int],
        ways: int,
    ) -> Array:
        plot, dots = (self.side, self.side), self._pixels(self.points)
        spots = place_labels([*labels, *self._placed], plot, dots, lines, rings, ways)
        centres = np.full((len(labels), 2), np.nan)
        for k, (label, spot) in enumerate(zip(labels, spots, strict=False)):
            if spot:
                centres[k] = np.add(label.point, spot[:2])
                self._placed.append(PointLabel(tuple(centres[k]), label.size, is_fixed=True))
        return np.asarray((2 * centres / self.side - 1) * self.reach)

    def _pixels(self, points: Array) -> Array:
        return (points / self.reach + 1) * self.side / 2
