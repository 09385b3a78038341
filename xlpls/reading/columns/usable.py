"""Which of a frame's columns are variables, and why the others are not."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from xlpls.cells import as_text
from xlpls.core.arrays import Array, Mask
from xlpls.errors import InputError
from xlpls.language import N_, _
from xlpls.reading.columns.categories import is_placeholder
from xlpls.reading.columns.names import (
    names_a_counter,
    names_a_date,
    names_a_sample,
    names_the_rows,
)
from xlpls.reading.frame import Frame
from xlpls.reading.grid import BELOW, DATE, ERROR, NUMBER, TEXT
from xlpls.reading.spectra.axis import is_mostly_axis

IS_TEXT, IS_DATE = N_("it holds text"), N_("it holds dates")
IS_COUNTER, IS_EMPTY = N_("it numbers the rows"), N_("it is empty")
IS_JOTTING = N_("it has no header and few values")
IS_UNDETECTED = N_("it is always below detection")
IS_SPARSE = N_("it has fewer values than `min_present` asks for")

_FIRST_DAY, _LAST_DAY = 20_000, 55_000  # as serial numbers, the years 1954 to 2050
_COUNTING = 0.8  # the share of steps that are 1, in row numbers from which some rows were deleted
_LONG_RUN = 10  # fewer ratings or counts can all differ, with none between them, by chance
_JOTTING = 0.25  # the share of its cells that a note beside the table fills at most
_SPECTRUM = 30  # more variables than this have no room for their names in a chart
_CACHED = 50_000  # values that stay in the processor's cache from one look at them to the next
_MEASUREMENT = re.compile(r"[<>≤≥~]|[-+]?\d*[.,]\d")


@dataclass(frozen=True, eq=False)
class Variables:
    """Some of a frame's columns, as numbers. One of categories gives a variable for each."""

    frame: Frame
    columns: list[int]  # of each variable
    values: Array
    categories: Mapping[int, list[str]] = field(default_factory=dict)  # by column
    gap_codes: Sequence[float] = ()  # numbers that were found to stand for a missing value

    @cached_property
    def extremes(self) -> tuple[float, float]:
        """The lowest and the highest value, both NaN if any is missing."""
        flat = self.values.ravel("K")
        parts = (flat[start : start + _CACHED] for start in range(0, flat.size, _CACHED))
        lows, highs = np.array([(np.inf, -np.inf), *((p.min(), p.max()) for p in parts)]).T
        return lows.min(), highs.max()

    @cached_property
    def is_spectrum(self) -> bool:
        """Whether the variables are better drawn as a line than one by one, by name."""
        return len(self.columns) > _SPECTRUM and is_mostly_axis(self.names, self.values)

    @cached_property
    def names(self) -> list[str]:
        names = self.frame.names
        if not self.categories and self.columns == list(range(len(names))):
            return names
        found = []
        for j in dict.fromkeys(self.columns):
            labels = self.categories.get(j)
            found += [f"{names[j]}: {label}" for label in labels] if labels else [names[j]]
        return found

    def of_rows(self, rows: Mask) -> Self:
        return self if rows.all() else replace(self, values=self.values[rows])

    def without(self, columns: Collection[int]) -> Self:
        kept = [k for k, j in enumerate(self.columns) if j not in columns]
        return replace(
            self,
            columns=[self.columns[k] for k in kept],
            values=self.values[:, kept],
            categories={j: labels for j, labels in self.categories.items() if j not in columns},
        )


def sort_columns(
    frame: Frame, columns: Iterable[int], live: Mask, asked: bool = False
) -> tuple[list[int], dict[int, str]]:
    """The variables among `columns`, and why each of the others is none.

    Only `live` rows count. A variable may still hold a stray text, which `check_numbers` refuses.
    Columns that were `asked` for by name are never taken for row numbers.
    """
    first = frame.numbers[live.argmax()]
    if not (frame.worded or frame.headers or np.isnan(first).any()):
        return list(columns), {}
    # A column whose first value has a fraction can't be empty, count rows or hold serial days.
    plain = (np.floor(first) < first) & ((first < _FIRST_DAY) | (first > _LAST_DAY))
    variables, others = [], {}
    for j in columns:
        reason = _worded(frame, j, live) if j in frame.worded else None
        if reason is None and not plain[j]:
            reason = _numbered(frame, j, live, asked)
        if reason is None and not asked and _is_jotting(frame, j, live):
            reason = IS_JOTTING
        if reason is None:
            variables.append(j)
        else:
            others[j] = reason
    return variables, others


