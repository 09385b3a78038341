"""Gives each table and chart of a layout its cells."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import count

from xlpls.catalogue.results import Results
from xlpls.catalogue.sheet import Sheet, Shown
from xlpls.catalogue.source import Call, Given, Lines
from xlpls.catalogue.table import ALERT
from xlpls.cells import Cell, as_text
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.limits import MOST_COLUMNS, MOST_ROWS
from xlpls.workbooks.layout.page import (
    CALC_LETTER,
    EXCEL_LETTER,
    FIRST_ROW,
    GAP_WIDTH,
    MOST_WRAPPED,
    VALUE_WIDTH,
    WIDEST_LABELS,
    Page,
    Placed,
    plain,
)
from xlpls.workbooks.layout.panel import PANEL_COLUMNS, place_charts
from xlpls.workbooks.layout.portrait import FIGURE_WIDTH, fit_to_paper, place_charts_above
from xlpls.workbooks.styles import lines_needed, text_width

PROSE_WIDTH, LEAST_TABLE_WIDTH = 110, 40
COVER_WIDTHS = 16, 63  # of its topics and sentences, which leave room for charts
LONGEST_TABLE = 1_000_000


def plan(sheet: Sheet, name: str, results: Results, for_chart: bool = False) -> Page:
    page = Page(name, sheet, CALC_LETTER if results.for_calc else EXCEL_LETTER)
    charts_first = bool(sheet.charts) and not (sheet.is_cover or sheet.is_upright)
    first_column = PANEL_COLUMNS if charts_first else 0
    figures = FIGURE_WIDTH if sheet.is_upright else VALUE_WIDTH + 2 * results.live
    bands = [
        [part for shown in band for part in _parts(shown, results, for_chart)]
        for band in sheet.bands
    ]
    for band in bands:
        column = first_column
        for shown, cells in band:
            is_narrow = sheet.is_cover and sheet.charts
            widths = COVER_WIDTHS if is_narrow else _widths(shown, cells, results.live, figures)
            for width in [*widths, GAP_WIDTH]:
                page.widths[column] = max(page.widths.get(column, 0), width)
                column += 1
    row, labels = FIRST_ROW, float(WIDEST_LABELS)
    if sheet.is_upright:
        fit_to_paper(page)
        row, labels = place_charts_above(page, results), page.widths[0]
    for band in filter(None, bands):
        column = first_column
        row += 2 if any(shown.note for shown, _cells in band) else 1
        for shown, cells in band:
            page.tables.append(Placed(shown, name, row, column, cells, for_chart, labels))
            _check_fit(page.tables[-1])
            _fit_heights(page, page.tables[-1], results.live)
            column += len(cells[0]) + 1
        row += max(len(cells) for _shown, cells in band) + 1
    if sheet.charts and not sheet.is_upright:
        place_charts(page, 0 if charts_first else len(page.widths), results)
    return page


def fresh_number(sheets: Sequence[str], names: Sequence[str], taken: Collection[str]) -> int:
    """The first number that, added to all these sheets and names, clashes with nothing taken."""
    used = {name.casefold() for name in taken}
    for number in count(1):
        wanted = [numbered_sheet(sheet, number) for sheet in sheets]
        wanted += [numbered_name(name, number) for name in names]
        if used.isdisjoint(name.casefold() for name in wanted):
            break
    return number


def numbered_sheet(name: str, number: int) -> str:
    return name[:31] if number == 1 else f"{name[:25]} ({number})"


def numbered_name(name: str, number: int) -> str:
    return name if number == 1 else f"{name}_{number}"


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


def _widths(shown: Shown, cells: Lines, live: bool, figures: float) -> list[float]:
    if shown.looks:
        return [width for width, _look in shown.looks[: len(cells[0])]]
    sample = [[plain(cell) for cell in row] for row in cells[:: len(cells) // 300 + 1]]
    header, *body = sample
    if as_text(header[0]).startswith(ALERT):
        header[0] = (
            None if live else "-" * 150
        )  # a message needs room only where it is all there is
    least = 24 if live else 9
    widths: list[float] = [
        min(
            max(
                [
                    least,
                    *(_width(row[0]) for row in body or sample),
                    _width(header[0]) / 2,
                    *_words(header[0], figures),
                ]
            ),
            WIDEST_LABELS,
        )
    ]
    lines = 2.5 if figures >= VALUE_WIDTH else 4  # that a long header may take
    for j in range(1, len(header)):
        texts = [_width(row[j]) for row in body if isinstance(row[j], str)]
        words = _words(header[j], figures)
        widths.append(min(max(figures, _width(header[j]) / lines, *words, *texts), 45))
    if shown.prose:
        widths[0], widths[-1] = min(widths[0], 36), max(PROSE_WIDTH - sum(widths[1:-1]), 60)
    if shown.note:
        widths[0] += max(LEAST_TABLE_WIDTH - sum(widths), 0)
    return widths


def _width(cell: Cell) -> float:
    return 1.05 * text_width(as_text(cell)) + 2


def _words(header: Cell, figures: float) -> list[float]:
    """A header wraps between words, and anywhere in Japanese or Chinese."""
    words = as_text(header).split()
    return [min(_width(word) + 1, 20, 20 if word.isascii() else 1.8 * figures) for word in words]


def _fit_heights(page: Page, table: Placed, live: bool) -> None:
    _top, first, _bottom, last = table.corners
    page.needs(table.row - 1, lines_needed(table.shown.note, 1.15 * page.width(first, last)))
    if live and as_text(table.value(0, 0)).startswith(ALERT):
        page.needs(table.row, 2)  # for the headers to come; the red line has the whole message
        return
    # A template's sentences change with its data, so each keeps room for a long one.
    least = 1
    if (
        live
        and table.shown.prose
        and not table.shown.looks
        and isinstance(table.shown.source, Call)
    ):
        least = round(230 / page.widths[last])
    for i, row in enumerate(table.cells if table.shown.prose else table.cells[:1]):
        for column, cell in enumerate(row, first):
            lines = lines_needed(as_text(plain(cell)), page.widths[column] * (1.13 if i else 0.95))
            page.needs(table.row + i, min(max(lines, least if i else 1), 12))
    for i in range(1, min(len(table.cells), MOST_WRAPPED) if table.wraps_labels else 0):
        lines = lines_needed(as_text(table.value(i, 0)), 1.08 * page.widths[first])
        page.needs(table.row + i, min(lines, 6))
