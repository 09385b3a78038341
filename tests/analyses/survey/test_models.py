"""A survey's fit and its segments' drivers, against scikit-learn and against repeated rows."""

import numpy as np
import pytest
from sklearn.cross_decomposition import PLSRegression
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneOut, cross_val_predict

import xlpls
from tests.support import assert_close, made_up, numbers

HEADER = ["Taste", "Price", "Service", "Speed", "Choice", "Overall"]


def ratings(rows):
    """Answers from 1 to 5, with the outcome last."""
    y, x = made_up(1, rows, 5)
    both = np.hstack([x, y])
    return np.clip(np.round(3 + 1.2 * (both - both.mean(axis=0)) / both.std(axis=0)), 1, 5)


def test_the_fit_is_that_of_scikit_learn():
    answers = ratings(80)
    x, y = answers[:, :-1], answers[:, -1]
    header, row = xlpls.call("SURVEY_FIT", [HEADER, *answers.tolist()], None, "y=Overall; cv=loo")
    found = dict(zip(header, row, strict=True))
    pls = PLSRegression(int(found["PLS components"]))
    squares = np.mean((cross_val_predict(pls, x, y, cv=LeaveOneOut()) - y) ** 2)
    expected = {
        "R², least squares": LinearRegression().fit(x, y).score(x, y),
        "R², PLS": pls.fit(x, y).score(x, y),
        "Q², cross-validated": 1 - squares / y.var(),
        "RMSEP": np.sqrt(squares),
        "RMSEP of the mean": y.std() * len(y) / (len(y) - 1),
    }
    assert {name: found[name] for name in expected} == pytest.approx(expected)


@pytest.mark.parametrize("formula", ["SURVEY_SEGMENT_DRIVERS", "SURVEY_SEGMENTS"])
def test_within_a_segment_a_weight_of_two_counts_as_two_respondents(formula):
    rows = [[*row, "North" if i % 2 else "South"] for i, row in enumerate(ratings(120).tolist())]
    weighted = [[*row, 2 if i < 40 else 1] for i, row in enumerate(rows)]
    ncomp = [2] if formula == "SURVEY_SEGMENTS" else []

    def table(data, options):
        # R² and the items, or the outcome and the items. Scores' scale depends on the count.
        return numbers(formula, data, None, *ncomp, f"y=Overall; by=Region; {options}")[:6, :3]

    assert_close(
        table([[*HEADER, "Region", "Weight"], *weighted], "weights=Weight"),
        table([[*HEADER, "Region"], *rows, *rows[:40]], ""),
    )
