"""The predictor's two sheets that calculate: the model's constants, and each row's workings."""

import re
from collections.abc import Sequence
from typing import Any

from xlsxwriter.utility import xl_col_to_name, xl_range_abs

from xlpls.cells import Cell
from xlpls.language import _
from xlpls.reading.columns.usable import Variables
from xlpls.workbooks.layout.page import quoted
from xlpls.workbooks.predictor.chain import Working
from xlpls.workbooks.predictor.equations import Equations, values_found
from xlpls.workbooks.predictor.headers import pasted_names, places
from xlpls.workbooks.styles import Styles
from xlpls.workbooks.worksheet import write_cell

MOST_SAMPLES = 1000


def define(book: Any, name: str, sheet: Any, *corners: int) -> None:
    book.define_name(name, f"={quoted(sheet.name)}!{xl_range_abs(*corners)}")


def write_line(sheet: Any, row: int, left: int, cells: Sequence[Cell], look: Any = None) -> None:
    """Unlike XlsxWriter's write_row, it takes no name for a formula."""
    for column, cell in enumerate(cells, left):
        write_cell(sheet, row, column, cell, look)


def write_model(
    book: Any, sheet: Any, x: Variables, equations: Equations, pasted_width: int
) -> None:
    style = Styles(book)
    sheet.set_column(0, 0, 36)
    sheet.set_column(1, 3 + sum(len(each.headers) for each in equations.constants), 14)
    note = _(
        "A prediction is the intercept plus each coefficient times its variable, after any scatter "
        "correction. A final smoothing or derivative is already in the coefficients."
    )
    sheet.write_string(0, 0, note, style("index"))
    for row, (name, (label, values)) in enumerate(equations.figures.items(), 2):
        sheet.write_string(row, 0, label)
        write_line(sheet, row, 1, values)
        define(book, name, sheet, row, 1, row, len(values))
    top = len(equations.figures) + 4
    sheet.write_string(top - 2, 0, _("Pasted in the model's order"))
    in_order = "SUMPRODUCT(--(model_place-model_number<>INDEX(model_place,1)-1))=0"
    sheet.write_formula(top - 2, 1, in_order, None, True)
    define(book, "paste_in_order", sheet, top - 2, 1, top - 2, 1)
    _write_variables(book, sheet, top, x)
    left = _write_constants(book, sheet, top, equations)
    corners = top + 1, left, top + pasted_width, left
    sheet.write_string(top, left, _("Pasted headers"), style("header", align="left"))
    sheet.write_fixed_array(corners, pasted_names(), None, _("Sample"))
    define(book, "paste_names", sheet, *corners)


def _write_variables(book: Any, sheet: Any, top: int, x: Variables) -> None:
    style, rows = Styles(book), range(top + 1, top + 1 + len(x.names))
    sheet.write_string(top, 0, _("Variable"), style("header", align="left"))
    write_line(sheet, top, 1, [_("Number"), _("Pasted in column")], style("header"))
    found = places(x, [f"A{row + 1}" for row in rows])
    for number, (row, name, place) in enumerate(zip(rows, x.names, found, strict=True), 1):
        sheet.write_string(row, 0, name)
        sheet.write_number(row, 1, number)
        sheet.write_fixed_array((row, 2, row, 2), place, None, number + 1)
    for column, name in enumerate(["model_names", "model_number", "model_place"]):
        define(book, name, sheet, rows[0], column, rows[-1], column)


def _write_constants(book: Any, sheet: Any, top: int, equations: Equations) -> int:
    """Returns the first free column."""
    left = 3
    for name, titles, block in equations.constants:
        right = left + len(titles) - 1
        write_line(sheet, top, left, titles, Styles(book)("header"))
        for row, numbers in enumerate(block.tolist(), top + 1):
            write_line(sheet, row, left, numbers)
        define(book, name, sheet, top + 1, left, top + len(block), right)
        if isinstance(titles[0], int):
            define(book, f"{name}_header", sheet, top, left, top, right)
        left = right + 1
    return left


class Workings:
    """A line for each pasted row, in the same row as it."""

    def __init__(self, sheet: Any, equations: Equations) -> None:
        self._sheet = sheet
        is_complete = "⟨found⟩=ROWS(model_number)"
        self._workings = [
            Working("found", [_("Values found")], values_found()),
            *(w._replace(formula=f'IF({is_complete},{w.formula},"")') for w in equations.workings),
        ]
        self._columns, left = {"row": (0, 0)}, 1
        for working in self._workings:
            self._columns[working.name] = left, left + len(working.headers) - 1
            left += len(working.headers)

    def write(self, book: Any) -> None:
        sheet = self._sheet
        headers = [_("Pasted row"), *(text for each in self._workings for text in each.headers)]
        write_line(sheet, 0, 0, headers, Styles(book)("header"))
        sheet.set_column(0, len(headers), 13)
        sheet.freeze_panes(1, 1)
        for row in range(1, MOST_SAMPLES + 1):
            sheet.write_number(row, 0, row + 1)
            for name, _headers, formula in self._workings:
                left, right = self._columns[name]
                today = 0 if name == "found" else ""
                sheet.write_fixed_array(
                    (row, left, row, right), self._addressed(formula, row, ""), None, today
                )

    def from_outside(self, formula: str, row: int) -> str:
        """A formula for another sheet, on this row's workings."""
        return self._addressed(formula, row, f"{quoted(self._sheet.name)}!")

    def _addressed(self, formula: str, row: int, sheet: str) -> str:
        def address(match: re.Match[str]) -> str:
            ends = dict.fromkeys(self._columns[match[1]])
            return sheet + ":".join(f"${xl_col_to_name(column)}{row + 1}" for column in ends)

        return re.sub("⟨(.*?)⟩", address, formula)