def check_numbers(frame: Frame, column: int, live: Mask) -> None:
    """Refuse the first cell of the column that is neither a number nor missing."""
    if column not in frame.worded:
        return
    kinds, cells = frame.worded[column]
    stray = (kinds > NUMBER) & (kinds != BELOW)
    for row in np.flatnonzero(stray & live)[:1]:
        place = {"where": frame.where(row, column), "cell": as_text(cells[row])[:40]}
        if kinds[row] == ERROR:
            raise InputError(_("{where} holds the error {cell}. Mend or clear that cell.", **place))
        raise InputError(
            _(
                "{where} holds “{cell}” among numbers. Correct it, name it in `gap_codes=` if it "
                "means no value, or leave the column out with `exclude=`.",
                **place,
            )
        )


def _is_jotting(frame: Frame, column: int, live: Mask) -> bool:
    """A number or two noted beside the table, which would make every other row incomplete."""
    if not frame.headers or frame.headers[column]:
        return False
    return bool(np.isnan(frame.numbers[live, column]).mean() > 1 - _JOTTING)


def _worded(frame: Frame, column: int, live: Mask) -> str | None:
    kinds, cells = (part[live] for part in frame.worded[column])
    counts = np.bincount(kinds, minlength=ERROR + 1)
    if counts[BELOW] and not counts[NUMBER] + counts[TEXT] + counts[DATE]:
        return IS_UNDETECTED
    if counts[ERROR] or not counts[TEXT] + counts[DATE]:
        return None
    if not counts[NUMBER]:
        return IS_TEXT if counts[TEXT] > counts[DATE] else IS_DATE
    # A few labels may be numbers, such as 0 for none, but many measurements don't become labels.
    texts = set(map(str, cells[kinds == TEXT]))
    labels = [text for text in texts if not (_MEASUREMENT.match(text) or is_placeholder(text))]
    values = len(np.unique(frame.numbers[live, column][kinds == NUMBER]))
    are_labels = len(labels) >= values and (counts[TEXT] > counts[NUMBER] or values == 1)
    return IS_TEXT if are_labels or (labels and names_a_sample(frame.names[column])) else None


def _numbered(frame: Frame, column: int, live: Mask, asked: bool) -> str | None:
    """A header only says what to look for. The values, or the column's place, must bear it out."""
    values = frame.numbers[:, column]
    if np.isnan(values[live.argmax()]) and np.isnan(values[live]).all():
        return IS_EMPTY
    if asked or not frame.headers:
        return None
    name = frame.headers[column]
    if names_a_date(name):
        return IS_DATE if _are_dates(values[live & ~np.isnan(values)]) else None
    if not (names_a_counter(name) or names_a_sample(name)):
        return None
    values = values[~np.isnan(values)]
    levels = np.unique(values)
    if (values % 1).any() or not (len(levels) == len(values) or names_a_sample(name)):
        return None
    is_first = not any(frame.headers[:column]) and np.isnan(frame.numbers[:, :column]).all()
    is_run = len(levels) > 2 and (np.diff(levels) == 1).mean() >= _COUNTING
    if names_the_rows(name):
        return IS_COUNTER if is_run or is_first else None
    # Measurements can lie as close together, so two more signs of row numbers are needed.
    signs = [levels[0] in (0, 1), (np.diff(values) > 0).all(), len(levels) >= _LONG_RUN]
    return IS_COUNTER if is_run and sum(map(bool, signs)) > 1 else None


def _are_dates(values: Array) -> bool:
    """Serial numbers, as a formula gets them from a sheet, or dates written as 20260131."""
    year, month, day = values // 10_000, values // 100 % 100, values % 100
    written = (abs(year - 2000) < 100) & (month >= 1) & (month <= 12) & (day >= 1) & (day <= 31)
    return bool(((values > _FIRST_DAY) & (values < _LAST_DAY)).all() or written.all())
