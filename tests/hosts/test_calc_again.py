"""In a real Calc: run a macro, edit the report's Setup sheet, and choose Run again."""

from pathlib import Path

import pytest

from tests.hosts.cases import IRIS, PAIR, SURVEY, expected, matching
from tests.support import assert_same_cells, named_tables, sample
from xlpls.reading.frame import Range
from xlpls.workbooks.reports import write_report

SPECTRA = sample("spectra")
KNOWN, NEW = SPECTRA[:41], [SPECTRA[0], *SPECTRA[41:]]


@pytest.fixture
def book(calc):
    with calc.new() as book:
        yield book


def beside(book, label, sheet):
    """The yellow cell on this label's line."""
    rows = [number for number, row in enumerate(book.read(f"{sheet}!"), 1) if row[0] == label]
    return f"{sheet}!B{rows[0]}"


def change(book, changes, sheet=None):
    sheet = sheet or next(name for name in book.sheet_names() if name.endswith("Setup"))
    for label, text in changes.items():
        book.call("type_in", beside(book, label, sheet), text)


def test_the_edited_setup_is_followed_and_the_earlier_report_stays_unless_the_user_agrees(book):
    book.write("A1", IRIS)
    book.click("PCA")
    first = book.sheet_names()
    assert book.call("drop_down", "set_standardize") == '"TRUE";"FALSE"'
    changes = {
        "Standardise the columns": "FALSE",
        "Rows to leave out": "1,3",
        "Sepal.Width": "left out",
    }
    change(book, changes)
    [question] = book.click("Run again", "no", select="set_ncomp")
    assert question.startswith("Replace the earlier report?")
    options = "exclude_rows=1,3; exclude=Sepal.Width"
    assert book.read("tbl_pca_loadings") == matching(expected("PCA_LOADINGS", IRIS))
    assert book.read("tbl_pca_loadings_2") == matching(
        expected("PCA_LOADINGS", IRIS, None, False, options)
    )

    both = book.sheet_names()
    change(book, {"Number of components": "2"}, "PCA 2 Setup")
    book.click("Run again", "yes", select="tbl_pca_scores_2")
    assert (book.sheet_names(), both[: len(first)]) == (both, first)
    assert book.read("tbl_pca_loadings_2") == matching(
        expected("PCA_LOADINGS", IRIS, 2, False, options)
    )
    assert book.read("Sheet1!") == IRIS
    assert not any("#REF" in cells for cells in book.defined_names().values())


@pytest.mark.parametrize("suffix", [".xlsx", ".ods"])
def test_the_data_is_found_after_it_was_renamed_moved_lengthened_and_saved(
    calc, book, tmp_path, suffix
):
    book.write("A1", PAIR)
    book.click("PCA")
    book.call("rename_sheet", "Sheet1", "Day 1.2's")
    book.call("rename_sheet", "PCA Variables", "Keep this")
    book.call("insert_rows", "Day 1.2's", 0, 2)
    book.write("A8", [[7.5, 1.5]])
    with calc.open(book.save(tmp_path / f"saved{suffix}")) as saved:
        said = saved.click("Run again", "yes", "yes", select="PCA Summary!A1")
        assert said[0] == "Rows that now follow Day 1.2's!A3:B7: 1. Include them?"
        assert saved.sheet_names()[:3] == ["Day 1.2's", "Keep this", "PCA Summary"]
        longer = [*PAIR, [7.5, 1.5]]
        assert saved.read("tbl_pca_variance") == matching(expected("PCA_VARIANCE", longer))


def test_a_calibration_is_treated_tested_and_handed_on_from_the_menu(calc, book):
    book.write("A1", KNOWN)
    book.call("add_sheet", "Batch 2")
    book.write("Batch 2!A1", NEW)
    book.click("PLS", ["Protein"])
    assert "Batch 2" in book.call("drop_down", beside(book, "New samples", "PLS Setup"))
    change(book, {"Pre-treatment": "snv", "Derivative": "1", "New samples": "batch 2"})
    book.click("Run again", "yes", select="set_ncomp")
    arguments = KNOWN, KNOWN, NEW, None, None, "y=Protein; pretreat=snv; derivative=1"
    tested = expected("PLS_TEST", KNOWN, KNOWN, NEW, *arguments[2:])
    assert_same_cells(book.read("tbl_pls_test"), tested)

    assert book.click("Predictor workbook", select="PLS Summary!A1") == []
    with calc.opened_by_macro() as predictor:
        predictor.write("Paste here!A1", NEW)
        found = [row[1] for row in predictor.read("tbl_predictions")[1 : len(NEW)]]
    assert found == pytest.approx([row[1] for row in expected("PLS_PREDICT", *arguments)[1:]])


