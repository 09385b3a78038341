"""A row is a total if it adds up, and a sample if it is only called so."""

import numpy as np
import pandas as pd
import pytest

import xlpls
from tests.support import assert_close, numbers
from xlpls.reading.ambiguity import AmbiguityError

X = np.random.default_rng(7).normal(40, 6, (24, 3)).round(2)
HEADER = ["Place", "a", "b", "c"]
ROWS = [[f"p{i}", *row] for i, row in enumerate(X.tolist())]
EIGENVALUES = np.linalg.eigvalsh(np.corrcoef(X.T))[::-1]


def line(label, values):
    return [label, *np.asarray(values).tolist()]


def eigenvalues(rows, options=""):
    return numbers("PCA_VARIANCE", [HEADER, *rows], None, None, options)[:, 0]


def said(rows):
    return " ".join(row[1] for row in xlpls.call("PCA_FINDINGS", [HEADER, *rows]))


def in_groups(statistic, label, on_top=False):
    rows = []
    for start in range(0, 24, 6):
        summary = [line(label.format(start), statistic(X[start : start + 6], axis=0))]
        group = ROWS[start : start + 6]
        rows += summary + group if on_top else group + summary
    return rows


TOTAL = line("Grand Total", X.sum(axis=0))
SUMMED = {
    "a total": [*ROWS, TOTAL],
    "a total on top": [line("合計", X.sum(axis=0)), *ROWS],
    "a rounded total": [*ROWS, line("Total:", X.sum(axis=0).round())],
    "a total that is a mean": [line("全体", X.mean(axis=0).round(1)), *ROWS],
    "stacked statistics": [
        *ROWS,
        line("n", [24] * 3),
        line("Mean", X.mean(axis=0).round(1)),
        line("S.D.", X.std(axis=0, ddof=1).round(2)),
        line("Min", X.min(axis=0)),
        line("Median", np.median(X, axis=0)),
    ],
    "a lab's statistics": [
        *ROWS,
        line("Ave.", X.mean(axis=0).round(2)),
        line("Standardabweichung", X.std(axis=0, ddof=1).round(2)),
        line("RSD (%)", (100 * X.std(axis=0, ddof=1) / X.mean(axis=0)).round(1)),
        line("SEM", (X.std(axis=0, ddof=1) / 24**0.5).round(2)),
        line("Min", X.min(axis=0)),
        line("Q1", np.percentile(X, 25, axis=0)),
        line("Q3", np.percentile(X, 75, axis=0)),
        line("Max", X.max(axis=0)),
        line("Range", np.ptp(X, axis=0)),
    ],
    "the whole country above its parts": [line("全国", X.sum(axis=0)), *ROWS],
    "subtotals": [*in_groups(np.sum, "Zone {} Total"), TOTAL],
    "subtotals with one label": in_groups(np.sum, "小計"),
    "a pivot table's subtotals": [*in_groups(np.sum, "Zone {} Total", on_top=True), TOTAL],
    "subtotals of subtotals": [
        *in_groups(np.sum, "Zone {} Total")[:14],
        line("North Total", X[:12].sum(axis=0)),
        *in_groups(np.sum, "Zone {} Total")[14:],
        line("South Total", X[12:].sum(axis=0)),
    ],
    "the groups' means": in_groups(np.mean, "Average"),
}


@pytest.mark.parametrize("rows", SUMMED.values(), ids=SUMMED)
def test_rows_that_add_up_are_set_aside(rows):
    assert_close(eigenvalues(rows), EIGENVALUES)
    assert f"{len(rows) - 24} (totals or averages" in said(rows)


@pytest.mark.parametrize(
    "label", ["SD", "Colgate Total", "Total", "Mean", "Max", "合計", "N", "SE", "CV", "Q1", "World"]
)
@pytest.mark.parametrize("places", [[0], [9], [23], [3, 4, 11, 23]])
def test_samples_with_such_names_are_kept(label, places):
    rows = [[label, *row[1:]] if i in places else row for i, row in enumerate(ROWS)]
    assert_close(eigenvalues(rows), EIGENVALUES)
    assert_close(eigenvalues([*rows, TOTAL]), EIGENVALUES)


def test_a_grade_called_average_is_no_statistic():
    ratings = np.random.default_rng(1).integers(2, 5, (300, 3))
    grades = np.array(["Poor", "Average", "Good"])[(ratings.sum(axis=1) - 5) // 3]
    rows = [line(str(grade), row) for grade, row in zip(grades, ratings, strict=True)]
    assert xlpls.call("PCA_SUMMARY", [HEADER, *rows])[1] == ["Rows used", 300]


def test_either_guess_is_shown_and_can_be_overruled():
    assert "totals=keep" in said([*ROWS, TOTAL])
    summed = np.vstack([X, X.sum(axis=0)])
    expected = np.linalg.eigvalsh(np.corrcoef(summed.T))[::-1]
    assert_close(eigenvalues([*ROWS, TOTAL], "totals=keep"), expected)


DOUBTFUL = {
    "a total of rows since deleted": line("Total", X.sum(axis=0) * 1.3),
    "a count beside rates": line("Total", [X[:, 0].sum(), 45.5, 33.2]),
    "a weighted mean": line("Mean", X.mean(axis=0) + 0.4),
    "a sum with no label": line(None, X.sum(axis=0)),
}


@pytest.mark.parametrize("last", DOUBTFUL.values(), ids=DOUBTFUL)
def test_a_last_row_that_may_be_a_total_is_asked_about(last):
    rows = [*ROWS, last]
    with pytest.raises(AmbiguityError, match=r"row 26, column 2 .*totals=drop or totals=keep"):
        eigenvalues(rows)
    for answer in ("totals=drop", "exclude_rows=25"):
        assert_close(eigenvalues(rows, answer), EIGENVALUES)
    whole = np.linalg.eigvalsh(np.corrcoef(np.vstack([X, last[1:]]).T))[::-1]
    assert_close(eigenvalues(rows, "totals=keep"), whole)


def test_the_middle_one_of_evenly_spaced_grades_is_a_sample():
    grades = ["Bad", "Poor", "Average", "Good", "Best"]
    rows = [line(grade, [1.25 * k, 10.5 + k, 7.75 - k]) for k, grade in enumerate(grades)]
    assert xlpls.call("PCA_SUMMARY", [HEADER, *rows])[1] == ["Rows used", 5]


def test_a_dataframe_is_judged_alike():
    frame = pd.DataFrame([*ROWS[:-1], ["SD", *X[-1]], TOTAL], columns=HEADER)
    for data in (frame, frame.set_index("Place")):
        assert_close(xlpls.pca(data).variance().iloc[:, 0], EIGENVALUES)
