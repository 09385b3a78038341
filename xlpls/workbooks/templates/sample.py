"""A template's sample, which gives way to whatever is pasted over it.

Its cells are formulas that show their values only while the Data sheet's first cell is a formula
too. Pasting a table from A1 thus clears the rest of the sample, its new samples and its settings.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from xlpls.catalogue.report import Template
from xlpls.catalogue.source import Computed
from xlpls.cells import Cell, Cells
from xlpls.errors import InputError
from xlpls.reading.files.loading import read_file
from xlpls.reading.files.outline import CellAddress
from xlpls.reading.files.workbook import opened
from xlpls.reading.frame import Range
from xlpls.samples import SAMPLES
from xlpls.workbooks.layout.page import quoted
from xlpls.workbooks.setup.job import report_offering
from xlpls.workbooks.templates.data_sheets import as_pasted
from xlpls.workbooks.templates.live import literal
from xlpls.workbooks.worksheet import write_cell


@dataclass(frozen=True)
class Sample:
    key: str  # of its input
    cells: Cells
    goes_with_data: bool
    is_form: bool  # such as a model, whose header stays for the user to type under

    def switch(self, sheet: str) -> Computed:
        """shows_<key>, which says whether the sample is still shown."""
        corner = f"{quoted(sheet)}!$A$1"
        intact = [f"_xlfn.ISFORMULA({corner})", f"{corner}={literal(str(self.cells[0][0]))}"]
        tests = ([] if self.is_form else intact) + ["shows_data"] * self.goes_with_data
        return Computed(f"IFERROR(AND({','.join(tests)}),FALSE)", True, f"shows_{self.key}")

    def write(self, sheet: Any) -> None:
        for i, row in enumerate(self.cells):
            for j, cell in enumerate(row):
                if i == 0 and self.is_form:
                    write_cell(sheet, i, j, cell)
                elif cell is not None:
                    formula = while_shown(self.key, cell) if i or j else self._corner()
                    sheet.write_formula(i, j, formula, None, cell)

    def _corner(self) -> str:
        """The switch looks at this cell, which therefore cannot look at the switch."""
        text = str(self.cells[0][0])
        return while_shown("data", text) if self.goes_with_data else literal(text)


def sample_inputs(template: Template) -> dict[str, Range]:
    return {
        key: as_pasted(read_file(SAMPLES / f"{file}.csv"), template.holds_answers)
        for key, file in template.samples.items()
        if file
    }


def saved_input(path: Path, sheet: str, sample: Range | None) -> Range:
    """A saved template's input. A script that edits settings drops the sample's saved values."""
    try:
        return read_file(path, sheet)
    except InputError:
        with opened(path) as book:
            if sample and CellAddress(1, 1) in book.outline(book.named(sheet)).uncomputed:
                return sample
        raise


def samples_among(template: Template, inputs: Mapping[str, Range]) -> dict[str, Sample]:
    """The inputs that hold the sample. New samples and forms count only beside its data."""
    report = report_offering(template)
    intact = [
        key for key, each in sample_inputs(template).items() if each.cells == inputs[key].cells
    ]
    return {
        key: Sample(key, inputs[key].cells, key in report.inputs, key in report.forms)
        for key in intact
        if "data" in intact or key not in report.inputs
    }


def while_shown(key: str, value: Cell) -> str:
    spelled = literal(value) if isinstance(value, str) else repr(value)
    return f'IF(shows_{key},{spelled},"")'
