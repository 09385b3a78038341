"""A range's cells sorted into numbers, text, dates, errors and blanks, header or not."""

import math
from array import array
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, time, timedelta
from itertools import chain
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from xlpls.cells import (
    TRUTH_VALUES,
    Cells,
    as_number,
    is_below_detection,
    is_date,
    is_error,
    is_missing,
)
from xlpls.core.arrays import Array, Indices
from xlpls.errors import InputError
from xlpls.language import _

Objects: TypeAlias = NDArray[Any]
Kinds: TypeAlias = NDArray[np.uint8]

BLANK, NUMBER, TEXT, DATE, BELOW, ERROR = range(6)  # BELOW is below detection, as <0.5 is
MARKS = {"point": ".", "comma": ","}
# The header is looked for in this many rows from the first that holds anything.
HEAD = 40
_BLANKS: dict[Any, Any] = dict.fromkeys([None, "", "NA"], math.nan)
BAND = 500  # rows that are converted at once


@dataclass(frozen=True, eq=False)
class Grid:
    cells: Objects
    numbers: Array  # NaN where the cell is no number
    kinds: Kinds
    decimal: str = "."

    @classmethod
    def of(cls, cells: Objects, decimal: str | None = None) -> Self:
        mark = MARKS[decimal or "point"]
        grid = cls(cells, np.empty(cells.shape), np.empty(cells.shape, np.uint8), mark)
        # Headers differ from their columns, and labels from their rows: part them to go fast.
        texts, worded, head = set[str](), np.zeros(cells.shape[1], bool), min(HEAD, len(cells))
        for i in reversed(range(head)):
            texts |= grid._read((i, ~worded), mark)
            if i >= head / 2:
                worded |= grid.kinds[i] > NUMBER
        for j in np.flatnonzero(worded).tolist():
            texts |= grid._read(np.s_[:, j], mark)
        plain = _compact(np.flatnonzero(~worded))
        # In bands, so that a stray text slows only the rows around it.
        for start in range(HEAD, len(cells), BAND):
            band = slice(start, start + BAND)
            if not grid._read_numbers((band, plain), mark):
                for j in np.flatnonzero(~worded).tolist():
                    texts |= grid._read((band, j), mark)
        if decimal is None and any("," in text and _is_numeric(text) for text in texts):
            strings = {cell for cell in cells.flat if isinstance(cell, str)}
            if decimal_mark(strings) == "comma" and not grid._has_real_numbers():
                return cls.of(cells, "comma")
        return grid

    def part(self, rows: slice) -> Self:
        return type(self)(self.cells[rows], self.numbers[rows], self.kinds[rows], self.decimal)

    def _read_numbers(self, where: Any, mark: str) -> bool:
        """Convert cells that are all numbers or blank in one step, if that is what they are."""
        cells = self.cells[where]
        flat = cells.ravel().tolist()
        try:
            numbers = np.frombuffer(array("d", flat)).reshape(cells.shape)
        except (TypeError, OverflowError):
            parsed = _plain_numbers(cells, flat, mark)
            if parsed is None:
                return False
            numbers = parsed
        self.numbers[where], self.kinds[where] = numbers, ~np.isnan(numbers)
        return not np.isinf(numbers).any()

    def _read(self, where: Any, mark: str) -> set[str]:
        """Read one row or column, and return the texts that took a closer look."""
        if not self.cells[where].size or self._read_numbers(where, mark):
            return set()
        cells = self.cells[where].tolist()
        try:
            # Texts repeat, so each is looked at once.
            places = {cell: place for place, cell in enumerate(dict.fromkeys(cells))}
        except TypeError:
            raise InputError(_("A range must be rows of plain cells.")) from None
        index = np.fromiter(map(places.__getitem__, cells), np.intp, len(cells))
        meanings = np.array([_meaning(cell, mark) for cell in places])
        self.kinds[where], self.numbers[where] = meanings[index].T
        return {cell for cell in places if isinstance(cell, str)}

    def _has_real_numbers(self) -> bool:
        """Whether text such as "1,3" stands among true numbers, and so is no decimal comma."""
        for column, kinds in zip(self.cells.T, self.kinds.T, strict=True):
            commas = sum(isinstance(cell, str) and "," in cell for cell in column[kinds == TEXT])
            real = sum(not isinstance(cell, str) for cell in column[kinds == NUMBER])
            if 0 < commas < real:
                return True
        return False


def _plain_numbers(cells: Objects, flat: list[Any], mark: str) -> Array | None:
    """Cells that are numbers with no grouping or unit, blanks or NA; None if any is not."""
    try:
        text = "".join(flat)
    except TypeError:
        # As a sheet gives them: numbers, with blanks and a few texts that are tried first.
        words = [cell for cell in flat if type(cell) is str]
        if not words:
            with suppress(ValueError, TypeError, OverflowError):
                return cells.astype(float)
        elif _plain_numbers(np.empty(len(words), object), words, mark) is None:
            return None
        text = "".join(words)
    # Python reads "1_2" as 12 and "Nan" as no value, where a spreadsheet sees text.
    if "_" in text or "Nan" in text or (mark == "," and "." in text):
        return None
    if mark == ",":
        flat = [cell.replace(",", ".") if type(cell) is str else cell for cell in flat]
    with suppress(ValueError, TypeError, OverflowError):
        return np.fromiter(map(float, flat), float, len(flat)).reshape(cells.shape)
    with suppress(ValueError, TypeError, OverflowError):
        numbers = (float(_BLANKS.get(cell, cell)) for cell in flat)
        return np.fromiter(numbers, float, len(flat)).reshape(cells.shape)
    return None


def _compact(columns: Indices) -> Indices | slice:
    """Neighbouring columns as a slice, which numpy takes without a copy."""
    is_run = columns.size and columns[-1] - columns[0] == len(columns) - 1
    return slice(columns[0], columns[-1] + 1) if is_run else columns


def as_objects(rows: Cells) -> Objects:
    """Rows as a rectangle, short ones filled with blanks."""
    width = max(map(len, rows), default=0)
    cells = np.empty((len(rows), width), dtype=object)
    if width and min(map(len, rows)) < width:
        rows = [[*row, *[None] * (width - len(row))] for row in rows]
    if width:
        flat = chain.from_iterable(rows)
        cells = np.fromiter(flat, dtype=object, count=cells.size).reshape(cells.shape)
    return cells


def decimal_mark(texts: Iterable[str]) -> str | None:
    """The mark under which more of the texts are numbers, or None if they don't tell."""
    point = comma = 0
    for text in texts:
        if "." in text or "," in text:
            point += as_number(text, ".") is not None
            comma += as_number(text, ",") is not None
            if abs(point - comma) > 200:
                break
    return None if point == comma else "point" if point > comma else "comma"


def _is_numeric(text: str) -> bool:
    return as_number(text, ",") is not None


def _meaning(cell: object, mark: str) -> tuple[int, float]:
    if type(cell) is float and math.isfinite(cell):
        return NUMBER, cell
    if isinstance(cell, date | time | timedelta):
        return DATE, math.nan
    if cell is None or cell != cell:
        return BLANK, math.nan
    text = "" if isinstance(cell, float) else str(cell)
    number = cell if isinstance(cell, float) else as_number(text, mark)
    if number is None:
        number = TRUTH_VALUES.get(text.strip().lower())
    if number is not None:
        return (NUMBER, number) if math.isfinite(number) else (ERROR, math.nan)
    if is_missing(text):
        return BLANK, math.nan
    if is_below_detection(text, mark):
        return BELOW, math.nan
    return ERROR if is_error(text) else DATE if is_date(text) else TEXT, math.nan
