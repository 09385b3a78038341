"""What only a template's sheets hold: formulas, and the cells that follow them."""

import re
from dataclasses import replace
from operator import add
from typing import Any

from xlsxwriter.utility import xl_range, xl_rowcol_to_cell

from xlpls.catalogue.results import Results, input_of
from xlpls.catalogue.source import Call, Computed, Given, InputCell
from xlpls.catalogue.table import ALERT
from xlpls.cells import Cell
from xlpls.language import N_, _
from xlpls.workbooks.layout.page import Page, Placed, quoted
from xlpls.workbooks.setup.sheet import HEADERS
from xlpls.workbooks.styles import LINE_POINTS, Styles

NO_ADD_IN = N_(
    "The formulas cannot be calculated. Install xlpls, and in Excel enable macros. If Excel has "
    "blocked them, tick Unblock in this file's Properties, or choose New from template in the "
    "xlpls tab."
)


def literal(text: str) -> str:
    """The text as a formula spells it."""
    return '"' + text.replace('"', '""') + '"'


def live_formula(table: Placed, results: Results) -> str:
    """The table as a template holds it, on the names that the Settings sheet defines."""
    call = table.shown.source
    assert isinstance(call, Call)
    # A chart takes 1, 2, 3 for x where Excel finds any text, and where Calc finds only #N/A. An
    # unused series would so stretch the axis.
    pad = "pad=gaps" if results.for_calc else "pad=na"
    added = [call.options, f"room={len(table.cells)}x{table.width}", pad * table.for_chart]
    options = ";".join(filter(None, added)).replace('"', '""')
    # As text, since Calc would pass a cleared cell as 0.
    scalars = {name: f'set_{name}&""' for name in results.settings}
    scalars |= {} if call.ncomp == "setting" else {"ncomp": f'"{call.ncomp}"'}
    # A mistake in another setting must not empty the list of columns.
    chosen = "set_reading" if call.name == HEADERS else "set_options"
    scalars["options"] = f'set_stamps&{chosen}&"{options}"'
    arguments = [
        f"in_{input_of(call, argument)}" if argument.is_range else scalars.get(argument.name, '""')
        for argument in results.formulas[call.formula].arguments
    ]
    nothing = "NA()" if table.for_chart else '""'
    return f'IF(set_problem="",{call.formula}({",".join(arguments)}),{nothing})'


def write_warning(sheet: Any, style: Styles, page: Page) -> None:
    """Under the title: why the data doesn't fit, or else the first table's message."""
    live = [t for t in page.tables if isinstance(t.shown.source, Call) and not t.for_chart]
    # An optional table says for itself why it is absent.
    needed = [table for table in live if not getattr(table.shown.source, "optional", False)]
    formula, cached = '""', ""
    for table in (needed or live[:1])[::-1]:
        corner, value = xl_rowcol_to_cell(table.row, table.column), str(table.value(0, 0))
        beside = xl_rowcol_to_cell(table.row, table.column + 1)
        alert = f'IF(LEFT({corner},1)="{ALERT}",{corner},{formula})'
        # With no Python the add-in gives its reason beside the error. With no add-in, nothing.
        formula = f"IF(ISERROR({corner}),IFERROR({beside},{literal(_(NO_ADD_IN))}),{alert})"
        cached = value if value.startswith(ALERT) else cached
    sheet.set_row(2, 2 * LINE_POINTS + 2)
    sheet.merge_range(2, 0, 2, max(page.reaching(0, 900), 1), "", style("warning"))
    sheet.write_formula(
        2, 0, f'=IF(set_problem<>"",set_problem,{formula})', style("warning"), cached
    )


def with_addresses(table: Placed, named: dict[str, Placed]) -> Placed:
    """The table with real addresses in its formulas, in the place of `cells_of`."""
    if not isinstance(table.shown.source, Given):
        return table

    def address(match: re.Match[str]) -> str:
        name, *offsets = match[1].split()
        target = named[name]
        cells = xl_range(*map(add, map(int, offsets), target.corners[:2] * 2))
        return str(cells) if target.sheet == table.sheet else f"{quoted(target.sheet)}!{cells}"

    def resolve(cell: Cell | Computed | InputCell) -> Cell | Computed | InputCell:
        if isinstance(cell, Computed):
            return replace(cell, formula=re.sub("⟦(.*?)⟧", address, cell.formula))
        if isinstance(cell, InputCell) and isinstance(cell.choices, str):
            return replace(cell, choices=re.sub("⟦(.*?)⟧", address, cell.choices))
        return cell

    return replace(table, cells=[list(map(resolve, row)) for row in table.cells])
