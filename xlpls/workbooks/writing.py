"""Writes a layout's sheets into a workbook, with values or with live formulas."""

from collections.abc import Collection, Sequence
from typing import Any

from xlsxwriter.utility import xl_rowcol_to_cell

from xlpls.catalogue.chart import At
from xlpls.catalogue.results import Results
from xlpls.catalogue.sheet import Sheet, Shown
from xlpls.catalogue.source import Call, Given, Source
from xlpls.language import _, joined
from xlpls.workbooks.charts.drawing import ChartBuilder
from xlpls.workbooks.charts.live_titles import write_chart_cells
from xlpls.workbooks.layout.page import Page, Placed, PlacedChart
from xlpls.workbooks.layout.placing import fresh_number, numbered_name, numbered_sheet, plan
from xlpls.workbooks.layout.printing import set_up_printing
from xlpls.workbooks.progress import announce
from xlpls.workbooks.styles import ROW_PIXELS, Styles
from xlpls.workbooks.tables import cell_names, write_table
from xlpls.workbooks.templates.live import live_formula, with_addresses, write_warning
from xlpls.workbooks.worksheet import Worksheet

_LONG = 50_000  # rows


def write_sheets(
    book: Any,
    sheets: Sequence[Sheet],
    results: Results,
    taken: Collection[str] = (),
) -> None:
    """Add the sheets, and last one of chart data. They avoid the `taken` sheets and names."""
    shown = [table.source for sheet in sheets for band in sheet.bands for table in band]
    # A template's charts can't read the tables that users see: those are padded with "", not #N/A.
    plotted = _plotted(sheets)
    apart = [s for s in plotted if s not in shown or (results.live and isinstance(s, Call))]
    extra = [Sheet(_("Chart data"), [[Shown(s, s.name) for s in apart]])] if apart else []
    names = [source.name for source in (*shown, *apart)]
    number = fresh_number([sheet.name for sheet in (*sheets, *extra)], names, taken)
    pages = []
    for sheet in (*sheets, *extra):
        announce(_("Calculating {sheet}…", sheet=sheet.name))
        pages.append(plan(sheet, numbered_sheet(sheet.name, number), results, sheet in extra))
    everything = [table for page in pages for table in page.tables]
    if any(len(table.cells) > _LONG for table in everything):
        results.forget_fits()
    # Charts prefer the last place of a table, on the sheet of chart data; formulas the first.
    tables = {table.shown.source: table for table in everything if table.shown.source in plotted}
    named = {table.shown.source.name: table for table in everything[::-1]}
    defined: dict[str, str] = {}
    for count, page in enumerate(pages, 1):
        announce(_("Writing sheet {count} of {total}…", count=count, total=len(pages)))
        page.tables = [with_addresses(table, named) for table in page.tables]
        _write_page(book, page, tables, results)
        # A host copies only the sheets that it can select, so an added report shows this one.
        if page.sheet in extra and not taken:
            book.get_worksheet_by_name(page.name).hide()
        for table in page.tables:
            name = table.shown.source.name
            defined[f"{name}_chart" if name in defined else name] = table.address
            defined |= cell_names(table) if isinstance(table.shown.source, Given) else {}
    for name, address in defined.items():
        book.define_name(numbered_name(name, number), f"={address}")


def _plotted(sheets: Sequence[Sheet]) -> list[Source]:
    charts = [chart for sheet in sheets for chart in sheet.charts]
    titles = [axis.title for chart in charts for axis in (chart.x, chart.y)]
    sources = [layer.source for chart in charts for layer in chart.layers]
    return list(
        dict.fromkeys(sources + [title.source for title in titles if isinstance(title, At)])
    )


def _write_page(book: Any, page: Page, tables: dict[Source, Placed], results: Results) -> None:
    sheet, style = book.add_worksheet(page.name, Worksheet), Styles(book)
    sheet.hide_gridlines(2)
    sheet.set_default_row(0.75 * ROW_PIXELS)
    # Calc prints even a hidden sheet, if it has a print area.
    if not any(table.for_chart for table in page.tables):
        set_up_printing(book, sheet, page)
    for column, width in page.widths.items():
        sheet.set_column(column, column, width)
    for row in page.heights:
        sheet.set_row(row, 0.75 * page.row_pixels(row))
    sheet.set_row(0, 26)
    sheet.write_string(0, 0, page.sheet.title or page.sheet.name, style("title"))
    sheet.write_string(1, 0, page.sheet.subtitle or _index(page), style("index"))
    if results.live:
        write_warning(sheet, style, page)
    else:
        sheet.set_row(2, 6)
    for table in page.tables:
        source, (top, left, _bottom, right) = table.shown.source, table.corners
        noted = any(other.shown.note for other in page.tables if other.row == top)
        sheet.write_string(top - 1 - noted, left, table.shown.title, style("heading"))
        _write_across(sheet, top - 1, left, right, table.shown.note, style("note"))
        live = results.live and isinstance(source, Call)
        formula = live_formula(table, results) if live else None
        write_table(sheet, style, page, table, formula, source in tables)
    for at in page.charts:
        _write_chart(book, sheet, at, ChartBuilder(at.chart, tables, results, at.box))


def _index(page: Page) -> str:
    """Tables can lie far below or to the right, where nobody would look for them."""
    if len(page.tables) < 2 or page.sheet.is_cover or page.sheet.is_upright:
        return ""
    places = [f"{t.shown.title} ({xl_rowcol_to_cell(t.row, t.column)})" for t in page.tables]
    return _("Tables here: {places}", places=joined(places))


def _write_chart(book: Any, sheet: Any, at: PlacedChart, builder: ChartBuilder) -> None:
    style, rows = Styles(book), at.note_rows
    if rows:
        sheet.merge_range(rows[0], at.column, rows[-1], at.last_column, "", style("note"))
        sheet.write_string(rows[0], at.column, at.chart.note, style("note"))
    place = {"y_offset": at.offset, "description": at.chart.title}
    sheet.insert_chart(at.row, at.column, builder.build(book), place)
    write_chart_cells(sheet, style, builder, at)


def _write_across(sheet: Any, row: int, first: int, last: int, text: str, look: Any) -> None:
    if text and last > first:
        sheet.merge_range(row, first, row, last, "", look)
    if text:
        sheet.write_string(row, first, text, look)
