"""The xlpls menu in a real LibreOffice Calc, with its dialogs answered as a user would."""

import re
import zipfile

import pytest
import xlsxwriter

from tests.hosts.cases import IRIS, PAIR, RANGES, SURVEY, expected, matching, template_label
from tests.support import cells, made_up
from xlpls.reading.frame import Range
from xlpls.workbooks.reports import write_report

XY = [x + y for x, y in zip(RANGES["x"], RANGES["y"], strict=True)]


@pytest.fixture
def book(calc):
    with calc.new() as book:
        yield book


def test_pca_adds_the_report_with_its_names_and_charts_and_no_link(calc, book, tmp_path):
    book.write("A1", IRIS)
    assert book.click("PCA", select="C7") == []
    assert book.read("Sheet1!") == IRIS
    write_report("pca", {"data": Range(IRIS)}, tmp_path / "report.xlsx", {}, taken=["Sheet1"])
    with calc.open(tmp_path / "report.xlsx") as report:
        assert book.sheet_names() == ["Sheet1", *report.sheet_names()]
        data = {"xlpls_1_data_1": "$Sheet1.$A$1:$E$151"}
        assert book.defined_names() == report.defined_names() | data
        assert book.call("shapes") == [pytest.approx(each, abs=1) for each in report.call("shapes")]
        for ours, theirs in zip(book.charts(), report.charts(), strict=True):
            assert ours["sheet"] == theirs["sheet"]
            assert ours["series"] == [
                {
                    role: (area, pytest.approx(cells, nan_ok=True))
                    for role, (area, cells) in each.items()
                }
                for each in theirs["series"]
            ]
        assert book.call("looks")[1:] == report.call("looks")
    assert book.read("tbl_pca_scores") == matching(expected("PCA_SCORES", IRIS))

    with zipfile.ZipFile(book.save(tmp_path / "saved.xlsx")) as saved:
        assert not any("external" in name for name in saved.namelist())
    assert list((calc.account.home / "tmp").glob("xlpls-*")) == []
    loading = "/org.openoffice.Office.Calc/Formula/Load"
    assert calc.remote.call("option", loading, "RecalcOptimalRowHeightMode") == 0  # as it was


def test_a_second_run_takes_fresh_names_and_its_charts_read_its_own_sheets(book):
    book.write("A1", PAIR)
    book.click("PCA")
    first = book.sheet_names()
    book.write("B2", [[4.0], [1.0], [3.0], [2.0]])
    book.click("PCA", select="Sheet1!A:B")
    assert book.read("tbl_pca_variance")[1][1] == pytest.approx(1.8)
    assert book.read("tbl_pca_variance_2")[1][1] == pytest.approx(1.4)
    series = [s for chart in book.charts() if chart["sheet"] not in first for s in chart["series"]]
    assert {"PCA 2 " in each["values-y"][0] for each in series} == {True}


@pytest.mark.parametrize("analysis", ["PLS", "PCR"])
def test_a_regression_asks_for_the_columns_to_predict(book, analysis):
    book.write("A1", XY)
    [question] = book.click(analysis, ["y1", "y2", "y3"])
    assert question.startswith("Choose the columns to predict")
    coefficients = expected(f"{analysis}_COEF", RANGES["y"], RANGES["x"])
    assert book.read(f"tbl_{analysis.lower()}_coef") == matching(coefficients)


def test_compositions_ask_for_their_blocks(book):
    book.write("A1", XY)
    assert len(book.click("Compositions", ["y1", "y2", "y3"], ("3,2",), ("",))) == 3
    coefficients = expected("CODA_PLS_COEF", RANGES["y"], RANGES["x"], None, "x_blocks=3,2")
    assert book.read("tbl_coda_pls_coef") == matching(coefficients)


@pytest.mark.parametrize(("answer", "eigenvalue"), [("yes", 1.8), ("no", 1.0)])
def test_with_hidden_rows_the_user_decides(book, answer, eigenvalue):
    book.write("B3", [*PAIR[:3], [7.5, 1.5], *PAIR[3:]])
    book.call("hide_rows", "A6")
    assert len(book.click("PCA", answer, select="B3")) == 1
    assert book.read("tbl_pca_variance")[1][1] == pytest.approx(eigenvalue)


@pytest.mark.parametrize("select", ["A1:B6", "A:B", "A1:A6,B1:B6"])
def test_a_selection_across_filtered_rows_is_one_table(book, select):
    book.write("A1", [*PAIR[:3], [7.5, 1.5], *PAIR[3:]])
    book.call("filter_below", "A1:B6", 5.0)
    assert book.click("PCA", "yes", select=select) == [
        "Rows that are filtered out or hidden: 1 of 6. Use only the visible rows?"
    ]
    assert book.read("tbl_pca_variance")[1][1] == pytest.approx(1.8)


def test_separate_columns_are_read_side_by_side(book):
    book.write("A1", [[a, 7.0 * i * i, b] for i, (a, b) in enumerate(PAIR)])
    book.click("PCA", select="A1:A5,C1:C5")
    assert book.read("tbl_pca_variance")[1][1] == pytest.approx(1.8)


def test_cancelling_and_bad_data_add_nothing(book):
    book.write("A1", PAIR)
    assert len(book.click("PLS", "cancel")) == 1
    assert book.click("PLS", [], "no")[1].startswith("Choose at least one column to predict.")
    book.enter("B3", "=1/0")
    assert "#DIV/0!" in book.click("PCA", "ok")[0]
    assert book.sheet_names() == ["Sheet1"]


