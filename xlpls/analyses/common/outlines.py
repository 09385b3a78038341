"""What is drawn over a plot of scores: the rows' names, ellipses, and categories' centres."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from string import digits

import numpy as np

from xlpls.analyses.common import outliers
from xlpls.analyses.common.analysis import ModelAnalysis
from xlpls.analyses.common.clouds import (
    MOST_SERIES,
    colouring,
    group_labels,
    is_for_template,
    thinned,
)
from xlpls.analyses.common.live_labels import LEAD_PLOT, MARGIN, PLOT, LivePlot
from xlpls.analyses.common.supplementary import category_means
from xlpls.catalogue.table import Table
from xlpls.cells import Cell, as_text
from xlpls.core.arrays import Array, Indices, column_squares
from xlpls.core.ellipses import STEPS, ellipse_holding, hotelling_ellipse
from xlpls.language import _
from xlpls.reading.columns.names import listed

# Rows are all named up to the first number if they have names, and else up to the second. So are
# a template's, whose labels have no leader lines.
MOST_NAMED, MOST_NUMBERED = 60, 30
MOST_CENTRES = 16
# The table's rows: names, centres, and more names. Stored templates read the first two.
CENTRE_ROWS = MOST_NUMBERED, MOST_NUMBERED + MOST_CENTRES
NAME_ROWS = (0, MOST_NUMBERED), (CENTRE_ROWS[1], MOST_NAMED + MOST_CENTRES)
FEWEST_IN_ELLIPSE = 4

# Pairs of columns: the named points, Hotelling's ellipse, each group's, and a template's labels.
GROUP_PAIRS = tuple(f"group {k}" for k in range(MOST_SERIES))
PAIRS = "named", "limit", *GROUP_PAIRS, "label"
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

    @cached_property
    def named_rows(self) -> Indices:
        """Those that the findings name. If all are few, then the rest, from the outside in."""
        flagged = outliers.furthest(outliers.own_distances(self.a))[: outliers.MOST_NAMED]
        if not self._are_few:
            return flagged
        order = np.argsort(-column_squares(self.scores.T), kind="stable")
        return np.append(flagged, order[~np.isin(order, flagged)])

    def table(self) -> Table:
        places = [place for rows in NAME_ROWS for place in range(*rows)][: len(self.named_rows)]
        values = np.full((max(STEPS, *places, 0) + 1, 2 + 2 * len(self._ellipses)), np.nan)
        labels: list[Cell] = [" "] * len(values)
        for place, row in zip(places, self.named_rows, strict=True):
            labels[place], values[place, :2] = self._name(row), self.scores[row]
        centres = islice(category_means(self.a, self.scores), MOST_CENTRES)
        for place, (name, point) in enumerate(centres, CENTRE_ROWS[0]):
            labels[place], values[place, :2] = listed([name]), point
        headers = ["x", "y"]
        for name, line in self._ellipses:
            values[: len(line), len(headers) : len(headers) + 2] = line
            headers += ["x", name]
        if live := self.live_labels():
            spare = len(OUTLINE_COLUMNS) - len(headers)
            values = np.pad(values, ((0, 0), (0, spare)), constant_values=np.nan)
            values[places, -2:] = live[1]
            headers += [" "] * spare
        return Table(_("Name"), headers, labels, values)

    def live_labels(self) -> tuple[LivePlot, Array] | None:
        """For a template: its plot with the rows' names on it, and their centres."""
        if not is_for_template(self.a):
            return None
        side = PLOT if self.a.data.y else LEAD_PLOT  # a PCA's template opens on its biplot
        plot = LivePlot(MARGIN * np.abs(self.extent).max(), side, self.scores[thinned(self.scores)])
        names, points = list(map(self._name, self.named_rows)), self.scores[self.named_rows]
        return plot, plot.row_labels(names, points, outliers.MOST_NAMED)

    @cached_property
    def _are_few(self) -> bool:
        count = len(self.scores)
        if count > MOST_NAMED or is_for_template(self.a):
            return count <= MOST_NUMBERED
        labels = [self._own_label(place) for place in range(count)]
        # Codes such as S01 and S02 would only hide the groups' colours, or crowd a calibration.
        are_codes = len({label.rstrip(digits) for label in labels}) == 1
        are_idle = are_codes and (self.a.data.x.is_spectrum or group_labels(self.a))
        return count <= MOST_NUMBERED or (any(labels) and not are_idle)

    def _name(self, place: int) -> str:
        number = self.a.data.rows.positions[place] + 1
        unnamed = str(number) if self._are_few else _("no. {number}", number=number)
        return listed([self._own_label(place) or unnamed])

    def _own_label(self, place: int) -> str:
        """The row's label, unless that is only its number, or the name of its group."""
        rows = self.a.data.rows
        row = int(rows.positions[place])
        label = as_text(rows.labels[row])
        return label if label != str(row + 1) and self._label_counts[rows.labels[row]] == 1 else ""

    @cached_property
    def _label_counts(self) -> Counter[Cell]:
        return Counter(self.a.data.rows.labels)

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
