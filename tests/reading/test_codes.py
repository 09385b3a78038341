"""Numbers and texts that stand for a gap."""

import numpy as np
import pandas as pd
import pytest

import xlpls
from tests.support import assert_close, cells, numbers

X = np.random.default_rng(9).uniform([0, -5, 100], [10, 35, 1500], (40, 3)).round(1)


def with_cells(value, column=1, rows=(3, 4, 30)):
    table = cells(X)
    for row in rows:
        table[row][column] = value
    return table


def rows_used(table, options=""):
    return xlpls.call("PCA_SUMMARY", table, None, None, options)[1][1]


@pytest.mark.parametrize(("code", "column"), [(-999, 1), (-200, 2), (9999, 2), (99, 0), ("?", 0)])
def test_a_usual_code_that_stands_apart_is_a_gap(code, column):
    table, expected = with_cells(code, column), numbers("PCA_LOADINGS", with_cells(None))
    assert_close(numbers("PCA_LOADINGS", table), expected)
    assert_close(xlpls.pca(pd.DataFrame(table[1:], columns=table[0])).loadings(), expected)


def test_the_guess_is_shown_and_can_be_overruled():
    table = with_cells(-999)
    assert "-999 stands apart" in xlpls.call("PCA_FINDINGS", table)[1][1]
    assert rows_used(table, "gap_codes=none") == 40


def test_such_numbers_among_the_others_stay_values():
    assert rows_used(with_cells(999, 2)) == 40
    assert rows_used(with_cells(99, 1)) == 40
    assert rows_used(with_cells(-999, rows=[7])) == 40
    levels = ["Setting", *[-200, 0, 9, 20] * 10]
    assert rows_used([[*row, level] for row, level in zip(cells(X), levels, strict=True)]) == 40


@pytest.mark.parametrize("code", [-1, "n.a.", "-"])
def test_other_codes_can_be_named(code):
    table = with_cells(code, rows=(1, 9))
    assert rows_used(table, f"gap_codes=77, {code}") == 38
    assert rows_used(table[1:], f"gap_codes={code}") == 38


def test_new_samples_have_the_same_code():
    known = with_cells(-999)
    assert xlpls.call("PCA_PROJECT", known, [known[0], [-999, 1, 200]], 1)[1] == [1, None]


def test_losing_many_rows_to_gaps_is_a_caution():
    def first_finding(table):
        return xlpls.call("PCA_FINDINGS", table)[1][1]

    assert "impute" not in first_finding(with_cells(None))
    table = with_cells(None, rows=range(1, 13))
    assert "12 of 40 rows were dropped for gaps, 12 of them for x2" in first_finding(table)
    for row in table[1:13]:
        row[0] = None
    assert first_finding(table).endswith("may not be typical. Try missing=impute.")
