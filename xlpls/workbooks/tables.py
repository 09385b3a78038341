"""Writes one placed table: its values, its formula if it is live, and its shading."""

from typing import Any

import numpy as np
from xlsxwriter.utility import xl_range_abs, xl_rowcol_to_cell

from xlpls.catalogue.looks import NEGATIVE, PALETTE, PAPER, PERCENT, POSITIVE, WARNING, WHOLE
from xlpls.catalogue.source import Computed, Given, Higher, InputCell, Lower
from xlpls.cells import Cell
from xlpls.language import _
from xlpls.workbooks.layout.page import VALUE_WIDTH, Page, Placed, plain, quoted
from xlpls.workbooks.setup.input_cells import write_input_cell
from xlpls.workbooks.styles import Styles, number_format
from xlpls.workbooks.worksheet import write_cell

_FLAGGED = {"font_color": WARNING, "bg_color": "#FCE8E6"}


def write_table(
    sheet: Any, style: Styles, page: Page, table: Placed, formula: str | None, plotted: bool
) -> None:
    """`formula` fills the whole table as one array, and the cells are then its cached result."""
    top, left, _bottom, _right = table.corners
    formats = _column_formats(style, table, formula is not None)
    corner = style("header", align="left")
    headers = [corner] + [
        corner if table.shown.prose or _is_worded(table, j) else style("header")
        for j in range(1, table.width)
    ]
    if formula:
        # Wrapped, a message in the corner would show only its last lines.
        look = style("header", align="left", text_wrap=False)
        sheet.write_fixed_array(table.corners, formula, look, table.value(0, 0) or " ")
    keep = formula is not None and not table.for_chart
    lines = table.cells
    # Where nothing stands below, a column's format serves the spare rows. Their blank cells would
    # be most of the file.
    if keep and table.title_row == page.tables[-1].title_row:
        for column, look in enumerate(formats, left):
            set_column(sheet, column, page.widths[column], look)
        lines = lines[: 1 + max(i for i, cells in enumerate(lines) if not i or set(cells) != {""})]

    def write(row: int, column: int, cell: Cell | Computed | InputCell, look: Any) -> None:
        _write(sheet, style, (row, column), cell, look, keep)

    for j in range(bool(formula), table.width):
        write(top, left + j, lines[0][j], headers[j])
    body = [
        row if len(row) == table.width else [*row, *[None] * table.width][: table.width]
        for row in lines[1:]
    ]
    sheet.write_lines(top + 1, left, body, formats, write, keep_blanks=keep)
    if plotted:
        sheet.keep_for_charts(top + 1, left, [list(map(plain, row)) for row in body])
    if not table.for_chart and len(table.cells) > 1 and table.width > 1:
        _shade(sheet, style, table, formula is not None)


def set_column(sheet: Any, column: int, width: float, look: Any = None) -> None:
    """One of width 0 is hidden, and has a width for when the user shows it."""
    sheet.set_column(column, column, width or VALUE_WIDTH, look, {"hidden": not width})


def cell_names(table: Placed) -> dict[str, str]:
    """The defined names of a table's single cells, with their addresses."""
    return {
        cell.name: f"{quoted(table.sheet)}!{xl_rowcol_to_cell(row, column, True, True)}"
        for row, cells in enumerate(table.cells, table.row)
        for column, cell in enumerate(cells, table.column)
        if isinstance(cell, Computed | InputCell) and cell.name
    }


def _write(
    sheet: Any,
    style: Styles,
    place: tuple[int, int],
    cell: Cell | Computed | InputCell,
    look: Any,
    keep: bool,
) -> None:
    """`keep` gives even an empty cell its format, for a value that may come later."""
    if isinstance(cell, Computed):
        formula = f"{{={cell.formula}}}" if cell.is_array else f"={cell.formula}"
        sheet.write_formula(*place, formula, look, "" if cell.value is None else cell.value)
    elif isinstance(cell, InputCell):
        write_input_cell(sheet, style, place, cell)
    elif isinstance(cell, Higher | Lower):
        mark, colour = ("▲", PALETTE[0]) if isinstance(cell, Higher) else ("▼", WARNING)
        digits = f'"{mark} "{look.num_format};"{mark} "-{look.num_format}'
        sheet.write_number(*place, cell, style("value", num_format=digits, font_color=colour))
    elif cell is not None and cell != "":
        write_cell(sheet, *place, cell, look)
    elif keep or cell == "":
        sheet.write_blank(*place, None, look)


