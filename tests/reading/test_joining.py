"""Samples matched by name: y to x, and a second table to the first."""

import numpy as np
import pandas as pd
import pytest

import xlpls
from tests.support import assert_close, made_up, numbers
from xlpls.reading.frame import Range
from xlpls.reading.joining import Joined

Y, X = made_up(3, 24, 3)
NAMES = [f"S{i}" for i in range(24)]
SOME = np.random.default_rng(0).permutation(24)[:20]


def table(header, *columns):
    return [header, *map(list, zip(*(np.asarray(each).tolist() for each in columns), strict=True))]


SPECTRA = table(["Sample", "a", "b", "c"], NAMES, *X.T)
REFERENCE = table(["Sample", "Fat"], np.take(NAMES, SOME), Y[SOME, 0])


def least_squares(rows):
    return np.linalg.lstsq(np.column_stack([np.ones(24), X])[rows], Y[rows])[0]


def joined(formula, data, other, options=""):
    both = Joined(Range(data), Range(other))
    return xlpls.call(formula, both, both, 3, None, f"y=Fat; {options}")


def coefficients(*arguments):
    return [row[1:] for row in joined("PLS_COEF", *arguments)[1:]]


REFERENCES = {
    "as it is": REFERENCE,
    "under another header": [["Lab code", "Fat"], *REFERENCE[1:]],
    "below a title": [["Results", None], [None, None], *REFERENCE],
    "in other letters": [REFERENCE[0], *([f" {name.lower()}", y] for name, y in REFERENCE[1:])],
    "with the names last": [row[::-1] for row in REFERENCE],
    "after row numbers": [[i or "No.", *row] for i, row in enumerate(REFERENCE)],
}


@pytest.mark.parametrize("reference", REFERENCES.values(), ids=REFERENCES)
def test_rows_are_matched_by_name(reference):
    assert_close(numbers("PLS_COEF", reference, SPECTRA, 3), least_squares(SOME))
    assert_close(coefficients(SPECTRA, reference), least_squares(SOME))


def test_numbers_under_an_id_are_names():
    x = table(["ID", "a", "b", "c"], np.arange(24) * 7, *X.T)
    y = table(["ID", "Fat"], SOME * 7, Y[SOME, 0])
    assert_close(numbers("PLS_COEF", y, x, 3), least_squares(SOME))
    assert_close(coefficients(x, y), least_squares(SOME))


@pytest.mark.parametrize(
    ("header", "names", "options"),
    [
        ("学号", np.arange(24) + 501, ""),
        ("Day", [f"2026-01-{day:02}" for day in range(1, 25)], ""),
        ("Lot", np.arange(24) * 7, "id=Lot"),
    ],
)
def test_a_shared_first_column_in_another_order_names_the_samples(header, names, options):
    order = np.random.default_rng(1).permutation(24)
    x = table([header, "a", "b", "c"], names, *X.T)
    y = table([header, "Fat"], np.take(names, order), Y[order, 0])
    assert_close(numbers("PLS_COEF", y, x, 3, None, options), least_squares(order))
    if options:
        with pytest.raises(xlpls.InputError, match=f"say {options}"):
            xlpls.call("PLS_COEF", y, x, 3)


def test_dataframes_are_matched_by_their_index():
    x, y = pd.DataFrame(X, NAMES), pd.Series(Y[:, 0], NAMES, name="Fat").iloc[SOME]
    assert_close(xlpls.pls(y, x, 3).coef(), least_squares(SOME))


def test_samples_with_no_partner_are_counted_and_named_on_both_sides():
    y = [*(row for row in REFERENCE), ["S99", 1.5]]
    alone = ", ".join(NAMES[i] for i in range(24) if i not in SOME)
    for findings in (xlpls.call("PLS_FINDINGS", y, SPECTRA), joined("PLS_FINDINGS", SPECTRA, y)):
        said = " ".join(row[1] for row in findings)
        assert f"4 (the other table has no sample of that name): {alone};" in said
        assert ": 1 (S99)" in said
    assert [row[0] for row in xlpls.call("PLS_FITTED", y, SPECTRA)[1:]] == NAMES


def test_a_few_shared_names_under_one_header_are_not_paired_by_position():
    y = [*REFERENCE[:9], *([f"T{i}", 1.0] for i in range(16))]
    assert_close(numbers("PLS_COEF", y, SPECTRA, 3), least_squares(SOME[:8]))


def test_each_scan_of_a_sample_gets_its_reference_value():
    assert_close(coefficients([*SPECTRA, *SPECTRA[1:]], REFERENCE), least_squares(SOME))


def test_spectra_in_columns_are_matched_to_references_in_rows():
    across = [list(column) for column in zip(*SPECTRA, strict=True)]
    assert_close(coefficients(across, REFERENCE, "samples=columns"), least_squares(SOME))
    found = numbers("PLS_COEF", REFERENCE, across, 3, None, "samples=columns")
    assert_close(found, least_squares(SOME))


def test_a_copy_of_the_response_does_not_predict_it():
    both = table([*SPECTRA[0], "Fat"], NAMES, *X.T, Y[:, 0])
    assert_close(coefficients(both, REFERENCE), least_squares(SOME))


def test_bad_input_is_named_where_it_stands_in_the_second_table():
    with pytest.raises(xlpls.InputError, match=r"named twice, in .*row 3, .* and in .*row 22, "):
        coefficients(SPECTRA, [*REFERENCE, REFERENCE[2]])
    with pytest.raises(xlpls.InputError, match=r"join, row 3, column 2 \(Fat\) holds “lost”"):
        coefficients(SPECTRA, [*REFERENCE[:2], [REFERENCE[2][0], "lost"], *REFERENCE[3:]])
    with pytest.raises(xlpls.InputError, match="No sample of"):
        coefficients(SPECTRA, [REFERENCE[0], *([f"lot {name}", y] for name, y in REFERENCE[1:])])


def test_classes_and_dates_that_both_ranges_have_leave_the_rows_in_place():
    y = table(["Analyst", "Fat"], np.resize(["A", "B"], 24), Y[:, 0])
    x = table(["Oven", "a", "b", "c"], np.resize(["A", "A", "B"], 24), *X.T)
    assert_close(numbers("PLS_COEF", y, x, 3), least_squares(slice(None)))
    days = [f"2026-01-{day:02}" for day in range(1, 26)]
    lagged = table(["Day", "Fat"], days[1:], Y[:, 0]), table(["Day", *"abc"], days[:-1], *X.T)
    assert_close(numbers("PLS_COEF", *lagged, 3), least_squares(slice(None)))
