"""Values below a detection limit."""

import numpy as np
import pandas as pd
import pytest

import xlpls
from tests.support import assert_close, cells, labels, numbers
from xlpls.reading.ambiguity import AmbiguityError

X = np.random.default_rng(4).lognormal(1, 0.4, (16, 3)).round(2)
X[-1, 1] = 0.5  # traces reach down towards 0
LEAST = X[3:, 1].min()


def with_cells(value, rows=range(3), columns=(1,)):
    table = cells(X)
    for row in rows:
        for column in columns:
            table[row + 1][column] = value
    return table


def said(formula, *arguments):
    return " ".join(str(row[1]) for row in xlpls.call(formula, *arguments))


@pytest.mark.parametrize(
    ("text", "limit"),
    [(text, 0.4) for text in ("<0.4", "< 0.4", "＜０．４", "<0,4", "≤.4", "0.4未満")]
    + [(text, 0.4) for text in ("ND (<0.4)", "<LOD (0.4)", "未検出（0.4）")]
    + [(text, LEAST) for text in ("n.n.", "<NWG", "N/D", "低于检出限")]
    + [
        (text, LEAST)
        for text in ("<LOD", "< LOQ", "n.d.", "ND", "bdl", "b.d.l.", "不検出", "未检出")
    ],
)
def test_it_counts_as_a_share_of_its_limit(text, limit):
    expected = numbers("PCA_SCORES", with_cells(0.65 * limit))
    table = with_cells(text)
    assert_close(numbers("PCA_SCORES", table), expected)
    assert_close(numbers("PCA_SCORES", table[1:]), expected)
    assert_close(xlpls.pca(pd.DataFrame(table[1:], columns=table[0])).scores(), expected)
    assert "below detection: 3, in x2" in said("PCA_SUMMARY", table)


def test_a_first_sample_with_nothing_detected_is_no_header():
    found, expected = (with_cells(value, [0], range(3)) for value in ("<1", 0.65))
    assert_close(numbers("PCA_SCORES", found), numbers("PCA_SCORES", expected))


def test_most_of_a_column_is_cautioned_and_all_of_it_is_left_out():
    assert "Most values" not in said("PCA_FINDINGS", with_cells("<1"))
    assert "Most values of x2" in said("PCA_FINDINGS", with_cells("<1", range(9)))
    assert "x2 (it is always below" in said("PCA_FINDINGS", with_cells("<1", range(16)))


@pytest.mark.parametrize("text", ["n.d.", "ND", "N/D"])
def test_among_values_far_from_zero_it_may_mean_not_determined(text):
    table, bounded = cells(X + 50), cells(X + 50)
    table[2][1], bounded[2][1] = text, "<LOD"
    with pytest.raises(AmbiguityError, match=r"row 3, column 2 \(x2\)") as asked:
        xlpls.call("PCA_SCORES", table)
    answers = [f"{each.option}={each.value}" for each in asked.value.alternatives]
    dropped, replaced = (numbers("PCA_SCORES", table, 2, None, answer) for answer in answers)
    assert np.isnan(dropped[1]).all()
    assert_close(replaced, numbers("PCA_SCORES", bounded, 2))


def test_a_column_of_zeros_is_left_out_of_a_logarithm():
    table, options = cells(np.column_stack([X, np.zeros(16)])), "pretreat=log; zeros=replace"
    expected = numbers("PCA_SCORES", cells(np.log10(X)), 2)
    assert_close(numbers("PCA_SCORES", table, 2, None, options), expected)
    assert "x4 (it is always below detection" in said("PCA_FINDINGS", table, 2, None, options)


def test_they_can_be_missing():
    found = xlpls.call("PCA_SUMMARY", with_cells("n.d."), None, None, "below_detection=missing")
    assert found[1] == ["Rows used", 13]


def test_a_new_sample_takes_the_known_samples_least_value():
    known = with_cells("n.d.")
    assert_close(numbers("PCA_PROJECT", known, known[:2]), numbers("PCA_SCORES", known)[:1])


def test_names_and_labels_that_look_alike_are_left_alone():
    states = ["ND", *(f"S{letter}" for letter in "ABCEFGHIJKLMNOP")]
    table = [
        ["State", "<2", "Nd", "Sm"],
        *([s, *x] for s, x in zip(states, X.tolist(), strict=True)),
    ]
    assert labels("PCA_SCORES", table) == states
    assert labels("PCA_LOADINGS", table) == ["<2", "Nd", "Sm"]
    assert "detection" not in said("PCA_SUMMARY", table)


def test_replaced_zeros_are_counted():
    y = cells(X[::-1, :2], "y")
    findings = said("CODA_PLS_FINDINGS", y, with_cells(0.0, range(9)), 1, "zeros=replace")
    assert "Zeros replaced: 9, in x2" in findings
    assert "Most values of x2" in findings
    assert "Zeros" not in said("CODA_PLS_SUMMARY", y, cells(X), 1, "zeros=replace")
