"""Calc's ranges to plain cells, and a result to what Calc shows."""

import struct
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from com.sun.star.sheet.FormulaResult import ERROR
from com.sun.star.util.NumberFormat import DATE

Rows = list[list[Any]]

_MILLISECOND = 1 / 86_400_000  # in days
_NO_VALUE, _NOT_AVAILABLE = 519, 32767
_ERRORS = {
    503: "#NUM!",
    _NO_VALUE: "#VALUE!",
    521: "#NULL!",
    524: "#REF!",
    525: "#NAME?",
    532: "#DIV/0!",
    _NOT_AVAILABLE: "#N/A",
}


def trimmed(areas: list[Any]) -> list[Any]:
    """Areas that run to the sheet's edge, such as A:E, cut to the cells in use.

    All end at one row, so that y and x on different sheets stay equally high.
    """
    ends = [_used_end(area.getSpreadsheet()) for area in areas]
    last_row = max((end.EndRow for end in ends), default=0)
    last_column = max((end.EndColumn for end in ends), default=0)
    return [_cut(area, last_row, last_column) for area in areas]


def used_part(area: Any) -> Any:
    """An area that starts at A1, cut to the cells in use."""
    own, used = area.getRangeAddress(), _used_end(area.getSpreadsheet())
    right, bottom = min(own.EndColumn, used.EndColumn), min(own.EndRow, used.EndRow)
    return area.getSpreadsheet().getCellRangeByPosition(0, 0, right, bottom)


def cells_of(area: Any, document: Any) -> Rows:
    """The area's values, with dates as datetimes and error cells as their text."""
    rows = [list(row) for row in area.getDataArray()]
    origin = area.getRangeAddress()
    for r, c in _positions(area.queryFormulaCells(ERROR), origin):
        code = area.getCellByPosition(c, r).getError()
        rows[r][c] = _ERRORS.get(code, f"Err:{code}")

    formats, null = document.getNumberFormats(), document.NullDate
    epoch = datetime(null.Year, null.Month, null.Day)
    for alike in area.getUniqueCellFormatRanges():
        if formats.getByKey(alike.NumberFormat).Type & DATE:
            for r, c in _positions(alike, origin):
                with suppress(TypeError, OverflowError):  # text, or a number beyond the calendar
                    rows[r][c] = epoch + timedelta(milliseconds=round(rows[r][c] / _MILLISECOND))
    return rows


def shown(result: tuple[Rows, int, int] | str) -> tuple[tuple[Any, ...], ...]:
    """#VALUE! beside a message, or a table with #N/A for None.

    The table's last row and column are repeated to fill its height and width.
    """
    if isinstance(result, str):
        return ((_error(_NO_VALUE), result),)
    table, height, width = result
    missing = _error(_NOT_AVAILABLE)
    rows = [tuple([missing if cell is None else cell for cell in row]) for row in table]
    rows = [row + row[-1:] * (width - len(row)) for row in rows]
    return tuple(rows + rows[-1:] * (height - len(rows)))


def short_address(cell: Any) -> str:
    """As Sheet1!B2."""
    address = cell.AbsoluteName.rpartition(".")[2].replace("$", "")
    return f"{cell.getSpreadsheet().getName()}!{address}"


def _error(code: int) -> float:
    """Calc holds an error as a NaN with the code in its lowest bits."""
    return float(struct.unpack("<d", struct.pack("<Q", 0x7FF8 << 48 | code))[0])


def _used_end(sheet: Any) -> Any:
    cursor = sheet.createCursor()
    cursor.gotoEndOfUsedArea(False)
    return cursor.getRangeAddress()


def _cut(area: Any, last_row: int, last_column: int) -> Any:
    own, whole = area.getRangeAddress(), area.getSpreadsheet().getRangeAddress()
    bottom = last_row if own.EndRow == whole.EndRow else own.EndRow
    right = last_column if own.EndColumn == whole.EndColumn else own.EndColumn
    return area.getCellRangeByPosition(
        0, 0, max(right - own.StartColumn, 0), max(bottom - own.StartRow, 0)
    )


def _positions(ranges: Any, origin: Any) -> Iterator[tuple[int, int]]:
    top, left = origin.StartRow, origin.StartColumn
    for block in ranges.getRangeAddresses():
        columns = range(block.StartColumn - left, block.EndColumn - left + 1)
        for row in range(block.StartRow - top, block.EndRow - top + 1):
            yield from ((row, column) for column in columns)
