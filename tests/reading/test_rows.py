"""Rows that the user leaves out or keeps for a test, and new samples with responses."""

import numpy as np
import pytest

import xlpls
from tests.support import assert_close, made_up, numbers
from xlpls.reading.dataset import read_dataset
from xlpls.reading.frame import Range
from xlpls.reading.layout.ranges import read_new_frame, read_new_pair, read_pair
from xlpls.reading.new_samples import read_new_data
from xlpls.reading.options import Options

Y, X = made_up(6, 20, 3)
HEADER = ["Lot", "Oil", "a", "b", "c"]
ROWS = [[f"L{i + 1}", *row] for i, row in enumerate(np.hstack([Y, X]).tolist())]


def coefficients(rows, options="", header=HEADER):
    table = [header, *rows]
    return numbers("PLS_COEF", table, table, 2, None, f"y=Oil; {options}")


def without(*numbers):
    return [row for number, row in enumerate(ROWS, 1) if number not in numbers]


def dataset(table, **chosen):
    options, cells = Options(y=("Oil",), **chosen), Range(table)
    y, x = read_pair(cells, cells, options)
    return read_dataset(x, y, options)


@pytest.mark.parametrize("named", ["L3, l7, L8, L9", "3,7,8,9", "3, 7:9", "L3、L7:L9"])
def test_rows_are_left_out_by_label_or_number(named):
    assert_close(coefficients(ROWS, f"exclude_rows={named}"), coefficients(without(3, 7, 8, 9)))


def test_a_left_out_row_keeps_its_place_and_may_hold_anything():
    table = [HEADER, *ROWS[:2], ["L3", "oops", "#REF!", 1e99, 0], *ROWS[3:]]
    fitted = xlpls.call("PLS_FITTED", table, table, 2, None, "y=Oil; exclude_rows=L3")
    assert (len(fitted), fitted[3]) == (21, ["L3", None])
    summary = xlpls.call("PLS_SUMMARY", table, table, 2, None, "y=Oil; exclude_rows=L3")
    assert "1 (named in exclude_rows): L3; row 4, counting any header." in dict(summary).values()


def test_left_out_rows_are_remembered_by_name_where_that_names_no_other():
    rows = [["twice", *row[1:]] if row[0] in ("L2", "L5") else row for row in ROWS]
    assert dataset([HEADER, *rows], exclude_rows=("2, 3, L7",)).excluded == [2, "L3", "L7"]
    assert dataset([HEADER, *rows], exclude_rows=("2, 5",)).excluded == ["twice"]
    assert dataset([row[1:] for row in (HEADER, *rows)], exclude_rows=("3",)).excluded == [3]


def test_a_repeated_label_leaves_out_all_its_rows():
    rows = [["twice", *row[1:]] if row[0] in ("L2", "L5") else row for row in ROWS]
    assert_close(coefficients(rows, "exclude_rows=twice"), coefficients(without(2, 5)))


@pytest.mark.parametrize("named", ["L99", "21", "0"])
def test_a_row_that_is_not_there_is_refused(named):
    with pytest.raises(xlpls.InputError, match=f"no row is called “{named}”"):
        coefficients(ROWS, f"exclude_rows={named}")


@pytest.mark.parametrize(("yes", "no"), [(True, False), (1, 0), ("Test", "train"), ("test", None)])
def test_marked_rows_are_kept_out_of_training(yes, no):
    rows = [[*row, yes if i >= 15 else no] for i, row in enumerate(ROWS)]
    assert_close(coefficients(rows, "test=Set", [*HEADER, "Set"]), coefficients(ROWS[:15]))
    test = dataset([[*HEADER, "Set"], *rows], test="Set").test
    assert_close(np.hstack([test.y.values, test.x.values]), np.hstack([Y, X])[15:])
    assert test.rows.name(0) == "L16"


def test_a_column_that_marks_no_row_is_refused():
    with pytest.raises(xlpls.InputError, match="Lot marks no row"):
        coefficients(ROWS, "test=Lot")


def test_new_samples_carry_the_responses_that_they_have():
    known, options = dataset([HEADER, *ROWS]), Options()

    def read(table):
        frame = read_new_frame(Range(table), "new_x", options, known.x.frame)
        return read_new_data(frame, known, options)

    new = read([HEADER, ROWS[0], ["L2", "pending", *X[1]], ROWS[2]])
    np.testing.assert_array_equal(new.y.values[:, 0], [Y[0, 0], np.nan, Y[2, 0]])
    assert read([HEADER[2:], X[0].tolist()]).y is None
    assert read([HEADER, ["L1", None, *X[0]]]).y is None
    y, x = read_new_pair(Range(Y[:4].tolist()), Range(X[:4].tolist()), options, known.x.frame)
    assert_close(read_new_data(x, known, options, y).y.values, Y[:4])


def test_a_class_that_only_test_rows_have_comes_last():
    kinds = ["new", *"abab" * 4, "b", "b", "a"]
    rows = [[kind, *x, i in (0, 19)] for i, (kind, x) in enumerate(zip(kinds, X, strict=True))]
    data = dataset([["Oil", "a", "b", "c", "Set"], *rows], test="Set")
    assert (data.classes, data.test.classes) == (["a", "b"], ["a", "b", "new"])
    assert data.test.y.values.tolist() == [[0, 0, 1], [1, 0, 0]]
