"""What is drawn over a plot of scores: the rows' names, ellipses, and categories' centres."""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np

from xlpls.analyses.common.analysis import ModelAnalysis
from xlpls.analyses.common.clouds import MOST_SERIES, colouring, group_labels
from xlpls.analyses.common.supplementary import category_means
from xlpls.catalogue.table import Table
from xlpls.cells import Cell
from xlpls.core.arrays import Array
from xlpls.core.ellipses import STEPS, ellipse_holding, hotelling_ellipse
from xlpls.language import _
from xlpls.reading.columns.names import listed

MOST_NAMED, MOST_CENTRES = 30, 16
FEWEST_IN_ELLIPSE = 4

# Pairs of columns: the named points, Hotelling's ellipse, then each group's.
PAIRS = ("named", "limit", *(f"group {k}" for k in range(MOST_SERIES)))
OUTLINE_COLUMNS = tuple(f"{pair} {axis}" for pair in PAIRS for axis in "xy")
OUTLINE_ROOM = (STEPS + 1, len(OUTLINE_COLUMNS))


@dataclass(frozen=True, eq=False)
class Outlines:
    a: ModelAnalysis
    scores: Array  # rows × 2

    @property
    def extent(self) -> Array:
        """All the points that the axes must reach."""
        return np.vstack([self.scores, *(line for _name, line in self._ellipses)])

    def table(self) -> Table:
        """The named points are MOST_NAMED rows of the data, and then the centres."""
        values = np.full((STEPS + 1, 2 + 2 * len(self._ellipses)), np.nan)
        labels: list[Cell] = [" "] * len(values)
        if len(self.scores) <= MOST_NAMED:
            for place, point in enumerate(self.scores):
                labels[place], values[place, :2] = self._name(place), point
        centres = islice(category_means(self.a, self.scores), MOST_CENTRES)
        for place, (name, point) in enumerate(centres, MOST_NAMED):
            labels[place], values[place, :2] = listed([name]), point
        headers = ["x", "y"]
        for name, line in self._ellipses:
            values[: len(line), len(headers) : len(headers) + 2] = line
            headers += ["x", name]
        return Table(_("Name"), headers, labels, values)

    def _name(self, place: int) -> str:
        """The row's label, or its number where the label is only that of its group."""
        rows = self.a.data.rows
        row = int(rows.positions[place])
        label = rows.labels[row]
        return listed([label if label and list(rows.labels).count(label) == 1 else row + 1])

    @cached_property
    def _ellipses(self) -> list[tuple[str, Array]]:
        """Hotelling's, then each colour's. That of a colour which is no group is empty."""
        a, alpha, nothing = self.a, self.a.options.alpha, np.empty((0, 2))
        weights = np.ones(len(self.scores)) if a.x.weights is None else a.x.weights
        is_enough = len(self.scores) >= FEWEST_IN_ELLIPSE
        limit = hotelling_ellipse(alpha, self.scores, weights) if is_enough else nothing
        found = [(_("T² limit"), limit)]
        labels = group_labels(a)
        if labels is None:
            return found
        names, members = colouring(a)
        for k, name in enumerate(names):
            rows = np.flatnonzero(members == k)
            kinds = {labels[row] for row in rows}
            if len(rows) >= FEWEST_IN_ELLIPSE and len(kinds) == 1 and "" not in kinds:
                found.append((name, ellipse_holding(1 - alpha, self.scores[rows], weights[rows])))
            else:
                found.append((name, nothing))
        return found
