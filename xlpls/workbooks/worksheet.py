"""XlsxWriter's worksheet and its closing of a book, with the changes that need its internals."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from operator import getitem
from types import NoneType
from typing import Any, Literal, TypeAlias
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
_LARGE_PART = 4 << 20  # bytes
_RATINGS: frozenset[object] = frozenset([*range(11), None])
# None is no cell, and "" a blank one that keeps its format.
Numbers: TypeAlias = Sequence[float | Literal[""] | None]


class Worksheet(PlainWorksheet):  # type: ignore[misc]
    def write_fixed_array(
        self, corners: tuple[int, ...], formula: str, look: Any, first: object
    ) -> None:
        """An array formula whose other cells are left for its cached values, not set to zero."""
        top, left, bottom, right = corners
        self.write_array_formula(top, left, top, left, f"{{={formula}}}", look, first)
        self.table[top][left] = self.table[top][left]._replace(range=xl_range(*corners))
        self._check_dimensions(bottom, right)

    def number_writer(self, first: int, looks: Sequence[Any]) -> Callable[..., None]:
        """A function that writes finite numbers along a row, as finished XML.

        `looks` are those of the columns from `first`, of which a call may `skip` some. This is
        several times quicker than cell by cell, but a chart can't cache such cells.
        """
        styles = [f' s="{look._get_xf_index()}"' if look else "" for look in looks]
        starts = [f'<c r="{xl_col_to_name(j)}#"{style}' for j, style in enumerate(styles, first)]
        ratings = [
            {r: f"<c{style}/>" if r is None else f"<c{style}><v>{r}</v></c>" for r in _RATINGS}
            for style in styles
        ]

        @lru_cache(maxsize=64)
        def pattern(skip: int, kinds: tuple[type, ...], addressed: bool) -> str:
            """With # for the row. %.0s takes a value and prints nothing."""
            cells = []
            for j, kind in enumerate(kinds, skip):
                start = starts[j] if addressed or j == skip else f"<c{styles[j]}"
                if kind is NoneType and addressed:
                    cells.append("%.0s")
                else:
                    cells.append(
                        start + ("/>%.0s" if kind in (str, NoneType) else "><v>%.16G</v></c>")
                    )
            return "".join(cells)

        def write(row: int, numbers: Numbers, skip: int = 0) -> None:
            self._check_dimensions(row, first + skip)
            self._check_dimensions(row, first + skip + len(numbers) - 1)
            rest = ""
            if row >= _ADDRESSED_ROWS and numbers[-1] in _RATINGS:
                # Past the first, the cells of ratings are a few texts over and over.
                with suppress(KeyError):
                    rest = "".join(map(getitem, ratings[skip + 1 :], numbers[1:]))
                    numbers = numbers[:1]
            xml = pattern(skip, tuple(map(type, numbers)), row < _ADDRESSED_ROWS)
            self.table[row][first + skip] = xml.replace("#", str(row + 1)) % tuple(numbers) + rest

        return write

    def write_far_label(self, row: int, column: int, label: object, look: Any) -> bool:
        """Write a plain id far down a table as finished XML, if that is what it is."""
        if row < _ADDRESSED_ROWS or not (isinstance(label, str) and label.isalnum()):
            return False
        start = f'<c r="{xl_col_to_name(column)}{row + 1}" s="{look._get_xf_index()}"'
        self.table[row][column] = f'{start} t="inlineStr"><is><t>{label[:32767]}</t></is></c>'
        return True

    def _write_cell(self, row: int, column: int, cell: Any) -> None:
        if type(cell) is str:
            self.fh.write(cell)
            del self.table[row][column]  # or a long table would be in memory twice
        else:
            super()._write_cell(row, column, cell)

    def _calculate_spans(self) -> None:
        """Spans are optional hints, and would miss the cells of `number_writer`."""

    def _prepare_chart(self, index: int, chart_id: int, drawing_id: int) -> None:
        super()._prepare_chart(index, chart_id, drawing_id)
        self.drawing.__class__ = _SizedDrawing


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
        sheet.write_string(row, column, cell[:32767], look)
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
