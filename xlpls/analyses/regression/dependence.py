"""Rows that are not independent: replicates of one sample, and neighbours in a drifting series."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from xlpls.cells import as_text, folded, is_date
from xlpls.core.arrays import Indices
from xlpls.core.regression import Problem
from xlpls.core.validation import fold_assignment
from xlpls.core.validation.drift import drifts_in_row_order, drifts_with_dates
from xlpls.core.validation.replicates import are_repeats, are_replicates, find_near_duplicates
from xlpls.reading.columns.names import names_a_sample
from xlpls.reading.columns.roles import Column
from xlpls.reading.columns.times import are_periods, moments, names_a_time
from xlpls.reading.columns.usable import IS_COUNTER, IS_DATE, IS_TEXT
from xlpls.reading.dataset import Dataset
from xlpls.reading.grid import DATE

# So many labels show whether a column holds dates or periods.
LABELS_TRIED = 10
# What tells a sample's repeats apart: the end of S7_2, 107b, "wheat (3)" or wheat07.2.spc.
_REPEAT = re.compile(r"(\d+|(?<![a-z])[a-z])\)?(\.[a-z]{2,4})?$")


class Grouping(NamedTuple):
    """Rows in units that cross-validation must not split."""

    column: str | None  # the one that shows it, if any does
    units: Indices  # each row's sample, or its place in order of time


def named_replicates(data: Dataset, column: Column) -> Grouping:
    """The rows of one name. A row with none is a sample of its own."""
    return _by_name(_header(column), map(folded, data.texts(column)))


def _by_name(header: str, names: Iterable[str]) -> Grouping:
    numbers: dict[str | int, int] = {}
    units = [numbers.setdefault(name or row, len(numbers)) for row, name in enumerate(names)]
    return Grouping(header, np.array(units, dtype=np.intp))


def _by_likely_name(header: str, texts: list[str]) -> Grouping:
    """A name may stand once for its rows, as in merged cells, or end in the repeat's number."""
    if not all(texts):
        return _by_name(header, accumulate(texts, lambda above, text: text or above))
    return _by_name(header, (_REPEAT.sub("", text.lower()) for text in texts))


def _only_count(texts: list[str]) -> bool:
    """Whether the names are only S1, S2, S3 and so on, which show no replicates."""
    first = {_REPEAT.sub("", text) for text in texts[:1000]}
    return len(first) == 1 and len(set(texts)) == len(texts)


def find_replicates(data: Dataset, problem: Problem, ranks: Indices) -> Grouping | None:
    """By a repeated name or, failing that, by equal y and nearly equal x."""
    x, y, of_classes = problem.x_block, problem.y, bool(data.classes)
    columns = [each for each in _columns_of_names(data) if not _only_count(each[1])]
    found = [
        grouping
        for grouping in (_by_name(header, map(folded, texts)) for header, texts in columns)
        if are_replicates(grouping.units, x, y, of_classes, names_a_sample(grouping.column or ""))
    ] or [
        grouping
        for grouping in (
            _by_likely_name(*each) for each in columns if not "".join(each[1]).isdigit()
        )
        if are_repeats(grouping.units, x, y, of_classes)
    ]
    if found:
        return min(found, key=lambda grouping: grouping.units.max())
    samples = find_near_duplicates(x, y, ranks, of_classes)
    return None if samples is None else Grouping(None, samples)


def find_drift(data: Dataset, problem: Problem, replicates: Grouping | None) -> Grouping | None:
    """An order in which the values drift: that of a column of times or, with none, of the rows."""

    def in_order(times: Indices) -> Indices:
        return fold_assignment.ordered(replicates.units, times) if replicates else times

    orders = list(_orders_in_time(data))
    for name, times in orders:
        others = problem.x_block.values[:, np.flatnonzero(np.array(data.x.names) != name)]
        if drifts_with_dates(units := in_order(times), others, problem.y):
            return Grouping(name, units)
    units = in_order(np.arange(len(problem.y)))
    if not (orders or data.classes) and drifts_in_row_order(units, problem):
        return Grouping(None, units)
    return None


def _columns_of_names(data: Dataset) -> Iterator[tuple[str, list[str]]]:
    """Their headers and texts. A DataFrame's index may be one."""
    if not data.roles:
        return
    unused = [c for c, reason in data.roles.others.items() if reason in (IS_TEXT, IS_COUNTER)]
    for column in dict.fromkeys(filter(None, [data.roles.label, data.roles.folds, *unused])):
        yield _header(column), data.texts(column)
    name, index = _index(data)
    if index is not None and (index.dtype.kind == "O" or not index.is_unique):
        yield name, list(map(as_text, index.tolist()))


def _index(data: Dataset) -> tuple[str, Any]:
    """The name of a DataFrame's index, and its labels of the rows used."""
    index: Any = data.x.frame.index
    if not hasattr(index, "dtype"):
        return "", None
    return str(index.name or data.rows.title), index[data.rows.used]


def _orders_in_time(data: Dataset) -> Iterator[tuple[str, Indices]]:
    if not data.roles:
        return
    frame, used = data.x.frame, data.rows.used
    others = data.roles.others
    if dated := [c for c in others if others[c] == IS_DATE or _holds_dates(c)]:
        # A date and a clock time may each have a column, in either order.
        ranks = [_moments(data, column) for column in dated[:2]]
        ranks.sort(key=lambda each: np.count_nonzero(np.diff(each)))
        yield _header(dated[0]), _ranked(np.column_stack(ranks))
    name, index = _index(data)
    if index is not None and (order := _order_of_index(name, index)) is not None:
        yield name, order
    for j, name in enumerate(frame.headers or ()):
        if not name[:1].isdigit() and names_a_time(name) and (frame, j) not in dated:
            values = frame.numbers[used, j, None]
            # A few levels of time, each with many rows, are a factor of an experiment.
            if not np.isnan(values).any() and (units := _ranked(values)).max() >= len(units) / 2:
                yield frame.names[j], units


def _order_of_index(name: str, index: Any) -> Indices | None:
    if index.dtype.kind in "Mm" or (index.dtype.kind in "iuf" and names_a_time(name)):
        return np.asarray(index.factorize(sort=True, use_na_sentinel=False)[0])
    first = list(map(as_text, index[:LABELS_TRIED]))
    if are_periods(first) or all(map(is_date, first)):
        return moments(list(map(as_text, index)))
    return None


def _moments(data: Dataset, column: Column) -> Indices:
    frame, j = column
    if j in frame.worded:
        return moments(data.texts(column))
    return _ranked(np.nan_to_num(frame.numbers[data.rows.used, j, None]))


def _ranked(keys: np.ndarray) -> Indices:
    return np.unique(keys, axis=0, return_inverse=True)[1]


def _header(column: Column) -> str:
    frame, j = column
    return frame.names[j]


def _holds_dates(column: Column) -> bool:
    frame, j = column
    if j not in frame.worded:
        return False
    kinds, cells = frame.worded[j]
    return bool((kinds == DATE).mean() > 0.5) or are_periods([*map(str, cells[:LABELS_TRIED])])
