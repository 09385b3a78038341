"""A report's charts among its tables: two to a row, within the width of a page."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from xlpls.catalogue.chart import Chart
from xlpls.catalogue.results import Results
from xlpls.language import _
from xlpls.workbooks.charts.box import ChartBox
from xlpls.workbooks.layout.page import Page, Placed, PlacedChart
from xlpls.workbooks.layout.panel import note_pixels
from xlpls.workbooks.layout.sizing import note_end

PAGE_PIXELS = 1010  # which fit a small screen, and A4 at seven tenths of their size
_HALF, _BETWEEN = 500, 10
_WIDEST_HALF = 620  # a chart that asks for more gets a row to itself
_BESIDE_TABLE = 600  # the most that a table can take and leave room for a chart
_CLEAR = 4  # pixels above and below a chart, whose border would else print on another page


def place_chart_rows(
    page: Page, charts: Sequence[Chart], results: Results, row: int, beside: Placed | None = None
) -> int:
    """From this row down, but for one that may stand `beside` a table. Returns the next row."""
    if beside and charts and _is_narrow(charts[0]) and len(charts) % 2:
        column = note_end(page, beside) + 1
        if page.pixels(0, column - 1) <= _BESIDE_TABLE:
            row = max(row, _place(page, charts[:1], results, beside.title_row, column))
            charts = charts[1:]
    for together in _in_rows(charts):
        row = _place(page, together, results, row, 0)
    return row


def _is_narrow(chart: Chart) -> bool:
    return chart.size[0] <= _WIDEST_HALF


def _in_rows(charts: Sequence[Chart]) -> Iterator[Sequence[Chart]]:
    while charts:
        count = 2 if all(map(_is_narrow, charts[:2])) else 1
        yield charts[:count]
        charts = charts[count:]


def _place(page: Page, charts: Sequence[Chart], results: Results, row: int, column: int) -> int:
    """One chart or two, each under its note."""
    width = _HALF if column or len(charts) > 1 else charts[0].size[0]
    starts = [(column, _BETWEEN * bool(column)), _second_start(page, width + _BETWEEN)][
        : len(charts)
    ]
    notes, note_width = [chart.note for chart in charts], width
    ends = [page.reaching(start, indent + width) for start, indent in starts]
    if len(charts) > 1 and ends[0] >= starts[1][0]:
        # No column parts the two, so one cell holds both notes.
        both = _("Left: {left}\nRight: {right}", left=notes[0], right=notes[1])
        notes, note_width = [both if all(notes) else "".join(notes), ""], 2 * width
        ends[0] = ends[1]
    note_rows = page.rows_spanning(row, max(note_pixels(note, note_width) for note in notes))
    top = note_rows.stop
    placed = []
    for chart, (start, indent), end, note in zip(charts, starts, ends, notes, strict=True):
        box = ChartBox.of(chart, width, results)
        rows = page.rows_spanning(top, box.height + 2 * _CLEAR)
        placed.append(
            PlacedChart(
                chart, box, start, note_rows, top, _CLEAR, rows, rows[-1], end, note, indent
            )
        )
    last_row = max(each.last_row for each in placed)
    page.charts += [replace(each, last_row=last_row) for each in placed]
    return last_row + 2


def _second_start(page: Page, pixels: int) -> tuple[int, int]:
    """The column and indent of a second chart: at a column's edge, if one is near enough."""
    column = page.reaching(0, pixels)
    if page.pixels(0, column) <= _BESIDE_TABLE:
        return column + 1, 0
    return column, round(pixels - page.pixels(0, column - 1))
