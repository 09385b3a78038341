"""One sheet's plan: where its tables and charts stand, and the sizes of its rows and columns."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import count

from xlsxwriter.utility import xl_range_abs

from xlpls.catalogue.chart import Chart
from xlpls.catalogue.sheet import Sheet, Shown
from xlpls.catalogue.source import Computed, InputCell, Lines
from xlpls.cells import Cell, as_text
from xlpls.workbooks.charts.box import ChartBox
from xlpls.workbooks.styles import LINE_POINTS, ROW_PIXELS, text_width

VALUE_WIDTH, GAP_WIDTH, WIDEST_LABELS = 11.5, 2, 52
MOST_WRAPPED = 1000  # rows
FIRST_ROW = 3  # below the title, the line under it and the line for warnings
# The pixels that one character of a column's width takes. A column is 0.7 wider than it is set.
EXCEL_LETTER, CALC_LETTER = 7.0, 7.4
WIDEST_LETTER = 7.9  # Calc's, on a machine that has neither Calibri nor its twin Carlito


@dataclass(frozen=True, eq=False)
class Placed:
    """A table whose header row starts at this cell."""

    shown: Shown
    sheet: str
    row: int
    column: int
    cells: Lines
    for_chart: bool = False
    label_width: float = WIDEST_LABELS  # the most that its first column can have
    title_row: int = 0  # any note is in the next row
    hides_labels: bool = False  # since a table to its left shows the same ones

    @property
    def width(self) -> int:
        return len(self.cells[0])

    @property
    def corners(self) -> tuple[int, int, int, int]:
        return self.row, self.column, self.row + len(self.cells) - 1, self.column + self.width - 1

    @property
    def address(self) -> str:
        return f"{quoted(self.sheet)}!{xl_range_abs(*self.corners)}"

    @property
    def first_shown(self) -> int:
        """The first of its columns that can be seen."""
        return self.column + self.hides_labels

    @cached_property
    def wraps_labels(self) -> bool:
        """Whether its labels, such as a survey's questions, are too long for one line."""
        if self.for_chart or self.hides_labels or not self.shown.wraps:
            return False
        labels = (as_text(plain(row[0])) for row in self.cells[1:MOST_WRAPPED])
        return max(map(text_width, labels), default=0) > self.label_width - 4

    def value(self, row: int, column: int) -> Cell:
        return plain(self.cells[row][column])


@dataclass(frozen=True, eq=False)
class PlacedChart:
    """In a panel, a chart lies over three columns: its y title's, its plot's and its legend's."""

    chart: Chart
    box: ChartBox
    column: int
    note_rows: range
    row: int
    offset: int  # pixels below the top of `row`
    plot_rows: range  # the next row is that of its x title
    last_row: int
    last_column: int
    note: str = ""
    indent: int = 0  # pixels to the right of the start of `column`


@dataclass(eq=False)
class Page:
    """Widths are in characters, and heights in lines of text. A column of width 0 is hidden."""

    name: str
    sheet: Sheet
    letter: float
    tables: list[Placed] = field(default_factory=list)
    charts: list[PlacedChart] = field(default_factory=list)
    widths: dict[int, float] = field(default_factory=dict)
    heights: dict[int, int] = field(default_factory=dict)
    folded: set[int] = field(default_factory=set)  # rows
    header_rows: range = range(0)  # where the tables share their rows, and stay frozen

    def width(self, first: int, last: int) -> float:
        return sum(self.widths.get(column, VALUE_WIDTH) for column in range(first, last + 1))

    def pixels(self, first: int, last: int, letter: float | None = None) -> float:
        shown = sum(self.widths.get(column) != 0 for column in range(first, last + 1))
        return (letter or self.letter) * (self.width(first, last) + 0.7 * shown)

    def reaching(self, first: int, pixels: float) -> int:
        """The last of the columns from `first` that together span this many pixels."""
        return next(last for last in count(first) if self.pixels(first, last) >= pixels)

    def needs(self, row: int, lines: int) -> None:
        if lines > self.heights.get(row, 1):
            self.heights[row] = lines

    def row_pixels(self, row: int) -> int:
        return 0 if row in self.folded else self.open_pixels(row)

    def open_pixels(self, row: int) -> int:
        """A row's height when it is not folded away."""
        if row not in self.heights:
            return ROW_PIXELS
        return (LINE_POINTS * self.heights[row] + 3) * 4 // 3

    def height(self, rows: range) -> int:
        return sum(map(self.row_pixels, rows))

    def rows_spanning(self, first: int, pixels: float) -> range:
        """The fewest rows from `first` that are together this high."""
        last = first
        while self.height(range(first, last)) < pixels:
            last += 1
        return range(first, last)


def plain(cell: Cell | Computed | InputCell) -> Cell:
    return cell.value if isinstance(cell, Computed | InputCell) else cell


def quoted(sheet: str) -> str:
    return "'" + sheet.replace("'", "''") + "'"
