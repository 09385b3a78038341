"""Numbers and texts that stand for a missing value."""

import numpy as np
import pandas as pd
import pytest

import xlpls
from tests.support import assert_close, cells, numbers
from xlpls.reading.ambiguity import AmbiguityError

X = np.random.default_rng(9).uniform([0, -5, 100], [10, 35, 1500], (40, 3)).round(1)


def with_cells(value, column=1, rows=(3, 4, 30)):
    table = cells(X)
    for row in rows:
        table[row][column] = value
    return table


def rows_used(table, options=""):
    return xlpls.call("PCA_SUMMARY", table, None, None, options)[1][1]


@pytest.mark.parametrize("code", [-999, -9999, -999.25, "?", "#NV", "#N/D"])
def test_a_repeated_negative_code_among_positive_values_is_missing(code):
    table, expected = with_cells(code, 2), numbers("PCA_LOADINGS", with_cells(None))
    assert_close(numbers("PCA_LOADINGS", table), expected)
    assert_close(xlpls.pca(pd.DataFrame(table[1:], columns=table[0])).loadings(), expected)
    assert_close(xlpls.pca(np.array(table[1:])).loadings(), expected)


def test_the_guess_is_shown_and_can_be_overruled():
    table = with_cells(-999, 2)
    assert "-999 was taken as a missing value in 3" in xlpls.call("PCA_FINDINGS", table)[1][1]
    assert rows_used(table, "gap_codes=none") == 40


@pytest.mark.parametrize(
    ("code", "column", "rows"),
    [(-999, 1, [3, 4]), (-999, 2, [3]), (9999, 2, [3, 9]), (-99, 0, [3, 9])],
)
def test_a_number_that_may_be_a_code_is_asked_about(code, column, rows):
    table = with_cells(code, column, rows)
    with pytest.raises(
        AmbiguityError, match=f"row 4, column {column + 1} .* holds {code}"
    ) as asked:
        rows_used(table)
    answers = [f"{each.option}={each.value}" for each in asked.value.alternatives]
    assert [rows_used(table, answer) for answer in answers] == [40 - len(rows), 40]
    assert all(answer in str(asked.value) for answer in answers)


def test_99_is_asked_about_only_among_ratings():
    ratings = np.random.default_rng(1).integers(1, 6, (30, 3))
    ratings[[4, 8], 1] = 99
    with pytest.raises(AmbiguityError, match="gap_codes=99"):
        rows_used(cells(ratings))
    assert rows_used(with_cells(99, 0)) == rows_used(with_cells(99.9, 0)) == 40


def test_an_answer_keeps_the_codes_that_needed_no_question():
    table = with_cells(-999, 2)
    table[8][0] = table[9][0] = 9999
    with pytest.raises(AmbiguityError) as asked:
        rows_used(table)
    assert rows_used(table, f"gap_codes={asked.value.alternatives[0].value}") == 35


def test_such_numbers_among_the_others_stay_values():
    assert rows_used(with_cells(999, 2)) == 40
    assert rows_used(with_cells(9999, rows=[7])) == 40
    levels = ["Setting", *[-200, 0, 9, 20] * 10]
    assert rows_used([[*row, level] for row, level in zip(cells(X), levels, strict=True)]) == 40


@pytest.mark.parametrize("values", [[19, 49, 99, 999], [4.99, 12.5, 29.99, 999.99], [5, 9, 99]])
def test_nines_among_prices_that_end_in_nine_are_prices(values):
    assert rows_used(cells(np.column_stack([X, np.resize(values, 40)]))) == 40


@pytest.mark.parametrize("value", [-12, -196, -200])
def test_other_negative_numbers_that_repeat_are_values(value):
    assert rows_used(with_cells(value, 2)) == 40


@pytest.mark.parametrize("error", ["#WERT!", "#¡DIV/0!", "#NOM?", "#ДЕЛ/0!", "Fehler:502"])
def test_an_error_cell_is_one_in_any_language(error):
    with pytest.raises(xlpls.InputError, match=r"row 4, column 2 \(x2\) holds the error"):
        rows_used(with_cells(error))


@pytest.mark.parametrize("code", [-1, "n.a.", "-"])
def test_other_codes_can_be_named(code):
    table = with_cells(code, rows=(1, 9))
    assert rows_used(table, f"gap_codes=77, {code}") == 38
    assert rows_used(table[1:], f"gap_codes={code}") == 38


def test_new_samples_have_the_same_code():
    known = with_cells(-999, 2)
    assert xlpls.call("PCA_PROJECT", known, [known[0], [1, 1, -999]], 1)[1] == [1, None]


def test_losing_many_rows_is_a_caution_that_names_the_remedy():
    def first_finding(table):
        return xlpls.call("PCA_FINDINGS", table)[1][1]

    assert "impute" not in first_finding(with_cells(None))
    table = with_cells(None, rows=range(1, 13))
    assert "min_present=0.8 would keep 12 of them, by leaving out x2" in first_finding(table)
    for row in table[1:13]:
        row[0] = None
    assert first_finding(table).endswith("may not be typical. Try missing=impute.")
