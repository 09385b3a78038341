import numpy as np
import pytest

from xlpls.core.polychoric import polychoric


def correlation(counts):
    counts = np.array(counts)
    answers = np.repeat(np.argwhere(counts >= 0), counts.ravel(), axis=0)
    return polychoric(answers.astype(float), None)[0][0, 1]


@pytest.mark.parametrize(
    ("counts", "expected"),
    [
        ([[180, 11], [9, 0]], -0.01948566),
        ([[50, 20], [0, 30]], 0.9336725),
        ([[60, 0], [0, 40]], 0.9994806),
    ],
)
def test_an_empty_cell_is_corrected_as_by_psychs_tetrachoric(counts, expected):
    assert correlation(counts) == pytest.approx(expected, abs=1e-4)


def test_rare_answers_that_never_meet_give_no_strong_negative_correlation():
    assert abs(correlation([[180, 7, 3], [6, 0, 0], [4, 0, 0]])) < 0.3


def test_many_empty_cells_do_not_outweigh_a_small_sample():
    assert correlation(4 * np.eye(5, dtype=int)) > 0.9
