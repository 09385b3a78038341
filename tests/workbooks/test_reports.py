"""Reports as the command line writes them, read back by an independent reader."""

import zipfile

import numpy as np
import openpyxl
import pytest

import xlpls
from tests.support import SAMPLES, assert_same_cells, named_tables, run, sample
from xlpls.analyses.index import CATALOGUE
from xlpls.reading.frame import Range
from xlpls.workbooks.reports import write_report

IRIS = sample("iris")
REPORTS = {
    "pca": ("iris", "divisor=n; bands=Sepal.Width"),
    "pls": ("spectra", "y=Protein; cv=5; pretreat=snv"),
    "pcr": ("spectra", "y=Protein; missing=impute"),
    "coda": ("budgets", "y=Food:Leisure; x_blocks=4,1; total=100"),
}


def chart_xml(path):
    with zipfile.ZipFile(path) as book:
        return [
            book.read(name).decode()
            for name in book.namelist()
            if name.startswith("xl/charts/chart")
        ]


def as_in_a_report(cell):
    return cell.replace("Settings > ", "Setup > ") if isinstance(cell, str) else cell


@pytest.mark.parametrize("analysis", REPORTS)
def test_every_table_is_its_formulas(tmp_path, analysis):
    name, options = REPORTS[analysis]
    flags = [f"--{setting.strip()}" for setting in options.split(";")]
    done = run(
        analysis,
        SAMPLES / f"{name}.csv",
        "--new",
        SAMPLES / f"{name}_new.csv",
        "-o",
        tmp_path / "r.xlsx",
        *flags,
    )
    assert done.exit_code == 0, done.output
    data, new = sample(name), sample(f"{name}_new")
    given = {"ncomp": None, "standardize": None, "new_data": new, "new_x": new}
    tables = {key[4:].upper(): table for key, table in named_tables(tmp_path / "r.xlsx").items()}
    others = {name for name in tables.keys() - CATALOGUE.keys() if not name.startswith("SETUP")}
    assert others <= {"UNIT_CIRCLE", "HEADLINES", "ADVICE", "NOTES", "PCA_VARIANCE_CHART"}
    assert len(tables) > 12
    for shown in tables.keys() & CATALOGUE.keys():
        # The findings tell of the new samples too, and name settings by their labels.
        formula = shown if analysis == "coda" else shown.replace("_FINDINGS", "_NEW_FINDINGS")
        arguments = [given.get(argument.name, data) for argument in CATALOGUE[formula].arguments]
        expected = xlpls.call(formula, *arguments[:-1], f"{options}; wording=labels")
        assert_same_cells(tables[shown], [list(map(as_in_a_report, row)) for row in expected])


@pytest.mark.parametrize("text", ["=1+1", "{=1+1}", "http://example.com", 'a"b;c', "+cmd|x"])
def test_text_from_the_data_stays_text(tmp_path, text):
    data = [[text, *IRIS[0][1:]], *([*row[:4], text] for row in IRIS[1:20])]
    write_report("pls", {"data": Range(data)}, tmp_path / "r.xlsx", {"y": [text]})
    book = openpyxl.load_workbook(tmp_path / "r.xlsx")
    found = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert not any(cell.data_type == "f" or cell.hyperlink for cell in found)
    assert sum(cell.value == text for cell in found) > 19


def test_taken_names_are_avoided(tmp_path):
    write_report(
        "pca",
        {"data": Range(IRIS)},
        tmp_path / "r.xlsx",
        {},
        taken=["PCA SUMMARY", "tbl_pca_scores", "tbl_notes_2"],
    )
    assert openpyxl.load_workbook(tmp_path / "r.xlsx").sheetnames[0] == "PCA 2 Summary"
    assert "tbl_pca_scores_3" in named_tables(tmp_path / "r.xlsx")


def test_a_report_keeps_the_names_of_the_one_that_it_replaces(tmp_path):
    former = ["PCA 2 Summary", "tbl_pca_scores_2"]
    write_report("pca", {"data": Range(IRIS)}, tmp_path / "r.xlsx", {}, taken=["A"], former=former)
    assert openpyxl.load_workbook(tmp_path / "r.xlsx").sheetnames[0] == former[0]
    assert former[1] in named_tables(tmp_path / "r.xlsx")


def test_rows_far_down_a_table_are_in_their_places(tmp_path, monkeypatch):
    monkeypatch.setattr("xlpls.workbooks.worksheet._ADDRESSED_ROWS", 40)
    data = [row[:] for row in IRIS]
    data[60][1] = None
    write_report("pca", {"data": Range(data)}, tmp_path / "r.xlsx", {})
    tables = named_tables(tmp_path / "r.xlsx")
    assert_same_cells(tables["tbl_pca_scores"], xlpls.call("PCA_SCORES", data))
    assert_same_cells(tables["tbl_pca_outliers"], xlpls.call("PCA_OUTLIERS", data))


@pytest.mark.parametrize(
    ("analysis", "data", "options"),
    [
        ("pca", [row[:1] for row in IRIS], {}),
        ("pca", IRIS[:3], {}),
        ("pca", [[*row, 1.0 if i else "same"] for i, row in enumerate(IRIS)], {"ncomp": 1}),
        ("pls", [row[:2] for row in IRIS], {"y": "Length"}),
        ("pls", IRIS[:4], {"y": "Sepal.Length"}),
        ("pls", IRIS, {"y": "Species"}),
        ("pcr", IRIS, {"y": "Species"}),
        ("pcr", IRIS, {"y": "Sepal.Length,Sepal.Width", "runs": 9}),
        ("coda", IRIS, {"y": "Sepal.Length,Sepal.Width"}),
    ],
)
def test_odd_shapes_still_give_a_report(tmp_path, analysis, data, options):
    found = write_report(analysis, {"data": Range(data)}, tmp_path / "r.xlsx", options)
    assert any(line.startswith("Data: ") for line in found)
    assert len(chart_xml(tmp_path / "r.xlsx")) >= 4


def test_a_large_cloud_is_thinned_but_keeps_its_furthest_row():
    x = np.random.default_rng(1).normal(size=(5000, 2))
    x[1234] = 30
    drawn = xlpls.pca(x).plot_scores().to_numpy()[2:]
    assert len(drawn) <= 1000
    assert drawn[:, 0].max() == xlpls.pca(x).scores()["PC1"].max()


def test_a_table_too_long_for_its_sheet_goes_on_beside_itself(tmp_path, monkeypatch):
    monkeypatch.setattr("xlpls.workbooks.layout.placing.LONGEST_TABLE", 100)
    write_report("pca", {"data": Range(IRIS)}, tmp_path / "r.xlsx", {})
    tables = named_tables(tmp_path / "r.xlsx")
    whole = tables["tbl_pca_scores"] + tables["tbl_pca_scores_continued"][1:]
    assert_same_cells(whole, xlpls.call("PCA_SCORES", IRIS))


def test_a_table_too_wide_for_its_sheet_is_refused(tmp_path):
    rng = np.random.default_rng(0)
    wide = [[f"v{j}" for j in range(3402)], *rng.normal(size=(6, 3402)).tolist()]
    with pytest.raises(xlpls.InputError, match="past the edge of its sheet"):
        write_report(
            "pcr",
            {"data": Range(wide)},
            tmp_path / "r.xlsx",
            {"x": "v0:v1", "y": "v2:v3401", "ncomp": 1},
        )
    assert not (tmp_path / "r.xlsx").exists()
