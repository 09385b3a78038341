"""Writes a layout's sheets into a workbook, with values or with live formulas."""

from collections.abc import Sequence
from typing import Any

from xlsxwriter.utility import xl_rowcol_to_cell

from xlpls.catalogue.chart import At
from xlpls.catalogue.results import Results
from xlpls.catalogue.sheet import Sheet, Shown
from xlpls.catalogue.source import Call, Given, Source
from xlpls.language import _, joined, sentences
from xlpls.workbooks.charts.drawing import ChartBuilder
from xlpls.workbooks.charts.live_titles import write_chart_cells
from xlpls.workbooks.layout.page import Page, Placed, PlacedChart
from xlpls.workbooks.layout.placing import plan
from xlpls.workbooks.layout.printing import Printout, plan_printing, set_up_printing
from xlpls.workbooks.layout.sizing import note_end
from xlpls.workbooks.naming import Naming
from xlpls.workbooks.progress import announce
from xlpls.workbooks.styles import ROW_PIXELS, Styles
from xlpls.workbooks.tables import cell_names, set_column, write_table
from xlpls.workbooks.templates.live import live_formula, with_addresses, write_warning
from xlpls.workbooks.worksheet import Worksheet

_LONG = 50_000  # rows
_ALONE = Naming()


def write_sheets(
    book: Any,
    sheets: Sequence[Sheet],
    results: Results,
    naming: Naming = _ALONE,
) -> None:
    """Add the sheets, and last one of chart data."""
    # A template's charts can't read the tables that users see: those are padded with "", not #N/A.
    # Nor do charts draw cells that are hidden, as the labels of tables that share their rows are.
    plotted = _plotted(sheets)
    in_view = [
        t.source for s in sheets if not s.shares_rows for t in s.tables if t.folded_from is None
    ]
    apart = [s for s in plotted if s not in in_view or (results.live and isinstance(s, Call))]
    chart_data = Sheet(_("Chart data"), [[Shown(s, s.name) for s in apart]], is_hidden=True)
    sheets = [*sheets, chart_data] if apart else sheets
    pages = []
    for sheet, name in zip(sheets, naming.sheets([s.name for s in sheets]), strict=True):
        announce(_("Calculating {sheet}…", sheet=sheet.name))
        pages.append(plan(sheet, name, results, sheet is chart_data))
    # Calc prints even a hidden sheet, if it has a print area.
    printouts = plan_printing([p for p in pages if not p.sheet.is_hidden])
    everything = [table for page in pages for table in page.tables]
    if any(len(table.cells) > _LONG for table in everything):
        results.forget_fits()
    # Charts prefer the last place of a table, on the sheet of chart data; formulas the first.
    named = {table.shown.source.name: table for table in everything[::-1]}
    for page in pages:
        page.tables = [with_addresses(table, named) for table in page.tables]
    tables = {t.shown.source: t for page in pages for t in page.tables if t.shown.source in plotted}
    defined: dict[str, str] = {}
    for count, page in enumerate(pages, 1):
        announce(_("Writing sheet {count} of {total}…", count=count, total=len(pages)))
        _write_page(book, page, tables, results, printouts.get(page))
        for table in page.tables:
            name = table.shown.source.name
            defined[f"{name}_chart" if name in defined else name] = table.address
            defined |= cell_names(table) if isinstance(table.shown.source, Given) else {}
    for name, address in zip(naming.defined_names(list(defined)), defined.values(), strict=True):
        book.define_name(name, f"={address}")


def _plotted(sheets: Sequence[Sheet]) -> list[Source]:
    charts = [chart for sheet in sheets for chart in sheet.all_charts]
    titles = [axis.title for chart in charts for axis in (chart.x, chart.y)]
    sources = [layer.source for chart in charts for layer in chart.layers]
    return list(
        dict.fromkeys(sources + [title.source for title in titles if isinstance(title, At)])
    )


def _write_page(
    book: Any, page: Page, tables: dict[Source, Placed], results: Results, printout: Printout | None
) -> None:
    sheet, style = book.add_worksheet(page.name, Worksheet), Styles(book)
    sheet.hide_gridlines(2)
    if page.sheet.is_hidden:
        sheet.hide()
    if printout:
        set_up_printing(book, sheet, page, printout)
    _set_sizes(sheet, page)
    sheet.write_string(0, 0, page.sheet.title or page.sheet.name, style("title"))
    subtitle = sentences(page.sheet.subtitle, printout.notice if printout else "", _index(page))
    sheet.write_string(1, 0, subtitle, style("index"))
    if results.live:
        write_warning(sheet, style, page)
    else:
        sheet.set_row(2, 6)
    for table in page.tables:
        _write_heading(sheet, style, page, table)
        source = table.shown.source
        live = results.live and isinstance(source, Call)
        formula = live_formula(table, results) if live else None
        write_table(sheet, style, page, table, formula, tables.get(source) is table)
    for at in page.charts:
        _write_chart(book, sheet, at, ChartBuilder(at.chart, tables, results, at.box))


def _set_sizes(sheet: Any, page: Page) -> None:
    sheet.set_default_row(0.75 * ROW_PIXELS)
    for column, width in page.widths.items():
        set_column(sheet, column, width)
    # The + that opens folded rows stands beside the row above them.
    sheet.outline_settings(True, False)
    # Calc takes a group for closed only if the row below it says so.
    openers = {row + step for row in page.folded for step in (-1, 1)} - page.folded
    for row in {*page.heights, *page.folded, *openers}:
        is_folded = row in page.folded
        outline = {"level": int(is_folded), "hidden": is_folded, "collapsed": row in openers}
        sheet.set_row(row, 0.75 * page.open_pixels(row), None, outline)
    sheet.set_row(0, 26)
    if page.header_rows:
        sheet.freeze_panes(page.header_rows.stop, 1)


def _write_heading(sheet: Any, style: Styles, page: Page, table: Placed) -> None:
    row, first = table.title_row, table.first_shown
    sheet.write_string(row, first, table.shown.title, style("heading"))
    _write_across(sheet, row + 1, first, note_end(page, table), table.shown.note, style("note"))


def _index(page: Page) -> str:
    """Tables can lie far to the right, where nobody would look for them."""
    if page.sheet.subtitle or not any(table.column for table in page.tables[1:]):
        return ""
    places = [f"{t.shown.title} ({xl_rowcol_to_cell(t.row, t.first_shown)})" for t in page.tables]
    return _("Tables here: {places}", places=joined(places))


def _write_chart(book: Any, sheet: Any, at: PlacedChart, builder: ChartBuilder) -> None:
    style, rows = Styles(book), at.note_rows
    if at.note:
        look = style("note", indent=int(at.indent > 0))
        if len(rows) > 1 or at.last_column > at.column:
            sheet.merge_range(rows[0], at.column, rows[-1], at.last_column, "", look)
        sheet.write_string(rows[0], at.column, at.note, look)
    place = {"x_offset": at.indent, "y_offset": at.offset, "description": at.chart.title}
    sheet.insert_chart(at.row, at.column, builder.build(book), place)
    write_chart_cells(sheet, style, builder, at)


def _write_across(sheet: Any, row: int, first: int, last: int, text: str, look: Any) -> None:
    if text and last > first:
        sheet.merge_range(row, first, row, last, "", look)
    if text:
        sheet.write_string(row, first, text, look)
