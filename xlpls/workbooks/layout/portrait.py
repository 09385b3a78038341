"""A sheet that is made for paper: one column of charts and then tables, parted into pages."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from xlpls.catalogue.results import Results
from xlpls.workbooks.charts.box import ChartBox
from xlpls.workbooks.layout.page import FIRST_ROW, WIDEST_LETTER, Page, Placed
from xlpls.workbooks.layout.panel import place_chart

FIGURE_WIDTH, NARROWEST_LABELS = 8.5, 28
WIDEST_PAGE = 980  # pixels, which A4 holds at seven tenths of their size
_CLEAR = 4  # pixels above a chart, whose border would else show on the page before


def fit_to_paper(page: Page) -> None:
    """Long labels wrap, so that the figures keep their size."""
    excess = (page.pixels(0, len(page.widths) - 2, WIDEST_LETTER) - WIDEST_PAGE) / WIDEST_LETTER
    if excess > 0:
        page.widths[0] = max(page.widths[0] - excess, min(page.widths[0], NARROWEST_LABELS))


def place_charts_above(page: Page, results: Results) -> int:
    """Returns the first row that is free below them."""
    row, last = FIRST_ROW, len(page.widths) - 1
    for chart in page.sheet.charts:
        width = chart.size[0]
        page.widths[last] += max(width + 4 - page.pixels(0, last), 0) / page.letter
        at = place_chart(page, chart, ChartBox.of(chart, width, results), 0, row)
        page.charts.append(
            replace(at, offset=at.offset + _CLEAR, last_column=page.reaching(0, width))
        )
        row = at.last_row + 2
    return row


def page_breaks(page: Page, height: float) -> list[int]:
    """The rows that start a page. No chart and no short table is cut."""
    starts = [chart.note_rows.start for chart in page.charts]
    starts += [row for table in page.tables for row in _may_start_a_page(page, table, height)]
    last = page.tables[-1]
    breaks, top = [], 0
    for start, end in pairwise([*starts[1:], last.corners[2] + 1]):
        repeated = page.row_pixels(last.row) if top > last.row else 0
        if repeated + page.height(range(top, end)) > height:
            breaks.append(top := start)
    return breaks


def _may_start_a_page(page: Page, table: Placed, height: float) -> Iterator[int]:
    title, end = table.row - 1 - bool(table.shown.note), table.corners[2] + 1
    yield title
    # Only the last table's header repeats, so only that one is cut merely to fill a page.
    if page.height(range(title, end)) > height * (0.5 if table is page.tables[-1] else 0.9):
        # No cut leaves a header or a last row by itself.
        rows = range(table.row + 4, end - 2)
        headings = [row for row in rows if table.value(row - table.row, 1) is None]
        yield from headings if table.shown.shade == "headings" else rows
