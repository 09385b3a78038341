"""The cells that a chart reads, and the numbers that they hold now."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from xlsxwriter.utility import xl_range_abs

from xlpls.catalogue.chart import At, Chart, Layer
from xlpls.catalogue.results import Results
from xlpls.catalogue.source import Computed, InputCell, Source
from xlpls.cells import Cell, as_text
from xlpls.core.arrays import Array
from xlpls.workbooks.layout.page import Placed, plain, quoted


class Header(NamedTuple):
    cell: str
    text: str  # as it is now


@dataclass(frozen=True, eq=False)
class Series:
    """One column of a layer, or one row where the layer is drawn by rows."""

    layer: Layer
    index: int  # within its layer
    name: Header
    x_cells: str
    y_cells: str
    points: Array  # a row of x and y for each cell, with NaN where it holds no number

    @cached_property
    def drawn(self) -> Array:
        return self.points[~np.isnan(self.points).any(axis=1)]


@dataclass(frozen=True)
class ChartData:
    chart: Chart
    tables: Mapping[Source, Placed]
    results: Results

    @cached_property
    def series(self) -> list[Series]:
        # A report sets its own limits and places its labels, so it needs no layers for that.
        aids = ("hidden", "live labels") if self.chart.kind == "scatter" else ()
        found: list[Series] = []
        for layer in self.chart.layers:
            if self.results.may(layer.style not in aids):
                found += self._by_row(layer) if layer.is_by_row else self._by_column(layer)
        return found

    @property
    def markers(self) -> Array:
        """Every point that has one."""
        return np.vstack([np.empty((0, 2)), *(s.drawn for s in self.series if s.layer.has_markers)])

    def title(self, title: At) -> Header:
        """Of an arrow's two columns of one name, the tip's is the one with the title."""
        return self._header(title.source, 0, self._named(title.source, title.column)[-1])

    def whiskers(self, layer: Layer) -> list[tuple[str, Array]]:
        """The cells and values of their reach below, and then of that above."""
        columns = [self._named(layer.source, name)[0] for name in layer.whiskers or ()]
        return [self._read(layer, self._rows(layer), [column]) for column in columns]

    def _by_column(self, layer: Layer) -> Iterator[Series]:
        rows, x = self._rows(layer), self._named(layer.source, layer.x)[:1] or [0]
        names = [layer.y] if isinstance(layer.y, str) else layer.y
        columns = [column for name in names for column in self._named(layer.source, name)]
        if not (rows and columns):
            return
        x_cells, across = self._read(layer, rows, x)
        for k, column in enumerate(columns[: layer.most]):
            y_cells, up = self._read(layer, rows, [column])
            name = self._header(layer.source, 0, column)
            yield Series(layer, k, name, x_cells, y_cells, np.column_stack([across, up]))

    def _by_row(self, layer: Layer) -> Iterator[Series]:
        """A series for each row, since a series' name is the one label that follows its cell."""
        assert isinstance(layer.y, str)
        most = None if layer.style == "arrows" else 1
        x, y = (self._named(layer.source, name)[:most] for name in (layer.x, layer.y))
        for k, row in enumerate(self._rows(layer) if x and y else ()):
            (x_cells, across), (y_cells, up) = (
                self._read(layer, range(row, row + 1), columns) for columns in (x, y)
            )
            name = self._header(layer.source, row, 0)
            series = Series(layer, k, name, x_cells, y_cells, np.column_stack([across, up]))
            if self.results.may(len(series.drawn) > 0):
                yield series

    def _read(self, layer: Layer, rows: range, columns: list[int]) -> tuple[str, Array]:
        table = self.tables[layer.source]
        lines = table.cells[rows.start : rows.stop]
        cells = (line[column] for line in lines for column in columns)
        values = np.array([c if type(c) is float else _number(c) for c in cells], float)
        return cell_range(table, rows[0], columns[0], rows[-1], columns[-1]), values

    def _header(self, source: Source, row: int, column: int) -> Header:
        table = self.tables[source]
        return Header(cell_range(table, row, column)[1:], as_text(table.value(row, column)))

    def _named(self, source: Source, name: str) -> list[int]:
        return self.results.columns(source, name, self.tables[source].width)

    def _rows(self, layer: Layer) -> range:
        return range(1, len(self.tables[layer.source].cells))[slice(*layer.rows)]


def _number(cell: Cell | Computed | InputCell) -> float:
    value = plain(cell)
    return value if isinstance(value, float | int) else np.nan


def cell_range(
    table: Placed, row: int, column: int, last_row: int = 0, last_column: int = 0
) -> str:
    """A reference to cells of the table, counted from its corner."""
    corners = row, column, last_row or row, last_column or column
    places = (place + origin for place, origin in zip(corners, table.corners[:2] * 2, strict=True))
    return f"={quoted(table.sheet)}!{xl_range_abs(*places)}"
