"""Which of a frame's columns are variables, and why the others are not."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from xlpls.cells import as_text
from xlpls.core.arrays import Array, Mask
from xlpls.errors import InputError
from xlpls.language import N_, _
from xlpls.reading.columns.names import (
    names_a_counter,
    names_a_date,
    names_a_sample,
    names_an_identifier,
)
from xlpls.reading.frame import Frame
from xlpls.reading.grid import BELOW, DATE, ERROR, NUMBER, TEXT
from xlpls.reading.spectra.axis import is_mostly_axis

IS_TEXT, IS_DATE = N_("it holds text"), N_("it holds dates")
IS_COUNTER, IS_EMPTY = N_("it numbers the rows"), N_("it is empty")
IS_JOTTING = N_("it has no header and few values")
IS_UNDETECTED = N_("it is always below detection")

# As serial numbers, the years 1954 to 2118.
_FIRST_DAY, _LAST_DAY = 20_000, 80_000
_MEASUREMENT = re.compile(r"[<>≤≥~]|[-+]?\d*[.,]\d")


@dataclass(frozen=True, eq=False)
class Variables:
    """Some of a frame's columns, as numbers. One of categories gives a variable for each."""

    frame: Frame
    columns: list[int]  # of each variable
    values: Array
    categories: Mapping[int, list[str]] = field(default_factory=dict)  # by column
    gap_codes: Sequence[float] = ()  # numbers that were guessed to stand for a gap

    @cached_property
    def is_spectrum(self) -> bool:
        """Whether the variables are better drawn as a line than one by one, by name."""
        return len(self.columns) > 30 and is_mostly_axis(self.names, self.values)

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


def sort_columns(
    frame: Frame, columns: Iterable[int], live: Mask, asked: bool = False
) -> tuple[list[int], dict[int, str]]:
    """The variables among `columns`, and why each of the others is none.

    Only `live` rows count. A variable may still hold a stray text, which `check_numbers` refuses.
    Columns that were `asked` for by name are never taken for row numbers.
    """
    first = frame.numbers[live.argmax()]
    if not (frame.worded or frame.from_cells or frame.headers or np.isnan(first).any()):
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
    for row in np.flatnonzero((kinds > NUMBER) & (kinds != BELOW) & live)[:1]:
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
    return bool(np.isnan(frame.numbers[live, column]).mean() > 0.75)


def _worded(frame: Frame, column: int, live: Mask) -> str | None:
    kinds, cells = (part[live] for part in frame.worded[column])
    counts = np.bincount(kinds, minlength=ERROR + 1)
    if counts[BELOW] and not counts[NUMBER] + counts[TEXT] + counts[DATE]:
        return IS_UNDETECTED
    if counts[TEXT] + counts[DATE] and not counts[ERROR]:
        if not counts[NUMBER]:
            return IS_TEXT if counts[TEXT] > counts[DATE] else IS_DATE
        # A few names may be numbers, but many different measurements don't turn into names.
        names = {
            text for text in set(map(str, cells[kinds == TEXT])) if not _MEASUREMENT.match(text)
        }
        if len(names) > 4 * counts[NUMBER] or names_an_identifier(frame.names[column]):
            return IS_TEXT
    return None


def _numbered(frame: Frame, column: int, live: Mask, asked: bool) -> str | None:
    values = frame.numbers[:, column]
    name = frame.headers[column] if frame.headers else ""
    counter = names_a_counter(name) and (frame.headers or column == 0)
    identifier, dated = names_a_sample(name), names_a_date(name)
    if not (counter or identifier or dated or np.isnan(values[np.argmax(live)])):
        return None
    values = values[live & ~np.isnan(values)]
    if not values.size:
        return IS_EMPTY
    if asked:
        return None
    days = ((values > _FIRST_DAY) & (values < _LAST_DAY)) | ((values > 19e6) & (values < 21e6))
    if dated and days.all():
        return IS_DATE
    if (values % 1).any():
        return None
    if frame.headers:
        unique = len(np.unique(values)) == len(values)
        return IS_COUNTER if identifier or (counter and unique) else None
    # With no header at all, only a first column that plainly counts a long table is no variable.
    counts = len(values) >= 10 and values[0] in (0, 1) and (np.diff(values) == 1).all()
    return (
        IS_COUNTER
        if counter and counts and frame.from_cells and frame.numbers.shape[1] > 2
        else None
    )
