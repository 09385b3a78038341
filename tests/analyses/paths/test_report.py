"""A path report: its diagram, its Model sheet on the next run, and its template."""

import re
from itertools import combinations

import numpy as np
import openpyxl
import pytest

from tests.analyses.paths.loyalty import DATA, MODEL, call, with_column
from tests.support import SAMPLES, assert_same_cells, named_tables, run
from tests.workbooks.drawn import charts_of
from xlpls.analyses.paths.geometry import HALF_BOX, HALF_FIGURE, LINE_POINTS, WIDTH, lay_out
from xlpls.reading.frame import Range
from xlpls.workbooks.reports import write_report
from xlpls.workbooks.templates.book import write_template

ANSWERS, MODEL_FILE = SAMPLES / "loyalty.csv", SAMPLES / "loyalty_model.csv"
SHAPES = {
    "one arrow": [(0, 1)],
    "mediation": [(0, 1), (0, 2), (1, 2)],
    "seven predictors": [(k, 7) for k in range(7)],
    "a chain of eight": [(k, k + 1) for k in range(7)],
    "satisfaction": [(0, 1), (1, 2), (1, 3), (2, 3), *((k, 4) for k in range(4)), (0, 5), (4, 5)],
    "reputation": [*((k, m) for k in range(6) for m in ((4, 5) if k < 4 else (6, 7))), (6, 7)],
}


def report(path, *flags):
    done = run("path", ANSWERS, "-o", path, "--runs", 200, *flags)
    assert done.exit_code == 0, done.output
    return path


def test_the_diagram_draws_each_arrow_between_its_boxes_with_its_coefficient(tmp_path):
    path = report(tmp_path / "r.xlsx", "--model", MODEL_FILE)
    [chart] = charts_of(path)
    labels = {s.name.strip(): s.points[0] for s in chart.series if s.labelled}
    boxes = {text.split("\n")[0]: at for text, at in labels.items() if text[0].isalpha()}
    assert "Loyalty\nR² = 0.31" in labels
    assert "Quality" in labels
    lines = [s for s in chart.series if not s.labelled and len(s.x) >= LINE_POINTS]

    def nearest(point):
        return min(boxes, key=lambda name: np.abs((boxes[name] - point) / HALF_BOX).max())

    drawn = {
        f"{nearest(s.points[0])} → {nearest(s.points[LINE_POINTS - 1])}": s.name.strip()
        for s in lines
        if not s.name[0].isalpha()
    }
    expected = {row[0]: (row[1], row[6] < 0.05) for row in call("COEF")[1:]}
    assert drawn.keys() == expected.keys()
    for arrow, (coefficient, holds) in expected.items():
        assert re.fullmatch(f"{coefficient:.2f}" + (r"\*+" if holds else ""), drawn[arrow])
    assert_same_cells(named_tables(path)["tbl_path_coef"], call("COEF"))


@pytest.mark.parametrize("arrows", SHAPES.values(), ids=SHAPES)
def test_nothing_in_a_diagram_covers_anything_else(arrows):
    found = lay_out(np.max(arrows) + 1, np.array(arrows))
    shapes = [(at, HALF_BOX) for at in found.centres] + [(at, HALF_FIGURE) for at in found.figures]
    for (one, its_half), (other, half) in combinations(shapes, 2):
        assert (np.abs(one - other) >= its_half + half).any()
    inside = np.abs(found.lines[:, :, None] - found.centres) < HALF_BOX - 1
    assert not inside.all(axis=-1).any()
    assert np.abs(found.boxes[..., 0]).max() < WIDTH / 2


def test_the_boxes_of_the_longest_chain_stay_apart():
    found = lay_out(20, np.column_stack([range(19), range(1, 20)]))
    for one, other in combinations(found.centres, 2):
        assert (np.abs(one - other) >= 2 * HALF_BOX).any()


@pytest.mark.parametrize("language", ["en", "ja", "zh"])
def test_a_drafted_model_is_edited_on_its_sheet_and_kept(tmp_path, language):
    first = report(tmp_path / "1.xlsx", "--language", language)
    assert "tbl_path_coef" not in named_tables(first)
    book = openpyxl.load_workbook(first)
    sheet, address = next(book.defined_names["tbl_path_model"].destinations)
    for cells, row in zip(book[sheet][address][1:], MODEL[1:], strict=False):
        cells[0].value, cells[2].value = row[0], row[2]
    book.save(first)
    second = report(tmp_path / "2.xlsx", "--setup", first)
    third = named_tables(report(tmp_path / "3.xlsx", "--setup", second))
    assert_same_cells(third["tbl_path_coef"][1:], call("COEF")[1:])
    assert_same_cells(third["tbl_path_model"][1:], MODEL[1:])


def test_a_mistake_on_the_sheet_names_the_row_of_the_sheet(tmp_path):
    first = report(tmp_path / "1.xlsx", "--model", MODEL_FILE)
    book = openpyxl.load_workbook(first)
    [cell] = [c for row in book["Model"].iter_rows() for c in row if c.value == "value1:value3"]
    cell.value = "value1:value4"
    book.save(first)
    done = run("path", ANSWERS, "--setup", first, "-o", tmp_path / "2.xlsx")
    assert f"Model, row {cell.row} (Value)" in done.output


@pytest.mark.parametrize(
    ("model", "options", "sheets"),
    [
        (MODEL, {}, ["Measurement", "Paths", "Respondents"]),
        (MODEL, {"by": "Customer"}, ["Measurement", "Paths", "Segments", "Respondents"]),
        (
            [["=1+1", "value1:value3"]],
            {"by": "Customer"},
            ["Measurement", "Segments", "Respondents"],
        ),
    ],
)
def test_a_report_has_the_sheets_that_its_model_needs(tmp_path, model, options, sheets):
    path, inputs = tmp_path / "r.xlsx", {"data": Range(DATA), "model": Range(model)}
    write_report("path", inputs, path, {"runs": 50, **options})
    book = openpyxl.load_workbook(path)
    shown = [sheet.title for sheet in book if sheet.sheet_state == "visible"]
    assert [name for name in shown if name != "Setup"] == ["Summary", "Model", *sheets, "Codebook"]
    assert not [c for row in book["Model"].iter_rows() for c in row if c.data_type == "f"]


def test_a_values_copy_holds_nothing_about_a_respondent(tmp_path):
    data = with_column("Email", [f"person{i}@example.com" for i in range(len(DATA) - 1)])
    write_template("path", path := tmp_path / "v.xlsx", data=Range(data), values=True)
    cells = [c for sheet in openpyxl.load_workbook(path) for row in sheet.values for c in row]
    assert "Loadings and weights" in cells
    assert "@example.com" not in str(cells)
    assert {row[0] for row in DATA[1:]}.isdisjoint(cells)
    assert "tbl_path_scores" not in openpyxl.load_workbook(path).defined_names
