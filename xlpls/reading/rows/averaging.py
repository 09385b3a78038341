"""The option `average`: rows with the same value in a column become their mean."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from xlpls.core.arrays import Array, Indices, Mask, ratio
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.columns.names import listed
from xlpls.reading.columns.roles import Column
from xlpls.reading.columns.usable import Variables
from xlpls.reading.frame import Frame
from xlpls.reading.grid import BLANK, NUMBER, Kinds, Objects


@dataclass(frozen=True, eq=False)
class Groups:
    rows: Indices  # those that are averaged
    group: Indices  # of each of them, numbered in order of first appearance
    first: Indices  # each group's first row
    weights: Array  # of each of the rows

    @classmethod
    def of(cls, column: Column, wanted: Mask, weights: Array) -> Self:
        frame, j = column
        rows, keys, numbers = np.flatnonzero(wanted), frame.keys(j), dict[str, int]()
        for row in (row for row in rows.tolist() if not keys[row]):
            raise InputError(
                _(
                    "{where} is blank, so `average` has no group for that row. Fill it in, or "
                    "leave the row out.",
                    where=frame.where(row, j),
                )
            )
        group = np.array([numbers.setdefault(keys[row], len(numbers)) for row in rows], int)
        first = rows[np.unique(group, return_index=True)[1]]
        return cls(rows, group, first, weights[rows])

    def sums(self, values: Array) -> Array:
        """Of values for the rows that are averaged."""
        order = np.argsort(self.group, kind="stable")
        starts = np.searchsorted(self.group[order], np.arange(len(self.first)))
        return np.add.reduceat(values[order], starts)

    def means(self, values: Array) -> Array:
        """Of the values that are present, as a spreadsheet's AVERAGE takes them."""
        values = values[self.rows]
        weights = ~np.isnan(values) * self.weights[:, None]
        # From one of the group's own values, so that equal values keep every digit.
        base = np.full((len(self.first), values.shape[1]), np.nan)
        np.fmin.at(base, self.group, values)
        above = self.sums(np.nan_to_num(values - base[self.group]) * weights)
        return np.asarray(base + ratio(above, self.sums(weights), np.nan))

    def differing(self, frame: Frame, column: int) -> Indices:
        """The rows whose cell is unlike that of their group's first row."""
        cells = np.array(frame.keys(column))
        return np.asarray(self.rows[cells[self.rows] != cells[self.first[self.group]]])

    def check_alike(self, column: Column) -> None:
        """For classes, folds and test marks, which have no mean."""
        frame, j = column
        for row in self.differing(frame, j)[:1].tolist():
            first, texts = self.first[self.group[self.rows == row][0]], frame.texts(j)
            raise InputError(
                _(
                    "{where} holds “{cell}”, but another row of its group holds “{other}”, so "
                    "`average` cannot join them. Correct one, or average by another column.",
                    where=frame.where(row, j),
                    cell=listed([texts[row]]),
                    other=listed([texts[first]]),
                )
            )

    def frame(self, frame: Frame, parts: list[Variables]) -> Frame:
        """The means, those of the `parts` from their values as they were read."""
        numbers, measured = frame.numbers.copy(), set[int]()
        for part in (part for part in parts if part.frame is frame):
            own = [k for k, j in enumerate(part.columns) if j not in part.categories]
            numbers[:, np.take(part.columns, own).astype(int)] = part.values[:, own]
            measured.update(part.columns[k] for k in own)
        means = self.means(numbers)
        worded = {j: self._labels(frame, j, means[:, j]) for j in frame.worded if j not in measured}
        return replace(
            frame,
            source=_("the table of means"),
            numbers=means,
            headers=frame.headers and frame.names,
            worded=worded,
            aside={},
            first_row=1,
            index=None,
            across=False,
            origin=None,
        )

    def _labels(self, frame: Frame, column: int, means: Array) -> tuple[Kinds, Objects]:
        """What each group's rows agree on, or else the mean of any numbers, or else a blank."""
        kinds, cells = (part[self.first] for part in frame.worded[column])
        mixed = self.group[np.isin(self.rows, self.differing(frame, column))]
        kinds[mixed], cells[mixed] = np.where(np.isnan(means[mixed]), BLANK, NUMBER), means[mixed]
        return kinds, cells
