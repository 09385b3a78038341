import zipfile

import openpyxl
from click.testing import CliRunner

from tests.reading.survey.helpers import EXPORTS, GOOGLE_FORMS, export, saved, sheet
from xlpls.analyses.index import REPORTS
from xlpls.cli.commands import app
from xlpls.reading.frame import Range


def survey(*arguments):
    return CliRunner().invoke(app, ["survey", "--language", "en", *map(str, arguments)])


def table(book, name):
    title, address = next(book.defined_names[name].destinations)
    return [[cell.value for cell in row] for row in book[title][address]]


def test_the_command_writes_the_whole_report(tmp_path):
    run = survey(GOOGLE_FORMS, "--outcome", "Overall", "--by", "order", "-o", tmp_path / "r.xlsx")
    assert "The largest shares of that" in run.output
    book = openpyxl.load_workbook(tmp_path / "r.xlsx")
    assert [sheet.title for sheet in book if sheet.sheet_state == "visible"] == [
        *("Summary", "Setup", "Answers", "Drivers", "Segments", "Structure"),
        *("Respondents", "Codebook"),
    ]
    assert len(book["Drivers"]._charts) == 2
    assert table(book, "tbl_coded")[3] == [3, None, 3, 4, 3, 2, None, 3, 4, 3]
    assert table(book, "tbl_survey_drivers")[1][0] == "Menu variety"


def test_an_edited_codebook_sheet_is_obeyed(tmp_path):
    survey(EXPORTS / "clean.csv", "--outcome", "Overall", "-o", tmp_path / "first.xlsx")
    book = openpyxl.load_workbook(tmp_path / "first.xlsx")
    next(row for row in book["Codebook"].rows if row[0].value == "Taste")[2].value = "yes"
    book.save(tmp_path / "edited.xlsx")
    run = survey(
        EXPORTS / "clean.csv", "--codebook", tmp_path / "edited.xlsx", "-o", tmp_path / "r.xlsx"
    )
    assert (
        "higher on “Taste (reversed)” tend to answer lower on “Overall satisfaction”." in run.output
    )
    assert table(openpyxl.load_workbook(tmp_path / "r.xlsx"), "tbl_coded")[1][:3] == ["1", 2, 4]


def test_private_text_stays_out_and_other_text_stays_text(tmp_path):
    header, *body = export("clean.csv")
    cells = [["Respondent", "Contact", "Who served you?", "Comments", "=2+2", *header[1:]]]
    for i, row in enumerate(body):
        private = [
            f"Zelda {i}",
            f"zelda{i}@example.com",
            f"Zelda {'ABC'[i % 3]}",
            f"Zelda said {i}",
        ]
        cells.append([*private, "=1+1" if i % 2 else "@SUM(1)", *row[1:]])
    cells[5][6] = "Ask Zelda"
    run = survey(
        saved(cells, tmp_path / "s.csv"), "--outcome", "Overall", "-o", tmp_path / "r.xlsx"
    )
    assert "Write-ins among the ratings, counted as no answer: 1." in run.output
    with zipfile.ZipFile(tmp_path / "r.xlsx") as book:
        parts = {name: book.read(name).decode() for name in book.namelist()}
    assert not any("zelda" in part.lower() for part in parts.values())
    assert "=1+1" in parts["xl/sharedStrings.xml"]
    sheets = openpyxl.load_workbook(tmp_path / "r.xlsx")
    cells = [cell for own in sheets for row in own.rows for cell in row if cell.data_type == "f"]
    assert {(cell.parent.title, cell.column > 1) for cell in cells} == {("Drivers", True)}


def test_only_unknown_scales_still_give_a_codebook_to_fill_in(tmp_path):
    cells = sheet(dict.fromkeys(["Soup", "Salad", "Overall"], ("Meh", "Yuck", "Wow")))
    run = survey(
        saved(cells, tmp_path / "s.csv"), "--outcome", "Overall", "-o", tmp_path / "r.xlsx"
    )
    assert "fewer than 2 items can be used" in run.output
    assert "Codebook" in openpyxl.load_workbook(tmp_path / "r.xlsx").sheetnames


def test_a_file_that_is_no_survey_is_refused(tmp_path):
    run = survey("--sample", "iris", "-o", tmp_path / "r.xlsx")
    assert (run.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert "No column holds ratings" in run.output


def test_what_the_macro_asks():
    def asked(name):
        return list(REPORTS["survey"].questions({"data": Range(export(name))}, {}))

    [outcomes] = asked("qualtrics.csv")
    assert outcomes.columns[::8] == ["Taste", "Overall satisfaction"]
    assert [question.option for question in asked("clean.csv")] == ["y", "best"]
