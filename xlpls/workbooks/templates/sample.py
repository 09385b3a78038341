"""A template's sample, which gives way to whatever is pasted over it.

Its cells are formulas that show their values only while the Data sheet's first cell is a formula
too. Pasting a table from A1 thus clears the rest of the sample, its new samples and its settings.
"""

from pathlib import Path
from typing import Any

from xlpls.catalogue.report import Template
from xlpls.catalogue.source import Computed
from xlpls.cells import Cell
from xlpls.reading.files.loading import read_file
from xlpls.reading.files.outline import CellAddress
from xlpls.reading.files.workbook import opened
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


def saved_input(path: Path, sheet: str, sample: Range | None) -> Range:
    """A saved template's input. A script that edits settings drops the sample's saved values."""
    with opened(path) as book:
        is_unsaved = CellAddress(1, 1) in book.outline(book.named(sheet)).uncomputed
    return sample if sample and is_unsaved else read_file(path, sheet)


def switch(key: str, sheet: str, sample: Range, of_data: bool) -> Computed:
    """shows_<key>. A sample that is `of_data` goes when the sample's data does."""
    corner = f"{quoted(sheet)}!$A$1"
    tests = [f"_xlfn.ISFORMULA({corner})", f"{corner}={literal(str(sample.cells[0][0]))}"]
    tests += ["shows_data"] * of_data
    return Computed(f"IFERROR(AND({','.join(tests)}),FALSE)", True, f"shows_{key}")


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
