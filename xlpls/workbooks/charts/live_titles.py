"""A template's axis titles and legends that follow its data, in cells that show through a chart."""

from typing import Any

from xlpls.catalogue.chart import At
from xlpls.workbooks.charts.data import Header
from xlpls.workbooks.charts.drawing import ChartBuilder
from xlpls.workbooks.layout.page import PlacedChart
from xlpls.workbooks.styles import Styles


def write_chart_cells(sheet: Any, style: Styles, builder: ChartBuilder, at: PlacedChart) -> None:
    rows, column = at.plot_rows, at.column
    x, y = at.chart.x.title, at.chart.y.title
    if at.box.titles_in_cells and isinstance(x, At):
        look = style("axis", align="center", valign="top")
        _write_header(sheet, rows.stop, column + 1, builder.data.title(x), "", look)
    if at.box.titles_in_cells and isinstance(y, At):
        look = style("axis", align="center", rotation=90)
        sheet.merge_range(rows.start, column, rows.stop - 2, column, "", look)
        _write_header(sheet, rows.start, column, builder.data.title(y), "", look)
    if at.box.legend_in_cells:
        for row, (header, symbol, colour) in zip(rows, builder.legend(), strict=False):
            look = style("axis", font_color=colour, font_size=9, bold=True, shrink=True)
            _write_header(sheet, row, column + 2, header, f"{symbol} ", look)


def _write_header(sheet: Any, row: int, column: int, header: Header, mark: str, look: Any) -> None:
    """The header after its mark, or nothing where it is blank."""
    formula = f'=IFERROR(IF(TRIM({header.cell})="","","{mark}"&{header.cell}),"")'
    sheet.write_formula(row, column, formula, look, header.text.strip() and mark + header.text)
