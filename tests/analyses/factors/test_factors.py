"""Factor analysis at its edges. Its numbers are compared with R's in from_r/factors.txt."""

import numpy as np
import pytest

import xlpls
from tests.support import assert_close, cells, made_up, numbers, sample

RATINGS = sample("loyalty", slice(2, None))
VALUES = np.array(RATINGS[1:])


def told(*arguments):
    return xlpls.call("FACTOR_FINDINGS", *arguments)[1:]


def test_parallel_analysis_counts_the_factors():
    _y, x = made_up(0, 300, 12)
    assert xlpls.call("FACTOR_CORRELATIONS", cells(x))[0] == ["Factor", "F1", "F2", "F3"]
    noise = cells(np.random.default_rng(1).standard_normal((200, 6)))
    assert any("No factor stands out" in text for _topic, text in told(noise))


@pytest.mark.parametrize("extraction", ["ml", "principal_axis"])
def test_a_heywood_case_is_held_at_the_floor_and_named(extraction):
    arguments = sample("iris"), 1, f"extraction={extraction}"
    assert numbers("FACTOR_LOADINGS", *arguments)[:, 2].min() == pytest.approx(0.005)
    [caution] = [text for _topic, text in told(*arguments) if "Heywood" in text]
    assert xlpls.call("FACTOR_LOADINGS", *arguments)[3][0] in caution
    assert "Caution" not in dict(told(RATINGS, 4, f"extraction={extraction}"))


def test_a_correlation_matrix_gives_the_same_factors():
    rows = zip(RATINGS[0], np.corrcoef(VALUES.T).tolist(), strict=True)
    matrix = [[None, *RATINGS[0]], *([name, *row] for name, row in rows)]
    assert_close(
        numbers("FACTOR_LOADINGS", matrix, 4), numbers("FACTOR_LOADINGS", RATINGS, 4), 1e-6
    )
    fit = numbers("FACTOR_FIT", matrix, 4, "sample_size=260")
    assert_close(fit, numbers("FACTOR_FIT", RATINGS, 4), 1e-6)


def test_neither_units_nor_a_constant_column_change_anything():
    data = cells(np.column_stack([VALUES * np.logspace(-3, 3, 17), np.ones(len(VALUES))]))
    for name in ("FACTOR_LOADINGS", "FACTOR_SCORES", "FACTOR_FIT"):
        expected = numbers(name, RATINGS, 4)
        assert_close(numbers(name, data, 4, "scaling=none")[: len(expected)], expected, 1e-6)


@pytest.mark.parametrize(
    ("values", "count", "message"),
    [
        (VALUES[:, :5], 3, "3 factors are too many for 5 variables"),
        (VALUES[:, :2], None, "from 3 to 500 variables"),
        (VALUES[:10], 1, "more rows than variables"),
        (
            np.column_stack([VALUES[:, :6], VALUES[:, 0] - VALUES[:, 1]]),
            1,
            r"another: (x[127],? ?){3}\.",
        ),
    ],
)
def test_what_cannot_be_factored_says_why(values, count, message):
    with pytest.raises(xlpls.InputError, match=message):
        xlpls.call("FACTOR_LOADINGS", cells(values), count)
