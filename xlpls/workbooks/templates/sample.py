"""A template's sample, which gives way to whatever is pasted over it.

Its cells are formulas that show their values only while the Data sheet's first cell is a formula
too. Pasting a table from A1 thus clears the rest of the sample, its new samples and its settings.
"""

from collections.abc import Mapping
from typing import Any

from xlpls.catalogue.report import Template
from xlpls.catalogue.source import Computed
from xlpls.cells import Cell
from xlpls.reading.files.loading import read_file
from xlpls.reading.frame import Range
from xlpls.samples import SAMPLES
from xlpls.workbooks.layout.page import quoted
from xlpls.workbooks.templates.data_sheets import as_pasted
from xlpls.workbooks.templates.live import literal


def sample_inputs(template: Template) -> dict[str, Range]:
    return {
        key: as_pasted(read_file(SAMPLES / f"{file}.csv"), template.holds_answers)
        for key, file in template.samples.items()
        if file
    }


def switches(sheets: Mapping[str, str], of_data: Mapping[str, bool]) -> list[Computed]:
    """shows_<key> for each sample input. One `of_data` goes when the sample's data does."""
    cells = []
    for key, follows in of_data.items():
        intact = f"IFERROR(_xlfn.ISFORMULA({quoted(sheets[key])}!$A$1),FALSE)"
        formula = f"AND(shows_data,{intact})" if follows else intact
        cells.append(Computed(formula, True, f"shows_{key}"))
    return cells


def while_shown(key: str, value: Cell) -> str:
    spelled = literal(value) if isinstance(value, str) else repr(value)
    return f'IF(shows_{key},{spelled},"")'


def write_sample(sheet: Any, key: str, sample: Range, of_data: bool) -> None:
    for i, row in enumerate(sample.cells):
        for j, cell in enumerate(row):
            if cell is not None:
                sheet.write_formula(i, j, while_shown(key, cell), None, cell)
    # The switch looks at this cell, which therefore cannot look at the switch.
    corner = str(sample.cells[0][0])
    sheet.write_formula(
        0, 0, while_shown("data", corner) if of_data else literal(corner), None, corner
    )
