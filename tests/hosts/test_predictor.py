"""A predictor workbook, filled in a Calc that has no xlpls, gives the formulas' own numbers."""

from zipfile import ZipFile

import numpy as np
import openpyxl
import pytest

import xlpls
from tests.support import assert_close, cells, made_up, numbers, sample
from xlpls.core.treatments import TREATMENTS
from xlpls.reading.frame import Range
from xlpls.workbooks.predictor import write_predictor

KNOWN, NEW = sample("spectra"), sample("spectra_new")
# One more sample, with a spike that no known one has.
NEW.append(["Spiked", *NEW[1][1:20], 2 * NEW[1][20], *NEW[1][21:]])
STATUS = "A4:A4"
SETTINGS = [
    "pretreat=none",
    *(f"pretreat={name}" for name in TREATMENTS),
    "pretreat=snv,savgol; derivative=1; scaling=none",
    "pretreat=savgol,msc; derivative=2; window=15; scaling=pareto",
    "pretreat=log,savgol,savgol; derivative=1; window=5; missing=impute",
    "derivative=1; x=1200:2000; exclude=1500:1600; alpha=0.2",
    "pretreat=search",
]


def opened(calc, folder, options, known=KNOWN, analysis="pls"):
    path = folder / "predictor.xlsx"
    write_predictor(analysis, {"data": Range(known)}, path, options)
    return calc.open(path)


def paste(book, rows):
    book.write("Paste here!A1", [["" if cell is None else cell for cell in row] for row in rows])


def results(book, count):
    return book.read("tbl_predictions")[1 : count + 1]


def assert_agrees(book, family, known, new, options):
    arguments = known, known, new, None, None, options
    limits = numbers(f"{family}_INTERVAL", *arguments).reshape(len(new) - 1, -1, 3)
    found = np.array([row[1:] for row in results(book, len(new) - 1)], dtype=float)
    responses = limits.shape[1]
    assert_close(found[:, :responses], numbers(f"{family}_PREDICT", *arguments))
    assert_close(found[:, responses:-1], limits[:, :, 1:].reshape(len(found), -1))
    distances = numbers(f"{family}_NEW_OUTLIERS", *arguments)
    assert found[:, -1].tolist() == distances[:, 4].tolist()
    header, *lines = book.read("Workings!A1:AZ9")[: len(new)]
    for column, name in enumerate(["T²", "Q"]):
        if not np.isnan(distances[:, column]).any():
            assert_close([line[header.index(name)] for line in lines], distances[:, column], 1e-7)
    return found


def test_it_holds_no_macro_no_xlpls_formula_and_no_known_row(tmp_path):
    path = tmp_path / "predictor.xlsx"
    write_predictor("pls", {"data": Range(KNOWN)}, path, "y=Protein; pretreat=msc")
    with ZipFile(path) as parts:
        assert not [name for name in parts.namelist() if not name.endswith((".xml", ".rels"))]
    book = openpyxl.load_workbook(path)
    assert all(sheet.sheet_properties.pageSetUpPr.fitToPage for sheet in book)
    found = {getattr(v, "text", v) for sheet in book for row in sheet.values for v in row}
    assert not [text for text in found if "PLS_" in str(text)]
    assert [sum(cell in found for cell in row[1:]) < 3 for row in KNOWN[1:]] == [True] * 60
    assert not found & {row[1] for row in KNOWN[1:]}


def test_this_calc_has_no_xlpls(plain_calc):
    with plain_calc.new() as book:
        book.enter("A1", "=PCA_SCORES(B1:C5)")
        assert book.read("A1:A1") == [["#NAME?"]]


@pytest.mark.parametrize("settings", SETTINGS)
def test_each_pre_treatment(plain_calc, tmp_path, settings):
    options = f"y=Protein; {settings}"
    with opened(plain_calc, tmp_path, options) as book:
        assert not any(any(row) for row in results(book, 5))
        paste(book, NEW)
        found = assert_agrees(book, "PLS", KNOWN, NEW, options)
        assert found[-1, -1] == 1
        assert [row[0] for row in results(book, 7)] == [*(row[0] for row in NEW[1:]), ""]


@pytest.mark.parametrize("width", [1, 6])
def test_pcr_of_two_responses_with_odd_headers_and_a_constant(plain_calc, tmp_path, width):
    y, x = made_up(0, 36, width, 2)
    names = ["=a*", "a?", 'a~"b', "900", "1.5", "ab"][:width]
    rows = [["p", "q", *names, "same"], *([*row, 7.0] for row in cells(np.hstack([y, x]))[1:])]
    known, new = rows[:31], [row[2:] for row in [rows[0], *rows[31:]]]
    new[2][-1] = 8.0
    with opened(plain_calc, tmp_path, "y=p,q", known, "pcr") as book:
        assert book.read("in_new")[0] == new[0]
        book.write("Paste here!B2", new[1:])
        assert assert_agrees(book, "PCR", known, new, "y=p,q")[1, -1] == 1
        book.write("Paste here!E1", [[900.0, 1.5]] if width > 1 else [[""]])
        assert_agrees(book, "PCR", known, new, "y=p,q")


