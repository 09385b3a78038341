"""Where scales of bare numbers start and stop."""

import numpy as np
import pytest

import xlpls
from tests.reading.survey.helpers import coded, columns, findings, opinions, sheet, table


def ends(cells, options=None):
    return [variable.ends for variable in coded(cells, options).variables]


def named(ratings, pattern="{}"):
    return table({pattern.format(name): row for name, row in zip("ABCDEF", ratings, strict=False)})


@pytest.mark.parametrize("pattern", ["{}", "How was it? [{}]"])
@pytest.mark.parametrize(("zeros", "low"), [(1, 1), (6, 1), (40, 0)])
def test_a_grid_has_one_scale_whatever_its_zeros(pattern, zeros, low):
    ratings = opinions(4)
    ratings[1:3, :zeros] = 0
    cells = named(ratings, pattern)
    assert ends(cells) == [(low, 5)] * 4
    assert (
        f"no answer: 0 ({2 * zeros})" if low else "Is 0 the worst answer and 5 the best?"
    ) in findings(cells)


def test_nine_points_are_nine_and_a_guess():
    ratings = opinions(3, points=9)
    assert columns("ITEMS", named(ratings))["Top two"] == pytest.approx((ratings >= 8).mean(axis=1))
    assert "A, B, C: Is 1 the worst answer and 9 the best?" in findings(named(ratings))


@pytest.mark.parametrize("pattern", ["{}", "How was it? [{}]"])
@pytest.mark.parametrize("codes", [[1, 6, 7, 8, 9], [1, 2, 3, 6, 7]])
def test_an_oddly_coded_column_leaves_its_neighbours_alone(pattern, codes):
    ratings = opinions(4)
    ratings[1] = np.array(codes)[ratings[1] - 1]
    assert ends(named(ratings, pattern)) == [(1, 5), (1, codes[-1]), (1, 5), (1, 5)]


def test_a_badly_rated_item_keeps_the_scale_of_its_grid():
    ratings = np.vstack([opinions(2, points=7), np.minimum(opinions(1, points=7, middle=2), 5)])
    assert ends(named(ratings, "How was it? [{}]")) == [(1, 7)] * 3


def test_blocks_on_different_scales_stay_apart():
    ratings = np.vstack([opinions(2, points=4), opinions(2), opinions(2, points=7)])
    assert ends(named(ratings)) == [(1, 4)] * 2 + [(1, 5)] * 2 + [(1, 7)] * 2


@pytest.mark.parametrize("stated", ["1-5", "1 to 5", "１～５", "5"])
def test_the_option_states_a_guessed_end(stated):
    cells = named(np.minimum(opinions(3, people=40), 4))
    assert [variable.end_guessed for variable in coded(cells).variables] == [True] * 3
    assert ends(cells, f"scale={stated}") == [(1, 5)] * 3
    assert "is a guess" not in findings(cells, f"scale={stated}")


def test_each_column_takes_the_shortest_stated_scale_that_holds_it():
    ratings = np.vstack([opinions(2), opinions(1, points=9)])
    ratings[0, :50] = 0
    assert ends(named(ratings), "scale=1-10, 1-5") == [(1, 5), (1, 5), (1, 10)]


@pytest.mark.parametrize(
    "header", ["{} (1-10)", "{}, on a scale of 1 to 10", "{}（1=不満、10=満足）"]
)
def test_a_header_states_the_ends(header):
    assert ends(named(opinions(2, points=9), header)) == [(1, 10)] * 2


@pytest.mark.parametrize(
    ("stated", "message"),
    [("1-3", "no column of bare numbers is on a scale from 1 to 3"), ("5-1", "such as 1-9")],
)
def test_a_scale_that_cannot_be_is_refused(stated, message):
    with pytest.raises(xlpls.InputError, match=message):
        ends(named(opinions(3)), f"scale={stated}")


def test_a_column_borrows_the_end_that_its_neighbour_borrowed():
    cells = sheet({"A": [1, 2, 3], "B": [1, 2, 3, 4], "C": [1, 2, 3, 4, 5]}, rows=20)
    assert ends(cells) == [(1, 5)] * 3


def test_a_questionnaire_from_one_keeps_its_start_beside_one_from_zero():
    cells = sheet(dict.fromkeys("ABC", (0, 1, 2, 3, 4)) | dict.fromkeys("DEF", (1, 2, 3, 4)))
    assert ends(cells) == [(0, 4)] * 3 + [(1, 4)] * 3
