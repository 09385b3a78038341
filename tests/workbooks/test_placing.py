"""What a reader finds on the first screen, and on paper."""

from datetime import date
from itertools import pairwise

import openpyxl
import pytest

from tests.support import named_tables, run

COMMANDS = {
    "pca": "pca --sample iris",
    "pls": "pls --sample spectra --y Protein --language ja",
    "classes": "pls --sample iris --y Species",
    "coda": "coda --sample budgets --y Food:Leisure --x-blocks 4,1",
    "survey": "survey --sample survey --y Overall",
    "template": "template pca",
}


@pytest.fixture(scope="module", params=COMMANDS)
def book(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("placing") / "book.xlsx"
    done = run(*COMMANDS[request.param].split(), "-o", path)
    assert done.exit_code == 0, done.output
    return openpyxl.load_workbook(path)


def left_of(sheet, column, letter=7.9):
    """In pixels as Calc draws them. A letter takes 7.4 with Calibri's metrics, and 7.9 without."""
    widths = {
        j: each.width
        for each in sheet.column_dimensions.values()
        for j in range(each.min - 1, each.max)
    }
    return sum(letter * widths.get(j, 9) for j in range(column))


def top_of(sheet, row):
    return sum((sheet.row_dimensions[i + 1].height or 15.75) * 4 / 3 for i in range(row))


def boxes(sheet):
    for chart in sheet._charts:
        corner, size = chart.anchor._from, chart.anchor.ext
        left, top = left_of(sheet, corner.col), top_of(sheet, corner.row) + corner.rowOff / 9525
        yield left, top, left + size.width / 9525, top + size.height / 9525


def first_tables(book):
    corners = {}
    for name, defined in book.defined_names.items():
        if name.startswith("tbl_"):
            sheet, address = next(defined.destinations)
            column, row, *_ = openpyxl.utils.range_boundaries(address)
            corners.setdefault(sheet, []).append((row - 1, column - 1))
    return {name: min(found) for name, found in corners.items()}


def test_charts_end_within_the_screen_and_cover_nothing(book):
    for sheet in book:
        found = list(boxes(sheet))
        assert all(right <= 1250 for _left, _top, right, _bottom in found), sheet.title
        assert all(a[3] <= b[1] for a, b in pairwise(found)), sheet.title
        if found and sheet.title in first_tables(book):
            table = left_of(sheet, first_tables(book)[sheet.title][1], 7.4)
            assert table >= found[0][2] or table == 0, sheet.title


def test_the_main_table_starts_on_the_first_screen(book):
    for name, (row, column) in first_tables(book).items():
        assert top_of(book[name], row) < 300, name
        assert left_of(book[name], column) < 1200, name


def test_every_sheet_prints_on_a4_at_a_size_that_can_be_read(book):
    for name in first_tables(book):
        if book[name].sheet_state == "hidden":  # the charts' data
            continue
        setup = book[name].page_setup
        assert (setup.paperSize, (setup.scale or 100) >= 68) == (9, True), name
        assert book[name].print_area, name


def test_the_cover_has_the_source_the_date_cautions_first_and_charts(tmp_path):
    lines = [f"{i % 7},{(i * 5) % 11 * 1000},{i % 3}" for i in range(30)]
    (tmp_path / "lab.csv").write_text("\n".join(["a,b,c", *lines]))
    assert run("pca", tmp_path / "lab.csv", "--no-standardize").exit_code == 0
    cover = openpyxl.load_workbook(tmp_path / "lab_pca.xlsx").worksheets[0]
    assert cover["A2"].value == f"lab.csv · {date.today().isoformat()}"
    assert len(cover._charts) == 2
    tables = named_tables(tmp_path / "lab_pca.xlsx")
    assert tables["tbl_headlines"][1][0] == "Caution"
    assert [
        line for line in tables["tbl_headlines"] if line not in tables["tbl_pca_findings"]
    ] == []


def test_a_templates_legend_names_only_the_groups_that_it_has(tmp_path):
    assert run("template", "pca", "-o", tmp_path / "t.xlsx").exit_code == 0
    sheet = openpyxl.load_workbook(tmp_path / "t.xlsx", data_only=True)["Scores"]
    entries = [cell.value for cell in sheet["C"][:20] if cell.value]
    assert entries == ["● setosa", "■ versicolor", "▲ virginica"]
    assert sheet._charts[0].legend is None
