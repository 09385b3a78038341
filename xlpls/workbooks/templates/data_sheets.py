"""A template's sheets of input, and the defined names through which its formulas read them."""

import re
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from typing import Any

from xlpls.catalogue.results import Room
from xlpls.cells import Cell, Cells
from xlpls.options.words import spellings
from xlpls.reading.frame import Range
from xlpls.reading.grid import NUMBER
from xlpls.reading.limits import MOST_COLUMNS, MOST_ROWS
from xlpls.workbooks.layout.page import quoted
from xlpls.workbooks.styles import Styles
from xlpls.workbooks.worksheet import Worksheet, write_cell

# Beyond the variables and samples, for labels, responses, titles and a header.
SPARE_ROWS, SPARE_COLUMNS = 10, 30
_DATE_FORMATS: dict[type, str] = {
    datetime: "yyyy-mm-dd hh:mm:ss",
    date: "yyyy-mm-dd",
    time: "hh:mm:ss",
    timedelta: "[h]:mm:ss",
}


def as_pasted(data: Range, answers: bool) -> Range:
    """A text file's numbers as real ones, as a spreadsheet would hold them.

    Codes such as 007 stay text, and among survey `answers` so does "1,3".
    """
    grid = data.grid(False, None)
    form = re.compile(r"-?(0|[1-9]\d{0,14})(\.\d+)?" if answers else r"(?!0\d|\d{16}$)[^tTfF]*")
    cells: list[list[Cell]] = grid.cells.tolist()
    for row, kinds, numbers in zip(cells, grid.kinds.tolist(), grid.numbers.tolist(), strict=True):
        for j, cell in enumerate(row):
            if cell == "":
                row[j] = None
            elif isinstance(cell, str) and kinds[j] == NUMBER and form.fullmatch(cell):
                row[j] = numbers[j]
    return Range(cells)


def extent(cells: Cells) -> tuple[int, int]:
    """The last row and column that hold anything."""
    widths = [_filled_width(row) for row in cells]
    return max((i for i, width in enumerate(widths, 1) if width), default=0), max(widths, default=0)


def _filled_width(row: Sequence[Cell]) -> int:
    return next((j for j in range(len(row), 0, -1) if row[j - 1] not in (None, "")), 0)


def add_data_sheet(book: Any, name: str, width: int) -> Any:
    sheet = book.add_worksheet(name, Worksheet)
    sheet.set_tab_color("#E69F00")
    sheet.fit_to_pages(1, 0)
    sheet.set_column(0, min(width + 10, MOST_COLUMNS - 1), 18)
    sheet.set_row(0, None, Styles(book)("header", align="center"))
    return sheet


def write_data(book: Any, sheet: Any, data: Range) -> None:
    style, (header, *body) = Styles(book), data.cells

    def write(row: int, column: int, cell: Cell, _look: Any = None) -> None:
        digits = _DATE_FORMATS.get(type(cell))
        look = style("rule", num_format=digits, shrink=True) if digits else None
        write_cell(sheet, row, column, cell, look)

    for column, cell in enumerate(header):  # one by one, so that they take their row's format
        write(0, column, cell)
    sheet.write_lines(1, 0, body, [None] * len(header), write)


def define_input(
    book: Any, key: str, sheet: str, room: Room, may_turn: bool, filled_rows: int
) -> None:
    """in_<key> runs from A1 to the last filled cell. If it `may_turn`, samples can be columns.

    It is cut from the whole sheet by INDEX, so that deleting rows or columns can't shrink it.
    """
    whole, start = f"all_{key}", f"INDEX(all_{key},1,1)"
    samples, variables = room.rows + SPARE_ROWS, room.variables + SPARE_COLUMNS
    rows, columns = str(min(samples, MOST_ROWS)), str(min(variables, MOST_COLUMNS))
    if may_turn:
        turned = ",".join(f'set_samples="{word}"' for word in dict.fromkeys(spellings("columns")))
        # The cells of a sample that has given way still count as filled.
        rows = f"IF(OR({turned}),{min(max(variables, filled_rows), MOST_ROWS)},{rows})"
        columns = f"IF(OR({turned}),{min(samples, MOST_COLUMNS)},{columns})"
    book.define_name(whole, f"={quoted(sheet)}!$1:$1048576")
    book.define_name(f"room_{key}", f"={start}:INDEX({whole},{rows},{columns})")
    book.define_name(f"in_{key}", f"={start}:INDEX({whole},last_row_{key},last_column_{key})")