def test_a_survey_is_weighted_split_and_handed_on_from_the_menu(calc, book, tmp_path):
    weights = ["Weight", *(0.5 + i % 7 / 6 for i in range(1, len(SURVEY)))]
    data = [[*row, weight] for row, weight in zip(SURVEY, weights, strict=True)]
    book.write("A1", data)
    book.click("Survey", ["Overall"], "no")
    change(book, {"Case weights": "Weight", "Compare segments of": "Shop"})
    codebook = book.read("Survey Codebook!")
    row = next(number for number, line in enumerate(codebook, 1) if line[0] == "Q2")
    book.write(f"Survey Codebook!B{row}", [["left out"]])
    book.click("Run again", "yes", select="Survey Codebook!A1")

    options = "y=Overall; best=high; weights=Weight; by=Shop; exclude=Q2"
    assert book.click("Client's copy", select="Survey Summary!A1") == []
    with calc.opened_by_macro() as copy:
        assert not {"Setup", "Coded", "Codebook"} & set(copy.sheet_names())
        for made, more in ((book, ""), (copy, "; client=TRUE")):
            write_report("survey", {"data": Range(data)}, tmp_path / "direct.xlsx", options + more)
            direct = named_tables(tmp_path / "direct.xlsx")
            for table in ("tbl_survey_drivers", "tbl_survey_segments"):
                assert_same_cells(made.read(table), direct[table])


def test_a_mistake_on_the_sheet_is_named_and_deletes_nothing(book):
    book.write("A1", PAIR)
    book.click("PCA")
    sheets = book.sheet_names()
    change(book, {"Number of components": "many"})
    assert "choose Run again" in book.click("PCA", "ok", select="set_ncomp")[0]
    said = book.click("Run again", "yes", "ok", select="set_ncomp")
    assert said[-1].startswith("Setup > Number of components is “many”")
    assert book.sheet_names() == sheets


def test_an_error_that_a_setting_mends_offers_a_setup_sheet_alone(book):
    parts = [["a", "b", "c", "y"], *([i % 4, 1.0 + i % 3, 2.0 + i % 5, 1.0 + i] for i in range(12))]
    book.write("A1", parts)
    said = book.click("Compositions", ["y"], ("",), "yes")
    assert "“Setup > Zeros: replace”" in said[-1]
    assert book.sheet_names() == ["Sheet1", "Compositions Setup"]
    change(book, {"Zeros": "replace"})
    book.click("Run again", "yes", select="Compositions Setup!A1")
    coefficients = expected("CODA_PLS_COEF", parts, parts, None, "y=y; zeros=replace")
    assert book.read("tbl_coda_pls_coef") == matching(coefficients)


def test_a_response_on_another_sheet_is_reached_through_the_setup_sheet(book):
    book.write("A1", [row[1:] for row in SPECTRA])
    book.call("add_sheet", "Lab")
    book.write("Lab!A1", [[row[1], row[0]] for row in [SPECTRA[0], *SPECTRA[:0:-1]]])
    assert "Second table" in book.click("PLS", [], "yes")[-1]
    change(book, {"Columns to predict": "Protein", "Second table": "Lab"})
    book.click("Run again", "yes", select="PLS Setup!A1")
    coefficients = expected("PLS_COEF", SPECTRA, SPECTRA, None, None, "y=Protein")
    assert book.read("tbl_pls_coef") == matching(coefficients)


def test_a_setup_sheet_alone_shows_the_settings_that_the_error_names(book):
    book.write("A1", [["a", "b", "c"], [1, 2, ""], [2, "", 1], [4, 1, ""], [3, 5, ""]])
    assert "Least share of values" in book.click("PCA", "yes")[-1]
    labels = [row[0] for row in book.read("PCA Setup!")]
    assert labels.index("Least share of values") < labels.index("Where the data is")


def test_with_no_report_there_is_nothing_to_run_again(book):
    assert book.click("Run again", "ok")[0].startswith("There is no report to run again.")


def spelled(book, table, label, column=1):
    """A table's cell as a formula refers to it."""
    return book.call("address", book.call("cell_in", table, label, column))


