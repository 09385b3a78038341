"""Expected values are those of R's chisq.test, with correct=FALSE or simulate.p.value and B=1e6."""

import numpy as np
import pytest

from xlpls.core.contingency import independence


def test_a_thin_table_gets_a_simulated_p():
    found = independence(np.array([[3.0, 0, 1], [20, 25, 30], [0, 1, 0]]), seed=1)
    assert found[:2] == pytest.approx((6.707664, 4))
    assert found.p == pytest.approx(0.0732, rel=0.15)


def test_a_rare_answer_in_a_small_segment_is_no_evidence():
    """The χ² distribution would give 4e-10, where the exact p is 10 / 400."""
    assert independence(np.array([[1.0, 0], [9, 390]]), 1).p == pytest.approx(0.025, rel=0.15)


def test_a_simulated_p_can_be_small_enough_to_survive_a_correction():
    assert independence(np.array([[9.0, 0], [1, 390]]), 1).p < 1e-4


def test_weighted_counts_need_not_be_whole():
    assert independence(np.array([[1.2, 0], [8.9, 390.4]]), 1).p == pytest.approx(0.025, rel=0.15)


def test_empty_lines_do_not_count():
    table = np.array([[20.0, 0, 30], [0, 0, 0], [30, 0, 20]])
    assert independence(table, 1) == pytest.approx((4, 1, 0.04550026, 0.2))
    assert np.isnan(independence(table[:2], 1).p)
