"""In a real Calc: run a macro, edit the report's Setup sheet, and choose Run again."""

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


def beside(book, label, sheet="Setup"):
    """The yellow cell on this label's line."""
    rows = [number for number, row in enumerate(book.read(f"{sheet}!"), 1) if row[0] == label]
    return f"{sheet}!B{rows[0]}"


def change(book, changes, sheet="Setup"):
    for label, text in changes.items():
        book.call("type_in", beside(book, label, sheet), text)


def test_the_edited_setup_is_followed_and_the_earlier_report_stays_unless_the_user_agrees(book):
    book.write("A1", IRIS)
    book.click("PCA")
    first = book.sheet_names()
    assert book.call("drop_down", "set_standardize") == '"TRUE";"FALSE"'
    assert book.read("Setup!" + book.call("drop_down", "set_group").split(".")[-1])[4] == [
        "Species"
    ]
    changes = {
        "Standardise the columns": "FALSE",
        "Rows to leave out": "1,3",
        "Sepal.Width": "left out",
    }
    change(book, changes)
    [question] = book.click("Run again", "no", select="Setup!A1")
    assert question.startswith("Replace the earlier report?")
    options = "exclude_rows=1,3; exclude=Sepal.Width"
    assert book.read("tbl_pca_loadings") == matching(expected("PCA_LOADINGS", IRIS))
    assert book.read("tbl_pca_loadings_2") == matching(
        expected("PCA_LOADINGS", IRIS, None, False, options)
    )

    both = book.sheet_names()
    change(book, {"Number of components": "2"}, "Setup (2)")
    book.click("Run again", "yes", select="Scores (2)!A1")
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
    book.call("rename_sheet", "Loadings", "Keep this")
    book.call("insert_rows", "Day 1.2's", 0, 2)
    book.write("A8", [[7.5, 1.5]])
    with calc.open(book.save(tmp_path / f"saved{suffix}")) as saved:
        said = saved.click("Run again", "yes", "yes", select="Summary!A1")
        assert said[0] == "Rows that now follow Day 1.2's!A3:B7: 1. Include them?"
        assert saved.sheet_names()[:3] == ["Day 1.2's", "Keep this", "Summary (2)"]
        longer = [*PAIR, [7.5, 1.5]]
        assert saved.read("tbl_pca_variance_2") == matching(expected("PCA_VARIANCE", longer))


def test_a_calibration_is_treated_tested_and_handed_on_from_the_menu(calc, book):
    book.write("A1", KNOWN)
    book.call("add_sheet", "Batch 2")
    book.write("Batch 2!A1", NEW)
    book.click("PLS", ["Protein"])
    assert "Batch 2" in book.call("drop_down", beside(book, "New samples"))
    change(book, {"Pre-treatment": "snv", "Derivative": "1", "New samples": "batch 2"})
    book.click("Run again", "yes", select="Setup!A1")
    arguments = KNOWN, KNOWN, NEW, None, None, "y=Protein; pretreat=snv; derivative=1"
    tested = expected("PLS_TEST", KNOWN, KNOWN, NEW, *arguments[2:])
    assert_same_cells(book.read("tbl_pls_test"), tested)

    assert book.click("Predictor workbook", select="Summary!A1") == []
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
    codebook = book.read("Codebook!")
    row = next(number for number, line in enumerate(codebook, 1) if line[0] == "Q2")
    book.write(f"Codebook!B{row}", [["left out"]])
    book.click("Run again", "yes", select="Codebook!A1")

    options = "y=Overall; best=high; weights=Weight; by=Shop; exclude=Q2"
    assert book.click("Client's copy", select="Summary!A1") == []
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
    said = book.click("Run again", "yes", "ok", select="Setup!A1")
    assert said[-1].startswith("Setup > Number of components is “many”")
    assert book.sheet_names() == sheets


def test_an_error_that_a_setting_mends_offers_a_setup_sheet_alone(book):
    parts = [["a", "b", "c", "y"], *([i % 4, 1.0 + i % 3, 2.0 + i % 5, 1.0 + i] for i in range(12))]
    book.write("A1", parts)
    said = book.click("Compositions", ["y"], ("",), "yes")
    assert "“Setup > Zeros: replace”" in said[-1]
    assert book.sheet_names() == ["Sheet1", "Setup"]
    change(book, {"Zeros": "replace"})
    book.click("Run again", "yes", select="Setup!A1")
    coefficients = expected("CODA_PLS_COEF", parts, parts, None, "y=y; zeros=replace")
    assert book.read("tbl_coda_pls_coef") == matching(coefficients)


def test_with_no_report_there_is_nothing_to_run_again(book):
    assert book.click("Run again", "ok")[0].startswith("There is no report to run again.")
