"""Gives each table and chart of a layout its cells."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeAlias

from xlpls.catalogue.results import Results
from xlpls.catalogue.sheet import Sheet, Shown
from xlpls.catalogue.source import Call, Given, Lines
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.limits import MOST_COLUMNS, MOST_ROWS
from xlpls.workbooks.layout.chart_rows import PAGE_PIXELS, place_chart_rows
from xlpls.workbooks.layout.page import (
    CALC_LETTER,
    EXCEL_LETTER,
    FIRST_ROW,
    GAP_WIDTH,
    VALUE_WIDTH,
    WIDEST_LABELS,
    Page,
    Placed,
)
from xlpls.workbooks.layout.panel import PANEL_COLUMNS, WIDEST_PANEL, place_panel
from xlpls.workbooks.layout.sizing import NOTE_LETTERS, column_widths, fit_heights
from xlpls.workbooks.styles import text_width

LONGEST_TABLE = 1_000_000
# Of its topics and sentences, which leave room for charts. A template's charts are smaller.
_COVER_WIDTHS, _LIVE_COVER_WIDTHS = (14, 46), (16, 66)
_NARROWEST_LABELS = 28
_NOTE_LINES = 3  # more would fill the frozen rows

Band: TypeAlias = Sequence[tuple[Shown, Lines]]


def plan(sheet: Sheet, name: str, results: Results, for_chart: bool = False) -> Page:
    page = Page(name, sheet, CALC_LETTER if results.for_calc else EXCEL_LETTER)
    bands = [
        [part for shown in band for part in _parts(shown, results, for_chart)]
        for band in filter(None, sheet.bands)
    ]
    if sheet.shares_rows and bands:
        _side_by_side(page, bands[0], results.live)
    elif _has_panels(sheet, results):
        _with_panels(page, bands, results)
    else:
        _one_below_another(page, bands, results, for_chart)
    return page


def _has_panels(sheet: Sheet, results: Results) -> bool:
    """Whether the charts stand beside the tables, in columns of their own."""
    charts = sheet.all_charts
    if sheet.is_cover and len(charts) == 1 and charts[0].size[0] <= WIDEST_PANEL:
        return True  # one picture can share the first screen with the sentences
    is_above_all = sheet.is_cover and len(charts) == len(sheet.charts) == 1
    return results.live and bool(charts) and not is_above_all


def _side_by_side(page: Page, band: Band, live: bool) -> None:
    """Tables that share their rows, lined up under one frozen header."""
    leading = max(shown.leading_rows for shown, _cells in band)
    page.header_rows = range(FIRST_ROW + 2, FIRST_ROW + 3 + leading)
    labels = [[row[0] for row in cells[1 + shown.leading_rows :]] for shown, cells in band]
    column = 0
    for number, (shown, cells) in enumerate(band):
        hides = (
            number > 0 and not shown.leading_rows and len(cells) > 1 and labels[number] == labels[0]
        )
        widths = column_widths(shown, cells, live)
        widths[0] *= not hides
        needed = max(
            text_width(shown.note) / NOTE_LETTERS / (_NOTE_LINES - 0.4),
            1.25 * text_width(shown.title) + 2,
        )
        page.widths |= enumerate([*widths, max(GAP_WIDTH, needed - sum(widths))], column)
        row = page.header_rows[-1] - shown.leading_rows
        page.tables.append(
            Placed(shown, page.name, row, column, cells, title_row=FIRST_ROW, hides_labels=hides)
        )
        column += len(widths) + 1
    _finish(page, page.tables, live)


def _one_below_another(
    page: Page, bands: Sequence[Band], results: Results, for_chart: bool
) -> None:
    """Charts and bands in the order of reading, as on paper."""
    # A table that is folded away whole takes the columns as the others need them.
    in_view = [band for band in bands if any(shown.folded_from != 0 for shown, _cells in band)]
    _set_widths(page, in_view or bands, 0, results.live)
    labels = float(WIDEST_LABELS)
    excess = (page.pixels(0, len(page.widths) - 2) - PAGE_PIXELS) / page.letter
    is_form = any(shown.looks for band in bands for shown, _cells in band)
    if page.sheet.is_cover:
        page.widths[1] -= excess
    elif excess > 0 and page.widths[0] > _NARROWEST_LABELS and not (for_chart or is_form):
        # Long labels wrap, so that the figures keep their size on paper.
        labels = page.widths[0] = max(page.widths[0] - excess, _NARROWEST_LABELS)
    needed, page.widths = page.widths, {}
    _set_widths(page, bands, 0, results.live)
    page.widths |= {column: w for column, w in needed.items() if w > GAP_WIDTH or not column}
    row = place_chart_rows(page, page.sheet.charts, results, FIRST_ROW)
    for band in bands:
        tables = _place_band(page, band, row, 0, results.live, for_chart, labels)
        charts = [chart for table in tables for chart in table.shown.charts]
        row = place_chart_rows(page, charts, results, _row_below(tables), beside=tables[-1])
    # Charts may reach past the tables, over columns that must be as wide as they were taken to be.
    for column in range(max((chart.last_column + 1 for chart in page.charts), default=0)):
        page.widths.setdefault(column, VALUE_WIDTH)


def _with_panels(page: Page, bands: Sequence[Band], results: Results) -> None:
    """On a cover the sentences lead, and elsewhere the charts."""
    charts, is_cover = page.sheet.all_charts, page.sheet.is_cover
    first_column = 0 if is_cover else PANEL_COLUMNS
    _set_widths(page, bands, first_column, results.live)
    if is_cover:
        page.widths |= enumerate(results.fixed(_COVER_WIDTHS, _LIVE_COVER_WIDTHS))
    row = FIRST_ROW
    for band in bands:
        row = _row_below(_place_band(page, band, row, first_column, results.live))
    if bands:
        place_panel(page, charts, len(page.widths) if is_cover else 0, results)
        return
    for panel in range(min(len(charts), 2)):
        place_panel(page, charts[panel::2], panel * PANEL_COLUMNS, results)


def _set_widths(page: Page, bands: Sequence[Band], first_column: int, live: bool) -> None:
    for band in bands:
        widths = [w for table in band for w in (*column_widths(*table, live), GAP_WIDTH)]
        for column, width in enumerate(widths, first_column):
            page.widths[column] = max(page.widths.get(column, 0), width)


def _place_band(
    page: Page,
    band: Band,
    row: int,
    column: int,
    live: bool,
    for_chart: bool = False,
    labels: float = WIDEST_LABELS,
) -> list[Placed]:
    """With their titles in this row."""
    header = row + 1 + any(shown.note for shown, _cells in band)
    tables = []
    for shown, cells in band:
        tables.append(Placed(shown, page.name, header, column, cells, for_chart, labels, row))
        column += len(cells[0]) + 1
    page.tables += tables
    _finish(page, tables, live)
    return tables


def _finish(page: Page, tables: Sequence[Placed], live: bool) -> None:
    for table in tables:
        _check_fit(table)
        fit_heights(page, table, live)
        if (first := table.shown.folded_from) is not None:
            page.folded |= set(range(table.row + first, table.row + len(table.cells)))


def _row_below(tables: Sequence[Placed]) -> int:
    """Where the next title goes, after an empty row."""
    return max(table.corners[2] for table in tables) + 2


def _parts(shown: Shown, results: Results, for_chart: bool) -> list[tuple[Shown, Lines]]:
    """The table's cells. The rows of a full sheet can't all stand below a title: some go beside."""
    source = shown.source
    cells = results.cells(source, for_chart) if isinstance(source, Call) else source.cells
    if results.live or len(cells) <= LONGEST_TABLE + 1:
        return [(shown, cells)]
    rest = Given(f"{source.name}_continued", [cells[0], *cells[LONGEST_TABLE + 1 :]])
    continued = replace(shown, source=rest, title=f"{shown.title} (2)")
    return [(shown, cells[: LONGEST_TABLE + 1]), (continued, rest.cells)]


def _check_fit(table: Placed) -> None:
    _top, _left, bottom, right = table.corners
    if bottom >= MOST_ROWS or right >= MOST_COLUMNS:
        raise InputError(
            _(
                "The table “{title}” would run past the edge of its sheet. Use fewer responses "
                "or components, or write values in place of formulas.",
                title=table.shown.title,
            )
        )
