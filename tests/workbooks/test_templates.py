"""Templates as files: what they cache, what they keep, and that the committed ones are current."""

import re
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pytest

import xlpls
from tests.support import (
    SAMPLES,
    assert_close,
    assert_same_cells,
    cells,
    made_up,
    named_tables,
    run,
    sample,
)
from tools.templates import FILES, FOLDER
from xlpls.analyses.index import TEMPLATES
from xlpls.reading.frame import Range
from xlpls.workbooks.templates.book import write_template, write_values_copy

NUMBER = re.compile(rb"(?<=v>)(-?\d[\d.]*(?:[eE][-+]?\d+)?)(?=<)")


def parts(path):
    with zipfile.ZipFile(path) as book:
        return {name: book.read(name) for name in book.namelist()}


@pytest.mark.parametrize("file", FILES)
def test_the_committed_template_is_current(tmp_path, file):
    """If not, run python -m tools.templates. The last digits of numbers depend on the machine."""
    write_template(Path(file).stem, tmp_path / file)
    built, committed = parts(tmp_path / file), parts(FOLDER / file)
    assert built.keys() == committed.keys()
    assert ("xl/vbaProject.bin" in built) == file.endswith(".xlsm")
    for name in built:
        new, old = NUMBER.split(built[name]), NUMBER.split(committed[name])
        same_text = new[::2] == old[::2]
        assert same_text, name
        np.testing.assert_allclose(
            np.array(new[1::2], float), np.array(old[1::2], float), 1e-6, 1e-9
        )


def test_results_are_cached_for_a_preview():
    assert_same_cells(
        named_tables(FOLDER / "pca.xlsm")["tbl_pca_scores"],
        xlpls.call("PCA_SCORES", sample("iris")),
    )
    proofs = named_tables(FOLDER / "solver.xlsm")
    assert_close(
        [row[1] for row in proofs["tbl_solver_proof1"][1:]], [1, 4.2000534, 0.9246187], 1e-7
    )
    assert_close(
        [row[1] for row in proofs["tbl_solver_proof2"][1:]],
        [1, 0.2410529, 0.0530665, 0.7039743],
        1e-6,
    )


def test_ordinary_formulas_show_their_decimals():
    sheet = openpyxl.load_workbook(FOLDER / "solver.xlsx")["Component 2"]
    assert sheet["F20"].value.startswith("=")
    assert sheet["F20"].number_format == "0.0000"


def test_a_filled_template_keeps_its_settings_and_new_data(tmp_path):
    first, second = tmp_path / "first.xlsm", tmp_path / "second.xlsx"
    flags = ["--y", "protein", "--ncomp", 3, "--no-standardize", "--pretreat", "snv", "--seed", 9]
    run(
        "template",
        "pls",
        "--data",
        SAMPLES / "spectra.csv",
        "--new",
        SAMPLES / "spectra_new.csv",
        *flags,
        "-o",
        first,
    )
    assert run("template", "--data", first, "--values", "--cv", 5, "-o", second).exit_code == 0
    data, options = sample("spectra"), "y=protein; pretreat=snv; cv=5; seed=9"
    tables = named_tables(second)
    assert_same_cells(
        tables["tbl_pls_rmsep"], xlpls.call("PLS_RMSEP", data, data, 3, False, options)
    )
    predicted = xlpls.call("PLS_PREDICT", data, data, sample("spectra_new"), 3, False, options)
    assert_same_cells(tables["tbl_pls_predict"], predicted)


@pytest.mark.parametrize("name", [name for name, t in TEMPLATES.items() if t.values_as is None])
def test_a_values_copy_has_the_results_and_no_formulas_or_macros(tmp_path, name):
    write_values_copy(FOLDER / f"{name}.xlsm", tmp_path / "copy.xlsx")
    sheets = b"".join(part for n, part in parts(tmp_path / "copy.xlsx").items() if "sheets/" in n)
    assert not re.findall(rb"<f[ >][^<]*", sheets)
    assert "xl/vbaProject.bin" not in parts(tmp_path / "copy.xlsx")
    live, copy = named_tables(FOLDER / f"{name}.xlsm"), named_tables(tmp_path / "copy.xlsx")
    shared = [
        key
        for key in copy
        if key in live and not re.search("plot|setup|findings|codebook|what_if", key)
    ]
    assert len(shared) > 8
    for key in shared:
        assert_same_cells(copy[key], live[key])


@pytest.mark.parametrize(
    ("name", "table"),
    [("pca", "pca_project"), ("pls", "pls_predict"), ("compositional", "coda_pls_predict")],
)
def test_new_samples_left_from_other_data_do_not_stop_a_values_copy(tmp_path, name, table):
    y, x = made_up(1, 30, 4, 2)
    data = Range(cells(np.exp(np.hstack([y, x]) / 100)))
    options = {} if name == "pca" else {"y": "x1:x2"}
    left = Range(sample("iris_new"))
    write_template(name, tmp_path / "t.xlsx", data=data, others={"new": left}, options=options)
    write_values_copy(tmp_path / "t.xlsx", tmp_path / "copy.xlsx")
    assert "lacks columns" in named_tables(tmp_path / "copy.xlsx")[f"tbl_{table}"][0][0]


def test_the_room_grows_to_hold_the_data(tmp_path):
    y, x = made_up(1, 1100, 3, 7)
    write_template(
        "pls", tmp_path / "t.xlsx", data=Range(cells(np.hstack([y, x]))), options={"y": "x1:x7"}
    )
    fitted = named_tables(tmp_path / "t.xlsx")["tbl_pls_fitted"]
    assert fitted[0][:8] == ["Row", *(f"x{j}" for j in range(1, 8))]
    assert fitted[1100][0] == 1100


def test_pasted_text_stays_text(tmp_path):
    (tmp_path / "d.csv").write_text("name,=a,b\n=1+1,1.5,2\n007,2,1\n@x,4,4\ny,5,9\nz,3,3\nw,1,1\n")
    write_template(
        "pca", tmp_path / "t.xlsx", data=tmp_path / "d.csv", options={"id": "name", "bands": "=a"}
    )
    book = openpyxl.load_workbook(tmp_path / "t.xlsx")
    assert [(c.value, c.data_type) for c in book["Data"]["A"][1:3]] == [("=1+1", "s"), ("007", "s")]
    assert book["Data"]["B2"].value == 1.5
    assert [c.data_type for c in book["Settings"]["B"] if c.value == "=a"] == ["s"]


def test_a_template_that_a_script_has_edited_keeps_its_sample(tmp_path):
    """openpyxl saves no formula's value, and the sample's cells are formulas."""
    write_template("solver", tmp_path / "t.xlsx")
    book = openpyxl.load_workbook(tmp_path / "t.xlsx")
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(xlpls.InputError, match="Settings, B6 holds a formula"):
        write_values_copy(tmp_path / "t.xlsx", tmp_path / "copy.xlsx")
    book["Settings"]["B6"] = book["Settings"]["B7"] = None
    book.save(tmp_path / "t.xlsx")
    write_values_copy(tmp_path / "t.xlsx", tmp_path / "copy.xlsx")
    expected = xlpls.call("PCA_VARIANCE", sample("iris"), None, False, "divisor=n")
    assert_same_cells(named_tables(tmp_path / "copy.xlsx")["tbl_pca_variance"], expected)


def test_an_input_that_a_template_lacks_is_refused(tmp_path):
    done = run("template", "solver", "--new", SAMPLES / "iris_new.csv", "-o", tmp_path / "t.xlsx")
    assert (done.exit_code, done.stderr) == (2, "xlpls: The template solver takes no --new.\n")
