"""A range crosses to Python once in a recalculation, and no result is ever stale."""

import os
import pickle
import signal
from pathlib import Path

import numpy as np
import pytest

import xlpls
from tests.hosts.cases import IRIS, PAIR, expected, matching
from tests.support import assert_same_cells, cells, made_up
from tools.templates import FOLDER

OTHER_PAIR = [["a", "b"], [1.0, 4.0], [2.0, 1.0], [3.0, 3.0], [4.0, 2.0]]  # correlated by -0.4


def spectra(seed, rows=40, columns=30):
    return cells(np.hstack(made_up(seed, rows, columns)))


def paste(book, data):
    book.clear("Data!")
    book.write("Data!A1", data)


def assert_follows(book, data, ncomp=None):
    for name in ("PLS_COEF", "PLS_SCORES"):
        table = xlpls.call(name, data, data, ncomp, None, "y=x1")
        assert_same_cells(book.read(f"tbl_{name.lower()}"), table)


@pytest.fixture
def book(calc):
    with calc.open(FOLDER / "pls.xlsx") as book:
        book.clear("New data!")
        paste(book, spectra(1))
        book.call("press_f9")
        yield book


@pytest.mark.parametrize("automatic", [True, False])
@pytest.mark.parametrize("edit", ["Data!B2", "set_ncomp", "New data!A1"])
def test_calc_sends_the_data_once_for_any_edit(calc, book, edit, automatic):
    paste(book, data := spectra(2, 200, 150))
    book.call("press_f9")
    # In manual calculation, a table on the screen is calculated before F9, and reads for itself.
    book.call("select", "Data!A1")
    book.call("calculate_automatically", automatic)
    before = calc.remote.call("bytes_to_worker")
    book.write(edit, [[3.0]])
    book.call("press_f9")
    sent = calc.remote.call("bytes_to_worker") - before
    assert sent == pytest.approx(len(pickle.dumps(data)), rel=0.2)
    if edit == "Data!B2":
        data[1][1] = 3.0
    assert_follows(book, data, 3 if edit == "set_ncomp" else None)


@pytest.mark.parametrize("suffix", [".xlsx", ".ods"])
def test_calc_sends_the_data_once_on_opening(calc, book, tmp_path, suffix):
    paste(book, data := spectra(2, 200, 150))
    saved = book.save(tmp_path / f"saved{suffix}")
    before = calc.remote.call("bytes_to_worker")
    with calc.open(saved) as reopened:
        assert_follows(reopened, data)
        reopened.call("press_f9")
    assert calc.remote.call("bytes_to_worker") - before < 1.2 * len(pickle.dumps(data))


def test_results_are_right_when_python_dies_between_the_stamp_and_a_table(calc, book):
    paste(book, data := spectra(2))
    book.read("set_stamps")
    [worker] = calc.remote.call("workers")
    os.kill(worker, signal.SIGKILL)
    assert_follows(book, data)


@pytest.mark.parametrize("automatic", [True, False])
def test_a_second_table_is_joined_even_after_python_has_restarted(calc, book, automatic):
    data = [[f"S{i}" if i else "Sample", *row] for i, row in enumerate(spectra(2))]
    book.call("calculate_automatically", automatic)
    paste(book, [[row[0], *row[2:]] for row in data])
    book.write("Second table!A1", [row[:2] for row in [data[0], *data[:0:-1]]])
    book.write("set_y", [["x1"]])
    book.call("press_f9")
    assert_follows(book, data)
    [worker] = calc.remote.call("workers")
    os.kill(worker, signal.SIGKILL)
    data[1][2] = 3.0
    book.write("Data!B2", [[3.0]])
    book.call("press_f9")
    assert_follows(book, data)


@pytest.mark.parametrize("suffix", [".xlsx", ".ods"])
def test_a_reopened_copy_and_its_original_each_follow_their_own_data(calc, book, tmp_path, suffix):
    with calc.open(book.save(tmp_path / f"saved{suffix}")) as copy:
        paste(book, spectra(2))
        book.call("press_f9")
        copy.write("set_ncomp", [[2.0]])
        assert_follows(copy, spectra(1), 2)
        paste(copy, spectra(3))
        assert_follows(copy, spectra(3), 2)
        assert_follows(book, spectra(2))


def test_a_formula_entered_in_manual_calculation_reads_the_cells_as_they_are(book):
    book.call("calculate_automatically", False)
    paste(book, data := spectra(2))
    book.call("type_in", "Settings!K2", "=INDEX(PCA_VARIANCE(in_data;;;set_stamps);2;2)")
    assert book.read("Settings!K2") == matching([[expected("PCA_VARIANCE", data)[1][1]]])
    book.call("press_f9")
    assert_follows(book, data)