def test_formulas_names_and_charts_follow_their_cells_into_the_new_report(book, tmp_path):
    book.write("A1", IRIS)
    book.click("PCA")
    book.call("add_sheet", "Notes")
    sheets = book.sheet_names()
    label, loading = (spelled(book, "tbl_pca_loadings", "Petal.Width", j) for j in (0, 1))
    book.enter("H1", f"=2*{loading}")
    book.enter("H2", "=INDEX(tbl_pca_variance;2;2)")
    book.enter("H3:I3", f"={label}:{loading.rpartition('.')[2]}")
    book.enter("H4", f"=ROWS({book.call('address', 'tbl_pca_loadings')})")
    book.call("define", "mine", book.call("cell_in", "tbl_pca_loadings", "Petal.Width"))
    book.call("add_chart", "mine")
    change(book, {"Sepal.Width": "left out"})
    assert len(book.click("Run again", "yes", select="set_ncomp")) == 1

    arguments = IRIS, None, None, "exclude=Sepal.Width"
    now, eigenvalue = (
        expected("PCA_LOADINGS", *arguments)[3][1],
        expected("PCA_VARIANCE", *arguments)[1][1],
    )
    assert book.read("H1:I4") == matching(
        [[2 * now, ""], [eigenvalue, ""], ["Petal.Width", now], [4, ""]]
    )
    assert book.read("mine") == matching([[now]])
    assert book.charts()[0]["series"][0]["values-y"][1] == pytest.approx([now])
    assert book.sheet_names() == sheets
    for suffix in (".pdf", ".ods"):  # a chart with a wrong anchor would hang Calc here
        book.save(tmp_path / f"saved{suffix}")


@pytest.mark.parametrize("answer", ["yes", "no", "cancel"])
def test_a_formula_on_a_result_that_is_gone_is_named_before_anything_changes(book, answer):
    book.write("A1", IRIS)
    book.click("PCA")
    book.enter("H1", "=" + spelled(book, "tbl_pca_loadings", "Sepal.Width"))
    before, sheets = book.read("H1"), book.sheet_names()
    change(book, {"Sepal.Width": "left out"})
    said = book.click("Run again", "yes", answer, select="set_ncomp")
    assert "does not have: Sheet1!H1." in said[1]
    assert book.read("H1") == ([["#REF!"]] if answer == "yes" else before)
    assert book.sheet_names()[: len(sheets)] == sheets
    assert ("PCA 2 Summary" in book.sheet_names()) == (answer == "no")


def test_a_report_on_another_reports_scores_finds_them_after_they_are_replaced(book):
    book.write("A1", IRIS)
    book.click("PCA")
    change(book, {"Number of components": "3"})
    book.click("Run again", "yes", select="set_ncomp")
    book.click("PCA", select="tbl_pca_scores")
    change(book, {"Standardise the columns": "FALSE"}, "PCA Setup")
    book.click("Run again", "yes", select="set_ncomp")
    assert book.defined_names()["xlpls_2_data_1"] == book.defined_names()["tbl_pca_scores"]


def test_a_report_of_the_last_release_is_replaced_and_its_references_follow(calc):
    """The file was saved from Calc after the PCA macro of 0.2 had run twice on a tenth of iris."""
    with calc.open(Path(__file__).with_name("reports_0.2.xlsx")) as book:
        book.enter("H1", "=" + spelled(book, "tbl_pca_loadings_2", "Petal.Width"))
        book.enter("H2", "=INDEX(tbl_pca_variance_2;2;2)")
        book.enter("H3", "=" + spelled(book, "tbl_pca_scores_2", "versicolor"))
        book.enter("H4", "=$'Summary (2)'.A1")
        first = book.read("tbl_pca_variance")
        book.call("type_in", "set_exclude_2", "Sepal.Width")
        assert len(book.click("Run again", "yes", select="Setup (2)!A1")) == 1
        arguments = IRIS[::10], None, None, "exclude=Sepal.Width"
        assert [cell for [cell] in book.read("H1:H4")] == [
            pytest.approx(expected("PCA_LOADINGS", *arguments)[3][1]),
            pytest.approx(expected("PCA_VARIANCE", *arguments)[1][1]),
            pytest.approx(expected("PCA_SCORES", *arguments)[6][1]),
            "Principal component analysis",
        ]
        assert not any("(2)" in name or name.startswith("old") for name in book.sheet_names())
        assert book.read("tbl_pca_variance") == first


def test_a_second_table_that_setup_names_is_joined_by_the_samples_names(book):
    names = ["Sample", *"abcd"]
    book.write("A1", [[name, a, a] for name, (a, _b) in zip(names, PAIR, strict=True)])
    book.write("C1", [["twice"], [2.0], [4.0], [6.0], [8.0]])
    second = [[name, b] for name, (_a, b) in zip(names, PAIR, strict=True)]
    book.write("F1", [second[0], *second[:0:-1]])
    book.click("PCA")
    change(book, {"Second table": "Sheet1!F1:G5", "Columns to leave out": "twice"})
    book.click("Run again", "yes", select="set_ncomp")
    assert book.read("tbl_pca_variance")[1][1] == pytest.approx(1.8)
