"""Each gets a right answer or a clear error: never NaN, a traceback or a wrong number."""

import math

import numpy as np
import pytest

import xlpls
from tests.support import assert_close, cells, labels, made_up, numbers
from xlpls.analyses.index import CATALOGUE

y, x = made_up(1, 12, 3)
Y, X = cells(y, "y"), cells(x)


def with_column(table, name, values):
    return [[*row, value] for row, value in zip(table, [name, *values], strict=True)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((cells([3] * 12, "y"), X), "y1 is the same in every row"),
        ((Y, cells(np.ones((12, 2)))), "Every variable is constant"),
        ((Y, X, 4), "has only 3. Use 3 or fewer"),
        ((Y, X, 0), "ncomp is “0”"),
        ((Y, X, 1.5), "ncomp is “1.5”"),
        ((Y, X, 2, "cv=5"), "standardize is “cv=5”, but must be TRUE or FALSE"),
        ((Y[:2], X[:2]), "at least 2 rows"),
        ((Y[:3], X[:3]), "at least 2 rows outside every fold"),
        ((Y[:-1], X), "known_y has 12 rows and known_x has 13"),
        (([*Y[1:], [1.0]], X), "Only known_x starts with a header"),
        ((Y[1:], with_column(X, "y1", y[:, 0])[1:]), "Column 4 of known_x is the response itself"),
        ((Y, cells(np.where(np.eye(3).repeat(4, 0), np.nan, x))), "complete rows, and has 0"),
        (
            (Y, with_column(X, "w", [1] * 11 + [-2]), 1, True, "weights=w"),
            r"row 13, column 4 \(w\).*negative",
        ),
        ((Y, with_column(X, "w", [0] * 12), 1, True, "weights=w"), "at least 2 rows"),
        (
            (Y, with_column(X, "f", ["a"] * 12), None, True, "folds=f"),
            "one fold holds 12 of the 12",
        ),
        (
            (Y, with_column(X, "f", [1, 2] * 5 + [1, None]), None, True, "folds=f"),
            "row 13.*is blank",
        ),
        ((Y, X, None, True, "cv=13"), "more folds than the 12 rows"),
        ((Y, cells(x * 1e150)), r"row 2, column 1 \(x1\).*past the limit of 1e\+60"),
        ((Y, cells(x * 1e-150)), "x1 varies by less than the limit"),
        ((cells(y * 1e-200, "y"), X), "y1 varies by less than the limit"),
        ((Y, None), "needs its argument known_x"),
        ((Y, X, 1, True, "", 5), "takes only these arguments"),
    ],
)
def test_a_clear_error(arguments, message):
    with pytest.raises(xlpls.InputError, match=message):
        xlpls.call("PLS_COEF", *arguments)


def test_one_predictor_and_two_rows_give_the_line_through_them():
    assert_close(numbers("PLS_COEF", [[1.0], [5.0]], [[2.0], [4.0]], 1), [[-3], [2]])
    assert_close(numbers("PCA_VARIANCE", [[2.0], [4.0]], None, False), [[2, 2**0.5, 1, 1]])


def test_y_inside_x_is_left_out_of_it():
    assert xlpls.call("PLS_COEF", Y, with_column(X, "y1", y[:, 0])) == xlpls.call("PLS_COEF", Y, X)


def test_a_zero_weight_drops_its_row():
    weighted = with_column(X, "w", [2] * 11 + [0])
    assert_close(
        numbers("PLS_RMSEP", Y, weighted, 2, True, "weights=w"),
        numbers("PLS_RMSEP", Y[:-1], X[:-1], 2),
    )


def test_new_data_is_matched_by_header():
    reordered = [
        [name, row[2], row[0], row[1]] for name, row in zip(["Lot", "a", "b"], X, strict=False)
    ]
    reordered[0][1] = " Ｘ3"
    assert_close(numbers("PLS_PREDICT", Y, X, reordered, 2), numbers("PLS_FITTED", Y, X, 2)[:2])
    assert labels("PLS_PREDICT", Y, X, reordered, 2) == ["a", "b"]
    with pytest.raises(xlpls.InputError, match="lacks columns that the model needs: x3"):
        xlpls.call("PLS_PREDICT", Y, X, [row[:2] for row in X])


def test_new_data_without_a_header_goes_by_position():
    assert_close(numbers("PCA_PROJECT", X, [X[4]]), numbers("PCA_SCORES", X)[3:4])
    with pytest.raises(xlpls.InputError, match="has 2 columns of numbers, and the model has 3"):
        xlpls.call("PCA_PROJECT", X, [X[4][:2]])


def test_a_new_row_with_a_gap_has_no_prediction_unless_imputed():
    new = [X[0], [1.0, None, 2.0], X[1]]
    assert xlpls.call("PLS_PREDICT", Y, X, new, 2)[1] == [1, None]
    assert np.isfinite(numbers("PLS_PREDICT", Y, X, new, 2, True, "missing=impute")).all()


def test_least_squares_names_the_collinear_columns():
    with pytest.raises(xlpls.InputError, match=r"collinear: x1, x3, sum. Leave"):
        xlpls.call("OLS_COEF", Y, with_column(X, "sum", x[:, 0] + x[:, 2]))


def test_an_edit_after_a_cached_fit_shows():
    data = cells(made_up(2, 40, 30)[1])
    before = numbers("PCA_VARIANCE", data, 1, False)
    data[2][25] += 500  # in place, where the cache's quick look does not reach
    after = numbers("PCA_VARIANCE", data, 1, False)
    assert after[0, 0] > 5 * before[0, 0]
    assert_close(after, xlpls.pca(np.array(data[1:]), 1, False).variance())


AWKWARD = {
    "one column": (y, x[:, :1]),
    "two rows": (y[:2], x[:2]),
    "three rows": (y[:3], x[:3]),
    "a constant column": (y, np.column_stack([x, np.ones(12)])),
    "twins": (y, x[:, [0, 0, 0]]),
    "an exact fit": (x @ [[1], [2], [3]], x),
    "no relation at all": ([1, 1, 2, 2], [[1, 1], [2, 2], [1, 2], [2, 1]]),
    "a gap": (y, np.where(np.arange(36).reshape(12, 3) == 7, np.nan, x)),
    "huge": (y * 1e58, x * 1e58),
    "tiny": (y * 1e-58, x * 1e-58),
}


@pytest.mark.parametrize("data", AWKWARD.values(), ids=AWKWARD)
@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize(
    "options", ["runs=5", "runs=5; missing=impute; algorithm=simpls; divisor=n"]
)
def test_every_formula_gives_plain_cells_or_an_input_error(data, standardize, options):
    known_y, known_x = cells(np.abs(data[0]), "y"), cells(np.abs(data[1]))
    tables = 0
    for name, formula in CATALOGUE.items():
        given = {"known_y": known_y, "ncomp": None, "standardize": standardize, "options": options}
        try:
            table = xlpls.call(
                name, *(given.get(argument.name, known_x) for argument in formula.arguments)
            )
        except xlpls.InputError:
            continue
        tables += 1
        assert len(set(map(len, table))) == 1, name
        for cell in (cell for row in table for cell in row):
            assert (
                cell is None
                or type(cell) is str
                or (type(cell) in (int, float) and math.isfinite(cell))
            ), name
            assert "nan" not in str(cell).lower().replace("%", " ").replace("(", " ").split(), name
    assert tables > 20
