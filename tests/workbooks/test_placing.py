"""Which sheets a report has, and what a reader finds on each one's first screen."""

from datetime import date
from itertools import combinations

import openpyxl
import pytest
from openpyxl.utils import range_boundaries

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
        j: 0 if each.hidden else each.width
        for each in sheet.column_dimensions.values()
        for j in range(each.min - 1, each.max)
    }
    return sum(letter * widths.get(j, 9) for j in range(column))


def top_of(sheet, row):
    rows = (sheet.row_dimensions[i + 1] for i in range(row))
    return sum((each.height or 15.75) * 4 / 3 for each in rows if not each.hidden)


def boxes(sheet, letter):
    for chart in sheet._charts:
        corner, size = chart.anchor._from, chart.anchor.ext
        left = left_of(sheet, corner.col, letter) + corner.colOff / 9525
        top = top_of(sheet, corner.row) + corner.rowOff / 9525
        yield left, top, left + size.width / 9525, top + size.height / 9525


def tables_on(sheet):
    """Each table's first and last columns and rows, counted from 1."""
    found = (
        (name, *next(defined.destinations))
        for name, defined in sheet.parent.defined_names.items()
        if name.startswith("tbl_")
    )
    return {name: range_boundaries(address) for name, on, address in found if on == sheet.title}


def shown(book):
    return [sheet for sheet in book if sheet.sheet_state == "visible" and tables_on(sheet)]


def report(tmp_path, command):
    done = run(*command.split(), "-o", tmp_path / "report.xlsx")
    assert done.exit_code == 0, done.output
    return openpyxl.load_workbook(tmp_path / "report.xlsx")


@pytest.mark.parametrize("letter", [7.0, 7.9])
def test_charts_cover_neither_each_other_nor_a_table(book, letter):
    if "Data" in book.sheetnames:  # an .xlsx template is for Calc, whose letters are wider
        letter = max(letter, 7.4)
    for sheet in book:
        charts = list(boxes(sheet, letter))
        tables = [
            (
                left_of(sheet, a - 1, letter),
                top_of(sheet, b - 1),
                left_of(sheet, c, letter),
                top_of(sheet, d),
            )
            for a, b, c, d in (tables_on(sheet).values() if charts else ())
        ]
        for a, b in [*combinations(charts, 2), *((c, t) for c in charts for t in tables)]:
            across, down = (min(a[k + 2], b[k + 2]) - max(a[k], b[k]) for k in (0, 1))
            assert across < 1 or down < 1, (sheet.title, a, b)


def test_charts_end_within_a_small_screen(book):
    for sheet in book:
        assert all(right <= 1340 for _l, _t, right, _b in boxes(sheet, 7.4)), sheet.title


def test_the_main_table_starts_on_the_first_screen(book):
    for sheet in shown(book):
        column, row, *_ = min(tables_on(sheet).values())
        assert top_of(sheet, row) < 600, sheet.title
        assert left_of(sheet, column - 1) < 900, sheet.title


@pytest.mark.parametrize(
    ("command", "names"),
    [
        ("pca --sample iris", "Summary Setup Model Variables Samples"),
        ("pls --sample spectra --y Protein", "Summary Setup Model Variables Samples Charts"),
    ],
)
def test_a_report_has_few_sheets(tmp_path, command, names):
    book = report(tmp_path, command)
    assert [sheet.title for sheet in book if sheet.sheet_state == "visible"] == names.split()


@pytest.mark.parametrize("name", ["Variables", "Samples"])
def test_tables_that_share_their_rows_line_up_under_labels_that_are_shown_once(tmp_path, name):
    sheet = report(tmp_path, "pls --sample spectra --y Protein")[name]
    tables = sorted(tables_on(sheet).values())
    assert len(tables) > 4
    assert tables[0][0] == 1
    first_row = sheet[sheet.freeze_panes].row
    assert sheet.freeze_panes == f"B{first_row}"
    labels = [sheet.cell(row, 1).value for row in range(first_row, tables[0][3] + 1)]
    for left, top, _right, bottom in tables[1:]:
        own = [sheet.cell(row, left).value for row in range(top + 1, bottom + 1)]
        assert (top + 1, own[: len(labels)]) == (first_row, labels)
        is_hidden = left_of(sheet, left) == left_of(sheet, left - 1)
        assert is_hidden == (own == labels)


def test_the_summary_has_the_source_the_date_cautions_first_and_the_details_folded(tmp_path):
    lines = [f"{i % 7},{(i * 5) % 11 * 1000},{i % 3}" for i in range(30)]
    (tmp_path / "lab.csv").write_text("\n".join(["a,b,c", *lines]))
    assert run("pca", tmp_path / "lab.csv", "--no-standardize").exit_code == 0
    cover = openpyxl.load_workbook(tmp_path / "lab_pca.xlsx").worksheets[0]
    assert cover["A2"].value == f"lab.csv · {date.today().isoformat()}"
    assert len(cover._charts) == 1
    tables = named_tables(tmp_path / "lab_pca.xlsx")
    assert tables["tbl_headlines"][1][0] == "Caution"
    assert all(line in tables["tbl_pca_findings"] for line in tables["tbl_headlines"])
    hidden = {name: cover.row_dimensions[box[3]].hidden for name, box in tables_on(cover).items()}
    assert {name for name in hidden if hidden[name]} == {"tbl_pca_findings", "tbl_pca_summary"}


def test_a_templates_legend_names_only_the_groups_that_it_has(tmp_path):
    assert run("template", "pca", "-o", tmp_path / "t.xlsx").exit_code == 0
    sheet = openpyxl.load_workbook(tmp_path / "t.xlsx", data_only=True)["Summary"]
    entries = [cell.value for cell in sheet["F"][:20] if cell.value]
    assert entries == ["● setosa", "■ versicolor", "▲ virginica"]
    assert sheet._charts[0].legend is None
