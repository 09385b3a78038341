"""Formats, shading and links that change what a workbook's reader takes a number to mean."""

import re

import openpyxl
import pytest

from tests.support import SAMPLES, run
from tests.workbooks.drawn import charts_of
from tools.templates import FOLDER


def written(path, *arguments):
    done = run(*arguments, "-o", path)
    assert done.exit_code == 0, done.output
    return path


def table(book, name):
    sheet, address = next(book.defined_names[name].destinations)
    return book[sheet][address]


@pytest.fixture
def report(tmp_path):
    path = written(tmp_path / "r.xlsx", "pca", SAMPLES / "iris.csv", "--ncomp", 2)
    return openpyxl.load_workbook(path)


def test_shares_are_shown_as_percentages_and_other_numbers_are_not(report):
    header, first, *_ = table(report, "tbl_pca_variance")
    percentages = [
        name.value for name, cell in zip(header, first, strict=True) if "%" in cell.number_format
    ]
    assert percentages == ["Contribution ratio", "Cumulative ratio"]


def test_a_row_is_marked_where_its_outlier_flag_is_1(report):
    header, first, *_, last = table(report, "tbl_pca_outliers")
    flag = first[[name.value for name in header].index("Outlier")]
    [marking] = [
        rules
        for rules in flag.parent.conditional_formatting
        if flag.coordinate in rules and last[0].coordinate in rules
    ]
    assert [rule.formula for rule in marking.rules] == [[f"${flag.coordinate}=1"]]


@pytest.mark.parametrize("name", ["pca", "pls", "pcr"])
def test_a_templates_formulas_take_their_settings_in_order(name):
    book = openpyxl.load_workbook(FOLDER / f"{name}.xlsx")
    for result in ("scores", "loadings", "outliers"):
        formula = table(book, f"tbl_{name}_{result}")[0][0].value.text
        call = formula.partition(f"{name}_{result}(".upper())[2]
        assert re.search("in_data.*,set_ncomp.*,set_standardize.*set_options", call), formula


def test_a_template_for_calc_has_in_cells_the_axis_titles_that_excels_charts_have():
    excel, calc = (FOLDER / f"pca.{end}" for end in ("xlsm", "xlsx"))
    book = openpyxl.load_workbook(calc, data_only=True)
    cells = [
        cell for sheet in book for row in sheet.iter_rows(max_row=400, max_col=8) for cell in row
    ]
    in_cells = {
        (cell.value, cell.alignment.textRotation) for cell in cells if cell.data_type == "s"
    }
    lacking = {
        (title, turn)
        for whole, bare in zip(charts_of(excel), charts_of(calc), strict=True)
        for title, own, turn in zip(whole.axis_titles, bare.axis_titles, (0, 90), strict=True)
        if title != own
    }
    assert lacking
    assert lacking <= in_cells
