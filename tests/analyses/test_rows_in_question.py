"""Formulas about one row, or about new rows, take their figures from the right rows."""

import numpy as np

from tests.support import assert_close, cells, made_up, numbers


def test_a_rows_number_counts_the_dropped_rows_above_it():
    _, x = made_up(1, 30, 5)
    with_gap = np.insert(x, 2, [np.nan, 1, 2, 3, 4], axis=0)
    assert_close(
        numbers("PCA_ROW_CONTRIBUTIONS", cells(with_gap), 2, True, "row=8"),
        numbers("PCA_ROW_CONTRIBUTIONS", cells(x), 2, True, "row=7"),
    )


def test_a_new_rows_zero_is_replaced_from_the_known_rows():
    rng = np.random.default_rng(3)
    y, x = rng.dirichlet([4, 4, 4], 30), rng.dirichlet([4, 4, 4], 30)
    replacement = 0.65 * x[:, 0].min()
    other = [0.4, 0.3, 0.3]
    with_zero = [[0, 0.25, 0.75], other]
    replaced = [[replacement, 0.25 * (1 - replacement), 0.75 * (1 - replacement)], other]
    known = cells(y, "y"), cells(x)
    assert_close(
        numbers("CODA_PLS_PREDICT", *known, cells(with_zero), 2, "zeros=replace"),
        numbers("CODA_PLS_PREDICT", *known, cells(replaced), 2),
    )