def test_a_stamp_says_nothing_of_another_range_of_that_size(book):
    book.call("add_sheet", "Mine")
    book.write("Mine!A1", data := spectra(2))
    book.enter("Mine!A50:B51", "=PCA_VARIANCE(A1:AE41;;;set_stamps)")
    assert book.read("Mine!B51") == matching([[expected("PCA_VARIANCE", data)[1][1]]])


def test_there_is_room_for_2000_variables_in_rows_or_in_columns(book):
    paste(book, data := spectra(2, 30, 2000))
    assert_follows(book, data)
    paste(book, [list(column) for column in zip(*data, strict=True)])
    assert "past this workbook's room" in book.read("Summary!A3")[0][0]
    book.write("set_samples", [["columns"]])
    coefficients = xlpls.call("PLS_COEF", data, data, None, None, "y=x1")
    assert_same_cells(book.read("tbl_pls_coef")[1:], coefficients[1:])


def test_a_template_filled_with_the_first_release_still_calculates(calc):
    with calc.open(Path(__file__).parents[1] / "workbooks/stored/0.1_pca_template.xlsx") as book:
        paste(book, IRIS[:101])
        options = book.read("set_options")[0][0]
        for name in ("PCA_SCORES", "PCA_PLOT_SCORES", "PCA_PLOT_INFLUENCE"):
            table = xlpls.call(name, IRIS[:101], 2, False, options)
            assert_same_cells(book.read(f"tbl_{name.lower()}"), table)
        for sheet in set(book.sheet_names()) - {"Settings", "Data", "New data", "Workings"}:
            assert book.read(f"{sheet}!A3") == [[""]], sheet


STAMPED = 'PCA_VARIANCE(Range("A1:B5"), , , "{}")'


def stamp(excel):
    excel.write("A1", PAIR)
    [[receipt]] = excel.formula('XLPLS_STAMP(Range("A1:Z900"))')
    rows, columns, stamp = receipt.split()
    assert (int(rows), int(columns)) == (5, 2)
    assert excel.outside.sent[-1][2] == tuple(map(tuple, PAIR))
    return stamp


def test_the_vba_sends_no_cells_with_a_stamp(excel):
    assert excel.formula(STAMPED.format(stamp(excel)))[1][1] == pytest.approx(1.8)
    assert [arguments[2] for arguments in excel.outside.sent[1:]] == [None]


def test_the_vba_trusts_no_stamp_in_manual_calculation(excel):
    old = stamp(excel)
    excel.do("Application.Calculation = xlCalculationManual")
    excel.write("A1", OTHER_PAIR)
    assert excel.formula(STAMPED.format(old))[1][1] == pytest.approx(1.4)


def test_the_vba_keeps_workbooks_apart(excel):
    old = stamp(excel)
    excel.app.add_workbook()
    excel.write("A1", OTHER_PAIR)
    assert excel.formula(STAMPED.format(old))[1][1] == pytest.approx(1.4)


def test_the_vba_sends_the_cells_to_a_restarted_python(com):
    old = stamp(com.excel)
    assert com.excel.formula(STAMPED.format(old))[1][1] == pytest.approx(1.8)
    assert com.excel.outside.sent[-1][2] is None
    com.remote.call("kill", com.remote.call("server_process"))
    assert com.excel.formula(STAMPED.format(old))[1][1] == pytest.approx(1.8)


def test_the_vba_sends_a_range_that_is_given_twice_once(excel):
    excel.write("A1", PAIR)
    table = excel.formula('PLS_COEF(Range("A1:B5"), Range("A1:B5"), 1, , "y=b")')
    assert table == matching(expected("PLS_COEF", PAIR, PAIR, 1, None, "y=b"))
    assert excel.outside.sent[-1][2:4] == (tuple(map(tuple, PAIR)), None)


def room_of(options):
    return tuple(map(int, options.removeprefix("room=").partition(";")[0].split("x")))


ROOMS = ["room=40x9", "room=40x9; pad=na", "room=3x9", "room=9x2"]


@pytest.mark.parametrize("options", ROOMS)
def test_padding_is_added_by_the_vba(com, options):
    whole = matching(expected("PCA_SCORES", PAIR, 2, None, options))
    table, *size = com.send("PCA_SCORES", [""] * 4, PAIR, 2.0, None, options)
    assert tuple(size) == room_of(options)
    assert len(table) <= 6
    assert len(table[0]) <= 4
    com.excel.write("A1", PAIR)
    assert com.excel.formula(f'PCA_SCORES(Range("A1:B5"), 2, , "{options}")') == whole


@pytest.mark.parametrize("options", ROOMS)
def test_padding_is_added_by_calcs_extension(calc, options):
    whole = matching(expected("PCA_SCORES", PAIR, 2, None, options))
    height, width = room_of(options)
    with calc.new() as book:
        book.write("A1", PAIR)
        area = f"A11:{'ABCDEFGHI'[width - 1]}{10 + height}"
        book.enter(area, f'=PCA_SCORES(A1:B5;2;;"{options}")')
        assert book.read(area) == whole
