"""Charts stacked in columns of their own, beside tables that may be of any length."""

from collections.abc import Sequence

from xlpls.catalogue.chart import Chart
from xlpls.catalogue.results import Results
from xlpls.workbooks.charts.box import BOTTOM, RIGHT, ChartBox
from xlpls.workbooks.layout.page import FIRST_ROW, GAP_WIDTH, Page, PlacedChart
from xlpls.workbooks.styles import lines_needed

PANEL_COLUMNS = 4  # with the gap after them
WIDEST_PANEL, _WIDEST_LIVE = 720, 640  # pixels, which leave a screen room for the tables
_Y_TITLE, _NUMBERS, _NOTE_LINE, _NOTE_LETTER, _BETWEEN = 36, 26, 17, 6.2, 12


def place_panel(page: Page, charts: Sequence[Chart], column: int, results: Results) -> None:
    """From this column on. The tables must have their rows' heights by now."""
    width = (
        min(max(chart.size[0] for chart in charts), results.fixed(WIDEST_PANEL, _WIDEST_LIVE)) + 20
    )
    legend = RIGHT - 8
    for j, pixels in enumerate((_Y_TITLE, width - _Y_TITLE - legend, legend), column):
        page.widths[j] = pixels / page.letter - 0.7
    page.widths[column + 3] = GAP_WIDTH
    row = FIRST_ROW
    for chart in charts:
        page.charts.append(
            place_chart(page, chart, ChartBox.of(chart, width, results), column, row)
        )
        row = page.charts[-1].last_row + 1


def note_pixels(note: str, width: float) -> int:
    """The height of a chart's note, which stands above it."""
    return _NOTE_LINE * lines_needed(note, width / _NOTE_LETTER) if note else 0


def place_chart(page: Page, chart: Chart, box: ChartBox, column: int, row: int) -> PlacedChart:
    note_rows = page.rows_spanning(row, note_pixels(chart.note, box.width))
    first, offset = note_rows.stop, 0
    above_title = box.height - BOTTOM + _NUMBERS
    to_title = page.rows_spanning(first, above_title)
    if box.titles_in_cells:
        # Lower the chart until its x title's place begins with a row.
        offset = page.height(to_title) - above_title
    plot_rows = range(page.rows_spanning(first, offset + box.top).stop, to_title.stop)
    # Without a note between them, the next chart needs a gap.
    below = 0 if chart.note else _BETWEEN
    last = page.rows_spanning(first, offset + box.height + below).stop - (not chart.note)
    return PlacedChart(
        chart, box, column, note_rows, first, offset, plot_rows, last, column + 2, chart.note
    )
