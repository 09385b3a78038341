"""XlsxWriter's worksheet and its closing of a book, with the changes that need its internals."""

import math
from collections.abc import Callable, Sequence
from itertools import groupby
from types import NoneType
from typing import Any
from zipfile import ZipFile

import xlsxwriter.workbook
from xlsxwriter.drawing import Drawing
from xlsxwriter.utility import xl_col_to_name, xl_range
from xlsxwriter.worksheet import Worksheet as PlainWorksheet

from xlpls.cells import Cell

EMU_PER_PIXEL = 9525
# A cell without an address follows the one before it. That halves the XML and the time to zip it,
# but some viewers don't know it, so only the rows past this many are written so.
_ADDRESSED_ROWS = 20_000
_NUMBERS, _PLAIN = {float, int}, {float, int, str, NoneType}
LONGEST_TEXT = 32_767
_LARGE_PART = 1 << 18  # bytes


class Worksheet(PlainWorksheet):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self._drawn: list[tuple[int, int, Sequence[Sequence[Any]]]] = []

    def write_fixed_array(
        self, corners: tuple[int, ...], formula: str, look: Any, first: object
    ) -> None:
        """An array formula whose other cells are left for its cached values, not set to zero."""
        top, left, bottom, right = corners
        self.write_array_formula(top, left, top, left, f"{{={formula}}}", look, first)
        self.table[top][left] = self.table[top][left]._replace(range=xl_range(*corners))
        self._check_dimensions(bottom, right)

    def write_lines(
        self,
        top: int,
        left: int,
        lines: Sequence[Sequence[Any]],
        looks: Sequence[Any],
        other: Callable[[int, int, Any, Any], None],
        *,
        keep_blanks: bool = False,
    ) -> None:
        """Write rows of equal length as finished XML, which is many times quicker than by cell.

        A column with anything but plain numbers, texts and blanks goes to `other`, cell by cell.
        With `keep_blanks`, an empty cell keeps its format for a value that may come later.
        """
        if lines and looks:
            self._check_dimensions(top, left)
            self._check_dimensions(top + len(lines) - 1, left + len(looks) - 1)
        for start in range(0, len(lines), _ADDRESSED_ROWS):
            row, addressed = top + start, start == 0
            columns = enumerate(zip(*lines[start : start + _ADDRESSED_ROWS], strict=True), left)
            for is_plain, group in groupby(columns, key=lambda column: _is_plain(column[1])):
                run = list(group)
                if not is_plain:
                    for column, cells in run:
                        for i, cell in enumerate(cells, row):
                            other(i, column, cell, looks[column - left])
                    continue
                first, keeps = run[0][0], keep_blanks or not addressed
                parts = [
                    self._column_xml(
                        cells, column, looks[column - left], addressed or column == first, keeps
                    )
                    for column, cells in run
                ]
                pattern = "".join(piece for piece, _values in parts)
                for i, values in enumerate(
                    zip(*(each for _piece, each in parts), strict=True), row
                ):
                    self.table[i][first] = (pattern % values).replace("#", str(i + 1))

    def _column_xml(
        self, cells: Sequence[Any], column: int, look: Any, addressed: bool, keep_blanks: bool
    ) -> tuple[str, Sequence[Any]]:
        """A column's part of a row's pattern, with # for the row, and the values that fill it."""
        address = f' r="{xl_col_to_name(column)}#"' if addressed else ""
        start = f'<c{address} s="{look._get_xf_index()}"' if look else f"<c{address}"
        number = f"{start}><v>%.16G</v></c>"
        if _NUMBERS.issuperset(map(type, cells)):
            return number, cells

        def xml(cell: float | str | None) -> str:
            if cell is None or cell == "":
                return f"{start}/>" if keep_blanks or cell == "" else ""
            if isinstance(cell, str):
                index = self.str_table._get_shared_string_index(cell[:LONGEST_TEXT])
                return f'{start} t="s"><v>{index}</v></c>'
            return number % cell

        # Ratings and labels are a few values over and over.
        made = {cell: xml(cell) for cell in dict.fromkeys(cells)}
        return "%s", list(map(made.__getitem__, cells))

    def keep_for_charts(self, top: int, left: int, lines: Sequence[Sequence[Any]]) -> None:
        """A chart stores a copy of its values, which it cannot get back from finished XML."""
        self._drawn.append((top, left, lines))

    def _get_range_data(self, top: int, left: int, bottom: int, right: int) -> list[Any]:
        for row, column, lines in self._drawn:
            if 0 <= top - row < len(lines) and 0 <= left - column < len(lines[0]):
                rows = lines[top - row : bottom - row + 1]
                cells = (cell for line in rows for cell in line[left - column : right - column + 1])
                return [f"{cell:.16g}" if isinstance(cell, float | int) else cell for cell in cells]
        return list(super()._get_range_data(top, left, bottom, right))

    def _write_rows(self) -> None:
        ordinary = f'<row r="%d" ht="{0.75 * self.default_row_height:g}" customHeight="1">'
        if self.default_row_height == self.original_row_height:
            ordinary = '<row r="%d">'
        for row in sorted({*self.table, *self.row_info}):
            if row in self.row_info:
                self._write_row(row, None, self.row_info[row])
            else:
                self.fh.write(ordinary % (row + 1))
            # Taken out as it goes, or a long table would be in memory twice.
            for column, cell in sorted(self.table.pop(row, {}).items()):
                if type(cell) is str:
                    self.fh.write(cell)
                else:
                    self._write_cell(row, column, cell)
            self.fh.write("</row>")

    def _prepare_chart(self, index: int, chart_id: int, drawing_id: int) -> None:
        super()._prepare_chart(index, chart_id, drawing_id)
        self.drawing.__class__ = _SizedDrawing


def _is_plain(cells: Sequence[Any]) -> bool:
    kinds = set(map(type, cells))
    if not kinds <= _PLAIN:
        return False
    return math.isfinite(
        sum(cells if kinds <= _NUMBERS else (c for c in cells if type(c) is float))
    )


class _SizedDrawing(Drawing):  # type: ignore[misc]
    """Gives a chart its own size. Stretched between cells, it would lose its equal scales wherever
    columns come out wider: by 6% in Calc, and on scaled displays."""

    def _write_two_cell_anchor(self, index: int, drawing: Any) -> None:
        self._xml_start_tag("xdr:oneCellAnchor")
        self._write_from(*drawing._dimensions[:4])
        self._write_xdr_ext(drawing._width * EMU_PER_PIXEL, drawing._height * EMU_PER_PIXEL)
        self._write_graphic_frame(index, drawing)
        self._write_client_data()
        self._xml_end_tag("xdr:oneCellAnchor")


def write_cell(sheet: Any, row: int, column: int, cell: Cell, look: Any = None) -> None:
    """Text is always written as text, whatever it starts with."""
    if isinstance(cell, str):
        sheet.write_string(row, column, cell[:LONGEST_TEXT], look)
    else:
        sheet.write(row, column, cell, look)


def close(book: Any) -> None:
    """Close it, with long sheets zipped lightly: that takes a third of the time."""
    xlsxwriter.workbook.ZipFile = _QuickZip  # XlsxWriter has no setting for the level
    try:
        book.close()
    finally:
        xlsxwriter.workbook.ZipFile = ZipFile


class _QuickZip(ZipFile):
    def writestr(
        self,
        zinfo_or_arcname: Any,
        data: Any,
        compress_type: int | None = None,
        compresslevel: int | None = None,
    ) -> None:
        level = 1 if len(data) > _LARGE_PART else compresslevel
        super().writestr(zinfo_or_arcname, data, compress_type, level)
