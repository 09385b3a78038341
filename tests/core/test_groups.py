"""Tests of equal means keep their level where ratings crowd at the top of their scale."""

import numpy as np
import pytest

from xlpls.core.groups import holm, margins, standing_out, summarise, welch

SEGMENT = np.repeat(range(4), [100, 26, 12, 12])


def share_that_differ(middle, shift, surveys):
    """Of simulated surveys of nine correlated items, with the second segment shifted."""
    rng = np.random.default_rng(0)
    opinion = 0.7 * rng.normal(size=(surveys, 1, 150)) + 0.714 * rng.normal(size=(surveys, 9, 150))
    ratings = np.clip(np.rint(middle + opinion + shift * (SEGMENT == 1)), 1, 5).reshape(-1, 150)
    p = welch(summarise(ratings, None, SEGMENT, 4))[:, 3].reshape(surveys, 9)
    return np.mean([holm(own).min() < 0.05 for own in p])


@pytest.mark.parametrize("middle", [4.4, 4.9])
def test_small_happy_segments_differ_by_chance_in_under_one_survey_in_twenty(middle):
    assert share_that_differ(middle, 0, 300) < 0.05


def test_a_real_difference_is_still_found():
    assert share_that_differ(4.4, -1, 60) > 0.9


def test_holms_correction_is_that_of_r():
    # p.adjust(c(0.01, 0.04, NA, 0.03, 0.6, 0.7), "holm")
    corrected = holm(np.array([0.01, 0.04, np.nan, 0.03, 0.6, 0.7]))
    assert corrected == pytest.approx([0.05, 0.12, np.nan, 0.12, 1, 1], nan_ok=True)


def test_an_interval_is_students_unless_its_group_is_unanimous():
    ratings = np.array([1, 2, 3, 4, 5] * 2 + [3] * 10, dtype=float)
    found = margins(summarise([ratings], None, np.repeat([0, 1], 10), 2))[0]
    # t.test(rep(1:5, 2)), and qt(0.975, 9) * sqrt(1 / 10) for the variance of all twenty.
    assert found == pytest.approx([1.066391, 0.7153569])


def test_of_two_groups_that_differ_both_stand_out():
    ratings = np.r_[[1, 2, 3, 4, 5] * 74, [5] * 30].astype(float)
    groups = summarise([ratings], None, np.repeat([0, 1], 200), 2)
    assert 0.025 < welch(groups)[0, 3] < 0.05
    assert standing_out(groups).tolist() == [[-1, 1]]
