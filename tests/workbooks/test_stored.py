"""Workbooks that releases 0.1 and 0.2 wrote open whole. Their own results are the reference."""

import re
from functools import cache
from pathlib import Path

import openpyxl
import pytest

import xlpls
from tests.support import SAMPLES, assert_same_cells, named_tables, run
from xlpls.workbooks.setup.stored import stored_in

STORED = Path(__file__).with_name("stored")
IRIS = [SAMPLES / "iris.csv", "--new", SAMPLES / "iris_new.csv"]
PLS_TABLES = ["tbl_pls_coef", "tbl_pls_cv_fitted"]
# For each workbook: the command that reads its settings, and tables that depend on all of them.
WORKBOOKS = {
    "0.1_pca_template": (["pca"], ["tbl_pca_loadings", "tbl_pca_project"]),
    "0.2_pls_template": (["pls"], [*PLS_TABLES, "tbl_pls_predict"]),
    "0.2_survey_template": (["survey"], ["tbl_survey_loadings", "tbl_survey_drivers"]),
    "0.2_pca_report": (["pca", *IRIS], ["tbl_pca_scores", "tbl_pca_project"]),
    "0.2_pls_report": (["pls", SAMPLES / "spectra.csv"], PLS_TABLES),
}
TEMPLATES = [name for name in WORKBOOKS if name.endswith("template")]
CALL = re.compile(r'=IF\(set_problem="",(\w+)\((.*),(?:set_stamps&)?set_options&"(.*)"\),')


def numbers_in(table):
    """Without the words, which a later release may have changed."""
    return [[None if isinstance(cell, str) else cell for cell in row] for row in table]


@cache
def saved_tables(name):
    return named_tables(STORED / f"{name}.xlsx")


def assert_opens_whole(name, path):
    then, now = saved_tables(name), named_tables(path)
    for table in WORKBOOKS[name][1]:
        assert_same_cells(numbers_in(now[table]), numbers_in(then[table]))
    [(_sheet, old)], [(_sheet, new)] = stored_in(STORED / f"{name}.xlsx"), stored_in(path)
    filled = {key: value for key, value in old.settings.items() if value and key in new.settings}
    if "pls" in name:
        filled["exclude_rows"] = "W07"  # which was row 7
    assert len(filled) > 4
    assert filled.items() <= new.settings.items()


@pytest.mark.parametrize("name", WORKBOOKS)
def test_its_settings_make_a_report(tmp_path, name):
    path = tmp_path / "report.xlsx"
    done = run(*WORKBOOKS[name][0], "--setup", STORED / f"{name}.xlsx", "-o", path)
    assert done.exit_code == 0, done.stderr
    assert_opens_whole(name, path)


@pytest.mark.parametrize("name", TEMPLATES)
def test_a_filled_template_gets_todays_sheets(tmp_path, name):
    done = run("template", "--data", STORED / f"{name}.xlsx", "-o", tmp_path / "new.xlsx")
    assert done.exit_code == 0, done.stderr
    assert_opens_whole(name, tmp_path / "new.xlsx")


@pytest.mark.parametrize("name", TEMPLATES)
def test_every_formula_of_a_filled_template_still_answers(name):
    path = STORED / f"{name}.xlsx"
    book, saved = openpyxl.load_workbook(path), openpyxl.load_workbook(path, data_only=True)
    [(_sheet, stored)] = stored_in(path)
    given = {f"in_{key}": list(saved[sheet].values) or None for key, sheet in stored.inputs.items()}
    for key in ("ncomp", "standardize", "options"):
        if defined := saved.defined_names.get(f"set_{key}"):
            [(sheet, address)] = defined.destinations
            given[f"set_{key}"] = given[f'set_{key}&""'] = saved[sheet][address].value
    answered = 0
    for sheet in book:
        for corner in sheet.array_formulae:
            if call := CALL.match(sheet[corner].value.text):
                arguments = [given.get(text, text.strip('"')) for text in call[2].split(",")]
                options = given['set_options&""'] + call[3].split("room=")[0]
                if saved[sheet.title][corner].value.strip(" ")[:1] not in ("", "⚠"):
                    answered += len(xlpls.call(call[1], *arguments, options)) > 1
    assert answered > 15
