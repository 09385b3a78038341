"""Kennard and Stone's choice, against its definition on the whole matrix of distances."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from xlpls.core.kennard_stone import kennard_stone


@pytest.mark.parametrize("size", [(12, 40), (60, 3), (1100, 5)])
def test_each_row_is_the_furthest_from_those_before(size):
    x = np.random.default_rng(size[0]).normal(1e6, 1, size)
    apart = cdist(x, x)
    expected = list(np.unravel_index(apart.argmax(), apart.shape))
    while len(expected) < 10:
        expected.append(apart[expected].min(axis=0).argmax())
    assert kennard_stone(x, 10).tolist() == expected


def test_ties_go_to_the_first_row_and_no_row_is_chosen_twice():
    square = 0.1 * np.array([[1, 1], [1, 3], [3, 1], [3, 3], [2, 2], [2, 2], [1, 1]]) + 0.7
    assert kennard_stone(square, 7).tolist() == [0, 3, 1, 2, 4, 5, 6]