def test_columns_are_found_by_header_and_a_wrong_header_stops_all(plain_calc, tmp_path):
    with opened(plain_calc, tmp_path, "y=Protein; pretreat=snv") as book:
        paste(book, NEW)
        assert book.read(STATUS) == [[""]]
        paste(book, [[row[0], *row[:0:-1]] for row in NEW])
        assert_agrees(book, "PLS", KNOWN, NEW, "y=Protein; pretreat=snv")
        assert "matched by their headers" in book.read(STATUS)[0][0]
        paste(book, [[text.replace("1140", "1150") for text in NEW[0]], *NEW[1:]])
        assert book.read(STATUS)[0][0].startswith("⚠")
        assert book.read(STATUS)[0][0].endswith("1140 nm")
        assert not any(any(row) for row in results(book, 6))


def own_table(headers):
    y, x = made_up(3, 30, len(headers))
    return [["y", *headers], *np.hstack([y, x]).tolist()]


@pytest.mark.parametrize(
    "headers",
    [
        ["T", "t", "CO", "Co", "pH"],
        ["Fat ", " Dry  matter", "Water\n(%)", "灰分\u3000g", "a\u00a0b"],
        ["1100,5", "1101", "1101,5", "ash", "ash"],
    ],
)
def test_the_training_table_itself_is_predicted_in_any_order(plain_calc, tmp_path, headers):
    known = own_table(headers)
    fitted = numbers("PLS_FITTED", known, known, 3, None, "y=y")[:, 0]
    with opened(plain_calc, tmp_path, "y=y; ncomp=3", known) as book:
        for order in ([0, 1, 2, 3, 4, 5], [2, 1, 4, 3, 0, 5]):
            paste(book, [[row[j] for j in order] for row in known])
            assert_close([row[1] for row in results(book, 30)], fitted)


def test_case_counts_only_where_it_tells_two_headers_apart(plain_calc, tmp_path):
    known = own_table(["T", "t", "pH", "1100,5"])
    fitted = numbers("PLS_FITTED", known, known, 3, None, "y=y")[:, 0]
    with opened(plain_calc, tmp_path, "y=y; ncomp=3", known) as book:
        # A German spreadsheet makes a number of the last.
        paste(book, [["y", "T", "t", "PH", 1100.5], *known[1:]])
        assert_close([row[1] for row in results(book, 30)], fitted)
        book.write("Paste here!C1", [["other"]])
        assert book.read(STATUS)[0][0].endswith("It needs: t")


@pytest.mark.parametrize("terms", ["interactions", "quadratic"])
def test_terms_are_made_from_the_raw_columns(plain_calc, tmp_path, terms):
    rows = own_table(["Heat", "Time", "Stirred"])
    rows[1:] = [[y + a * b, a, b, float(c > 0)] for y, a, b, c in rows[1:]]
    known, new = rows[:25], [row[1:] for row in [rows[0], *rows[25:]]]
    with opened(plain_calc, tmp_path, f"y=y; terms={terms}", known) as book:
        assert book.read("in_new")[0] == ["Heat", "Time", "Stirred"]
        book.write("Paste here!B2", new[1:])
        assert_agrees(book, "PLS", known, new, f"y=y; terms={terms}")


def test_whole_spectra_under_the_headers_of_a_part_are_not_predicted(plain_calc, tmp_path):
    options = "y=Protein; x=1200:2000"
    with opened(plain_calc, tmp_path, options) as book:
        book.write("Paste here!A2", NEW[1:])
        assert "wider than the headers" in book.read(STATUS)[0][0]
        assert not any(any(row) for row in results(book, 6))
        paste(book, NEW)
        assert book.read(STATUS) == [[""]]
        assert_agrees(book, "PLS", KNOWN, NEW, options)


def test_a_row_that_is_incomplete_or_cannot_be_treated_shows_no_number(plain_calc, tmp_path):
    new = [list(row) for row in NEW[:5]]
    new[1][5], new[2][9], new[3][4] = None, "n.d.", -1.0
    with opened(plain_calc, tmp_path, "y=Protein; pretreat=log") as book:
        paste(book, new)
        found = results(book, 4)
        assert [row[1:] for row in found[:3]] == [[""] * 4] * 3
        notes = [note for [note] in book.read("F7:F9")]
        assert ["missing" in note for note in notes] == [True, True, False]
        assert "cannot take" in notes[2]
        expected = xlpls.call(
            "PLS_PREDICT", KNOWN, KNOWN, NEW, None, None, "y=Protein; pretreat=log"
        )
        assert found[3][1] == pytest.approx(expected[4][1])


def test_rows_past_the_last_are_warned_of(plain_calc, tmp_path):
    with opened(plain_calc, tmp_path, "y=Protein") as book:
        book.write("Paste here!A1001", NEW[1:2])
        assert book.read(STATUS) == [[""]]
        assert book.read("tbl_predictions")[-1][0] == NEW[1][0]
        book.write("Paste here!A1002", NEW[1:2])
        assert "first 1,000" in book.read(STATUS)[0][0]