def test_a_protected_workbook_gets_a_message(book):
    book.write("A1", PAIR)
    book.call("protect")
    assert book.click("PCA", "ok")[0].startswith("The report could not be added.")
    assert book.sheet_names() == ["Sheet1"]


def test_help_opens_on_ten_formulas_and_lists_the_rest(calc, book):
    book.click("Help")
    with calc.opened_by_macro() as help_book:
        first = help_book.read(f"{help_book.sheet_names()[0]}!")
        listed = [row[0] for row in help_book.read("Formulas!")]
    assert [row[0][:1] for row in first[1:12]] == [*"=" * 10, ""]
    assert any("=PCA_SCORES(A1:E151; 2)" in row[1] for row in first)
    assert "PCA_SCORES(data, [ncomp], [standardize], [options])" in listed


def test_a_report_keeps_its_own_conditional_colours(calc, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "mine.xlsx") as mine:
        sheet = mine.add_worksheet()
        for number, row in enumerate(IRIS):
            sheet.write_row(number, 0, row)
        for limit in range(20):
            green = mine.add_format({"bg_color": "#00FF00", "font_size": 9 + limit})
            sheet.conditional_format(
                "A2:D9", {"type": "formula", "criteria": f"=A2>{limit}", "format": green}
            )
    with calc.open(tmp_path / "mine.xlsx") as book:
        book.click("PCA")
        fills = {fill for _text, fill in book.call("rule_colours", "PCA Samples")}
        assert fills
        assert 0x00FF00 not in fills


def test_survey_asks_for_outcome_and_direction_then_follows_the_edited_codebook(book):
    book.write("A1", SURVEY)
    outcome, direction = book.click("Survey", ["Overall"], "yes")
    assert (outcome[:18], direction[:28]) == ("Choose the outcome", "The answers are bare numbers")
    coded = book.read("tbl_coded")
    assert coded[1][coded[0].index("Q1")] == 6 - SURVEY[1][0]  # 1 was the best of five

    codebook = book.read("Survey Codebook!")
    row = next(number for number, line in enumerate(codebook, 1) if line[0] == "Q2")
    book.write(f"Survey Codebook!B{row}", [["left out"]])
    [refusal] = book.click("Survey", "ok", select="Survey Codebook!")
    assert refusal.startswith("This sheet holds settings.")
    said = book.click("Survey", "yes", select="Sheet1!A1")
    assert said == ["Use what is filled in on the sheet “Survey Codebook”?"]
    assert "tbl_survey_drivers_2" in book.defined_names()
    assert set(coded[0]) - set(book.read("tbl_coded_2")[0]) == {"Q2"}


def test_a_new_template_calculates_and_its_values_copy_has_no_formula(calc, book):
    book.click("New from template", [template_label("pca")])
    with calc.opened_by_macro() as template:
        template.clear("Data!A6:E200")
        template.clear("New data!")
        template.write("Data!A1", [[*row, "", "", ""] for row in PAIR])
        assert template.read("tbl_pca_variance")[1][1] == pytest.approx(1.8)
        assert template.click("Values copy") == []
        with calc.opened_by_macro() as copy:
            assert copy.path == template.path.with_name("xlpls pca (values).xlsx")
            assert copy.read("tbl_pca_variance")[1][1] == pytest.approx(1.8)
            assert "PCA_" not in copy.call("formula", "tbl_pca_variance")

    book.click("New from template", [template_label("pca")])
    with calc.opened_by_macro() as second:
        assert second.path == template.path.with_name("xlpls pca 2.xlsx")


def test_a_values_copy_of_another_workbook_is_refused(book):
    assert book.click("Values copy", "ok") == ["This workbook is not one of the xlpls templates."]


@pytest.mark.parametrize("name", ["Sheet1.csv", "text from an instrument.xls"])
def test_saving_a_text_file_after_a_macro_keeps_its_data(calc, tmp_path, name):
    (tmp_path / name).write_text(text := "a,b\n1,1\n2,3\n3,2\n4,4\n")
    with calc.open(tmp_path / name) as book:
        assert book.click("PCA") == []
        with calc.opened_by_macro() as new:
            assert new.path is None
            assert new.sheet_names()[:2] == [*book.sheet_names(), "PCA Summary"]
            assert new.read("A1:B5") == PAIR
            assert new.read("tbl_pca_variance")[1][1] == pytest.approx(1.8)
        book.call("press_save")
        assert book.path.read_text() == text


@pytest.mark.parametrize("suffix", [".xlsx", ".ods"])
def test_a_saved_workbook_gets_the_report_itself(calc, book, tmp_path, suffix):
    book.write("A1", PAIR)
    with calc.open(book.save(tmp_path / f"saved{suffix}")) as saved:
        saved.click("PCA")
        assert saved.read("tbl_pca_variance")[1][1] == pytest.approx(1.8)


def test_a_long_analysis_shows_its_progress_in_the_status_bar(book):
    book.write("A1", cells(made_up(1, 1200, 1200)[1]))  # several times the first half second
    said = book.call("status_bar_during", "PCA")
    assert re.fullmatch(r"xlpls: .+ \(\d+ s\)", said[0])
    assert said[-1] is None


def test_the_values_copy_of_a_survey_shows_its_open_doubts_first(calc, book):
    book.click("New from template", [template_label("survey")])
    with calc.opened_by_macro() as template:
        template.clear("Data!")
        template.write("Data!A1", SURVEY)  # bare numbers, of which either end may be best
        [question] = template.click("Values copy", "no")
        assert question.startswith("Still to check")
        assert not calc.remote.call("has_opened")
