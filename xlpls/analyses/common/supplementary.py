"""Supplementary columns: shown among a model's components, but with no part in making them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from xlpls.analyses.common.analysis import ModelAnalysis
from xlpls.catalogue.analysis import shared
from xlpls.core.arrays import Array, column_squares, ratio
from xlpls.language import N_
from xlpls.reading.columns import categories
from xlpls.reading.columns.names import find_columns
from xlpls.reading.columns.roles import Column
from xlpls.reading.columns.variables import read_variables
from xlpls.reading.dataset import Dataset, read_dataset
from xlpls.reading.frame import Frame
from xlpls.reading.layout.matrices import refuse_rows
from xlpls.reading.options import Options

SUPPLEMENTARY = N_("it is supplementary")


def read_with_supplementary(
    frame: Frame, wanted: tuple[str, ...], options: Options, least_rows: int
) -> Dataset:
    """The data less the `wanted` columns, which are marked as supplementary in their order."""
    columns = find_columns(frame.names, wanted, "supplementary")
    exclude = (*options.exclude, *(frame.names[j] for j in columns))
    data = read_dataset(frame, None, replace(options, exclude=exclude), least_rows, columns)
    if not data.roles:
        refuse_rows()
    marked = {(data.x.frame, j): SUPPLEMENTARY for j in columns}
    others = {column: why for column, why in data.roles.others.items() if column not in marked}
    return replace(data, roles=replace(data.roles, others=others | marked))


@dataclass(frozen=True, eq=False)
class Supplement:
    """One such column, for the rows used. A missing value drops a row from its figures alone."""

    column: Column
    labels: list[str]  # its categories, or none if it holds numbers
    values: Array  # the numbers in one column, or 0 and 1 for each category
    weights: Array  # 0 where the value is missing

    @property
    def name(self) -> str:
        frame, j = self.column
        return frame.names[j]

    def correlations(self, scores: Array) -> Array:
        own, theirs = self._centred(self.values), self._centred(scores)
        lengths = np.sqrt(column_squares(own) * column_squares(theirs))
        return ratio(own[:, 0] @ theirs, lengths, np.nan)

    def means(self, scores: Array) -> Array:
        """Categories × components."""
        weighted = self.values.T * self.weights
        return ratio(weighted @ scores, weighted.sum(axis=1)[:, None], np.nan)

    def shares(self, scores: Array) -> Array:
        """How much of each component's variance lies between the categories."""
        between = self._centred(self.values @ self.means(scores))
        return ratio(column_squares(between), column_squares(self._centred(scores)))

    def _centred(self, values: Array) -> Array:
        # From the first known row, so that a constant column comes out as exactly 0.
        values = values - values[self.weights.argmax()]
        mean = ratio(self.weights @ values, self.weights.sum())
        return np.asarray((values - mean) * np.sqrt(self.weights)[:, None])


@shared
def supplements(a: ModelAnalysis) -> list[Supplement]:
    others = a.data.roles.others if a.data.roles else {}
    return [_read(a, column) for column, why in others.items() if why == SUPPLEMENTARY]


def _read(a: ModelAnalysis, column: Column) -> Supplement:
    (frame, j), used = column, a.data.rows.used
    assert a.data.roles
    # Codes such as 1, 2, 3 are categories if the column is the one that groups the rows.
    is_coded = column == a.data.roles.group and categories.are_few(
        categories.levels(frame, j, used), len(a.data.rows)
    )
    is_text = categories.holds_text(frame, j, used) or categories.holds_mixed_classes(
        frame, j, used
    )
    found = read_variables(frame, [j], used, a.options, used, [j] if is_coded or is_text else [])
    values = found.values[used]
    weights = np.where(np.isnan(values[:, 0]), 0.0, 1.0 if a.x.weights is None else a.x.weights)
    return Supplement(column, found.categories.get(j, []), np.nan_to_num(values), weights)


def category_means(a: ModelAnalysis, scores: Array) -> Iterator[tuple[str, Array]]:
    for each in supplements(a):
        if each.labels:
            yield from zip(each.labels, each.means(scores), strict=True)