def _column_formats(style: Styles, table: Placed, live: bool) -> list[Any]:
    shown = table.shown
    if shown.looks:
        return [style(look) for _width, look in shown.looks[: table.width]]
    if shown.prose:
        return [style("prose", bold=True), *[style("prose")] * (table.width - 1)]
    formats = [style("label", text_wrap=table.wraps_labels)]
    for j in range(1, table.width):
        given = shown.formats[(j - 1) % len(shown.formats)] if shown.formats else None
        values = [] if given else [row[j] for row in table.cells[1:]]
        digits = given or number_format(values, live or Computed in map(type, values[:300]))
        formats.append(style("label" if _is_worded(table, j) else "value", num_format=digits))
    return formats


def _is_worded(table: Placed, column: int) -> bool:
    values = (row[column] for row in table.cells[1:301])
    return any(isinstance(value, str) and len(value) > 12 for value in values)


def _shade(sheet: Any, style: Styles, table: Placed, live: bool) -> None:
    top, left, bottom, right = table.corners
    values, shade = (top + 1, left + 1, bottom, right), table.shown.shade

    def where(area: tuple[int, ...], condition: str, **look: object) -> None:
        rule = {"type": "formula", "criteria": f"={condition}", "format": style("rule", **look)}
        sheet.conditional_format(*area, rule)

    def text(row: int, column: int, **fixed: bool) -> str:
        """Calc compares the text of an array's cell rightly only once it is joined to another."""
        return f'{xl_rowcol_to_cell(row, column, **fixed)}&""'

    whole, label = (top + 1, left, bottom, right), text(top + 1, left, col_abs=True)
    if live and not (table.shown.formats or table.shown.prose or table.shown.looks):
        size = f"ABS(N({xl_rowcol_to_cell(top + 1, left + 1)}))"
        where(values, f"OR({size}>=1E6,AND({size}>1E-12,{size}<1E-4))", num_format="0.00E+00")
    if shade == "flag":
        flag = xl_rowcol_to_cell(top + 1, right, col_abs=True)
        where(whole, f"{flag}=1", **_FLAGGED)
    elif shade == "misses":
        one, other = (text(top + 1, left + j, col_abs=True) for j in (1, 2))
        where(whole, f'AND({other}<>"",{one}<>{other})', **_FLAGGED)
    elif shade == "confusion":
        header = text(top, left + 1, row_abs=True)
        where(values, f'{header}="{_("Share right")}"', num_format=PERCENT)
        where(values, f'AND({label}<>"",{label}={header})', bold=True, bg_color=PAPER)
    elif shade == "counted":
        where((top + 1, left + 1, top + 1, right), "1=1", num_format=WHOLE)
    elif shade == "cautions":
        where(whole, f'{label}="{_("Caution")}"', font_color=WARNING)
    elif shade == "headings":
        first = text(top + 1, left + 1, col_abs=True)
        where(whole, f'AND({label}<>"",{first}="")', bold=True, bg_color=PAPER)
    elif shade:
        area = top + 1 + (shade == "slopes"), left + 1, bottom, right
        # Both ways alike, so that a small negative value doesn't look as strong as a large one.
        reach = "1" if shade == "correlation" else _largest_size(table, area, live)
        scale: dict[str, object] = {"type": "3_color_scale"}
        for end, value, colour in (
            ("min", f"-{reach}", NEGATIVE),
            ("mid", 0, "#FFFFFF"),
            ("max", reach, POSITIVE),
        ):
            scale |= {f"{end}_type": "formula", f"{end}_value": f"={value}", f"{end}_color": colour}
        sheet.conditional_format(*area, scale)


def _largest_size(table: Placed, area: tuple[int, int, int, int], live: bool) -> str:
    if live:
        cells = xl_range_abs(*area)
        return f"MAX(MAX({cells}),-MIN({cells}))"
    # Spelled out: in a sheet that Calc has imported, a colour scale's formula reads another sheet.
    values = [cell for row in table.cells[area[0] - table.row :] for cell in row[1:]]
    if isinstance(table.shown.source, Given):
        values = list(map(plain, values))
    sizes = np.abs([value for value in values if isinstance(value, (float, int))], dtype=float)
    return f"{sizes[np.isfinite(sizes)].max(initial=0) or 1:.4G}"
