"""What a template's formulas hand to the add-in."""

import re

import openpyxl
import pytest

import xlpls
from tests.support import assert_same_cells, sample
from tools.templates import FOLDER
from xlpls.analyses.index import OPTIONS, TEMPLATES


@pytest.mark.parametrize("name", TEMPLATES)
def test_texts_and_formulas_stay_within_excels_limits(name):
    formulas = openpyxl.load_workbook(FOLDER / f"{name}.xlsm")
    values = openpyxl.load_workbook(FOLDER / f"{name}.xlsm", data_only=True)

    def cached(defined):
        [(sheet, address)] = values.defined_names[defined].destinations
        return values[sheet][address].value or ""

    lengths = []
    for sheet in formulas:
        for cell in (cell for cell in sheet._cells.values() if cell.data_type == "f"):
            text = getattr(cell.value, "text", cell.value)
            assert len(text) <= 8192
            assert all(len(part) <= 255 for part in re.findall(r'"((?:[^"]|"")*)"', text))
            if options := re.search(r'((?:\w+&)+)"([^"]*room=[^"]*)"', text):
                named = sum(len(cached(part)) for part in options[1].split("&")[:-1])
                lengths.append(named + len(options[2]))
    assert len(lengths) > 8
    assert max(lengths) <= 150


def test_a_setting_that_is_left_out_at_its_default_means_the_same():
    data = sample("spectra")
    names = [name for name in TEMPLATES["pls"].settings if not OPTIONS[name].is_argument]
    spelled_out = {name: OPTIONS[name].default_text for name in names} | {"y": "Protein"}
    results = (
        xlpls.call("PLS_COEF", data, data, None, None, options)
        for options in (spelled_out, "y=Protein")
    )
    assert_same_cells(*results)
