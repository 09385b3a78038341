"""Path models give the numbers of seminr, and of calculations done by hand."""

import json
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

import xlpls
from tests.analyses.paths.loyalty import (
    DATA,
    ITEMS,
    MODEL,
    SCALES,
    call,
    changed,
    findings,
    model,
    values,
    with_column,
)
from tests.support import assert_close

SEMINR = json.loads(Path(__file__).with_name("from_seminr.json").read_text())
CASES = {
    "reflective": (MODEL, ""),
    "formative": (model(Quality={3: True}, Value={3: "yes"}), ""),
    "equal": (MODEL, "weighting=equal"),
}
IS_MEMBER = np.array([row[1] == "Member" for row in DATA[1:]])


@pytest.mark.parametrize(("case", "formula"), [(c, name) for c in CASES for name in SEMINR[c]])
def test_a_table_agrees_with_seminr(case, formula):
    expected = np.array(SEMINR[case][formula])
    found = values(formula.removeprefix("PATH_"), DATA, *CASES[case], width=expected.shape[1])
    np.testing.assert_allclose(found[: len(expected)], expected, atol=1e-6)


def test_standard_errors_agree_with_seminr():
    """Those of 2,000 and 5,000 resamples differ by about 2% by chance."""
    found = values("COEF", options="runs=5000")
    np.testing.assert_allclose(found[:, 3], SEMINR["standard errors"], rtol=0.06)
    assert_close(found[:, 4], found[:, 0] / found[:, 3])
    assert (found[:, 5] < 0.05).tolist() == (found[:, 6] > 0).tolist() == [True] * 6 + [False]


def test_rows_are_labelled_in_the_order_of_the_model():
    assert [row[0] for row in call("COEF")[1:3]] == ["Quality → Value", "Quality → Satisfaction"]
    routes = {row[0]: row[1] for row in call("ROUTES")[1:]}
    paths = {row[0]: row[1] for row in call("COEF")[1:]}
    assert routes["Quality → Value → Loyalty"] == pytest.approx(
        paths["Quality → Value"] * paths["Value → Loyalty"]
    )
    together = sum(v for name, v in routes.items() if name[0] == "Q" and name.endswith("Loyalty"))
    assert call("EFFECTS")[2][:3] == ["Quality → Loyalty", 0, pytest.approx(together)]


def test_single_items_give_an_ordinary_regression():
    table = [["A", "quality1"], ["B", "value1"], ["C", "loyal1", "A, B"]]
    z = stats.zscore(ITEMS[:, [0, 8, 14]])
    assert_close(values("COEF", table=table)[:, 0], np.linalg.lstsq(z[:, :2], z[:, 2])[0])
    assert_close(values("RELIABILITY", table=table)[:, :4], np.ones((3, 4)))


def test_whole_weights_act_as_repeated_rows():
    weights = np.arange(len(ITEMS)) % 4
    repeated = [DATA[0], *(row for row, n in zip(DATA[1:], weights, strict=True) for _ in range(n))]
    weighted = with_column("w", weights.tolist())
    for name, width in (("COEF", 3), ("LOADINGS", 2), ("MEANS", 1)):
        found = values(name, weighted, options="weights=w", width=width)
        assert_close(found, values(name, repeated, width=width))


def test_uneven_weights_widen_the_limits():
    weighted = with_column("w", [9 if i % 5 == 0 else 1 for i in range(len(ITEMS))])
    ratios = values("COEF", weighted, options="weights=w")[:, 3] / values("COEF")[:, 3]
    assert ratios.mean() == pytest.approx(np.sqrt(17) / 2.6, rel=0.15)  # Kish's design effect


def test_where_and_by_give_the_model_of_those_rows():
    members = [DATA[0], *(row for row in DATA[1:] if row[1] == "Member")]
    expected = values("COEF", members)[:, 0]
    assert_close(values("COEF", options="where=Customer=Member")[:, 0], expected)
    by_segment = values("SEGMENT_COEF", options="by=Customer")
    assert_close(by_segment[:, 0], expected)
    # The sample was made with one path that differs.
    assert np.flatnonzero(by_segment[:, 3] < 0.05).tolist() == [3]
    scores = values("SCORES", options="where=Customer=Member")
    assert np.isfinite(scores[:, 0]).tolist() == IS_MEMBER.tolist()


def test_named_scales_are_the_means_of_their_items():
    service = ITEMS[:, 4:8].copy()
    service[:, 2] = 8 - service[:, 2]
    means = service.mean(axis=1)
    alpha = 4 / 3 * (1 - service.var(axis=0).sum() / service.sum(axis=1).var())
    assert_close(values("SCALE_SCORES", table=SCALES)[:, 1], means)
    assert_close(values("MEANS", table=SCALES)[1], [means.mean(), means.std(ddof=1), 4, alpha])
    standard = stats.zscore(stats.zscore(service).mean(axis=1), ddof=1)
    assert_close(values("SCORES", table=SCALES)[:, 1], standard)
    test = stats.ttest_ind(means[IS_MEMBER], means[~IS_MEMBER], equal_var=False)
    found = values("SEGMENTS", table=SCALES, options="by=Customer")[1]
    assert_close(found[:3], [means[IS_MEMBER].mean(), means[~IS_MEMBER].mean(), test.statistic**2])


def test_an_item_is_reversed_about_its_scale_and_only_once():
    from_zero = changed("service3", lambda i, _cell: float(i % 9 + 2))
    table = [["S", "service3", None, None, "service3"]]
    found = values("SCALE_SCORES", from_zero, table, "scale=0-10,1-7")[:, 0]
    assert_close(found, [10 - row[8] for row in from_zero[1:]])
    codebook = xlpls.call("SURVEY_CODEBOOK", DATA)
    codebook = [[*row[:2], "yes", *row[3:]] if row[0] == "service3" else row for row in codebook]
    assert_close(values("MEANS", codebook=codebook), values("MEANS"))


def test_a_construct_rises_with_most_of_its_items():
    flipped = model(Service={4: "service1, service2, service4"})
    assert_close(values("SCORES", table=flipped)[:, 1], -values("SCORES")[:, 1])
    # Half against half, the resamples must not turn the construct this way and that.
    tied = values("COEF", table=model(Service={4: "service1"}))
    assert_close(np.abs(tied[:, [0, 3, 5]]), values("COEF")[:, [0, 3, 5]], 1e-5)


def test_worded_answers_and_measurements_give_the_same_model():
    words = ["Strongly disagree", "Disagree", "Somewhat disagree", "Neither agree nor disagree"]
    words += ["Somewhat agree", "Agree", "Strongly agree"]
    worded = [DATA[0], *([*row[:2], *(words[int(n) - 1] for n in row[2:])] for row in DATA[1:])]
    measured = [DATA[0], *([*row[:2], *(n * 0.37 + 0.01 for n in row[2:])] for row in DATA[1:])]
    for data in (worded, measured):
        assert_close(values("COEF", data), values("COEF"), 1e-6)
        by_segment = [values("SEGMENT_COEF", d, options="by=Customer") for d in (data, DATA)]
        assert_close(*by_segment, 1e-6)


def test_a_question_with_two_answers_can_be_a_control_variable():
    table = [["Visitor", "Customer"], ["L", "loyal1", "Visitor"]]
    assert values("COEF", table=table)[0, 0] == pytest.approx(
        np.corrcoef(~IS_MEMBER, ITEMS[:, 14])[0, 1]
    )


def test_missing_values():
    holed = changed("value2", lambda i, cell: None if i % 5 == 1 else cell)
    complete = [row for row in holed if None not in row]
    assert_close(values("COEF", holed), values("COEF", complete))
    assert np.isnan(values("SCORES", holed)[:, 0]).tolist() == [None in row for row in holed[1:]]
    assert any("52 of 260" in text and "value2" in text for text in findings(holed))
    filled = values("SCORES", holed, options="missing=impute")
    assert np.corrcoef(filled[:, 2], values("SCORES")[:, 2])[0, 1] > 0.98
    with pytest.raises(xlpls.InputError, match="Row 3 has no value for “value2”"):
        call("COEF", holed, options="missing=error")


def test_a_stated_code_is_a_missing_value():
    coded = changed("value2", lambda i, cell: 0.0 if i % 5 == 1 else cell)
    complete = [row for row in coded if 0 not in row]
    assert_close(values("COEF", coded, options="gap_codes=0"), values("COEF", complete))


def test_excluding_an_item_takes_it_out_of_its_construct():
    shorter = values("COEF", table=model(Quality={1: "quality1, quality3, quality4"}))
    assert_close(values("COEF", options="exclude=quality2"), shorter)
    assert "Left out as asked: “quality2”." in findings(options="exclude=quality2")


def test_the_seed_settles_the_limits():
    assert call("COEF", options="seed=2") == call("COEF", options="seed=2; language=en")
    assert call("COEF", options="seed=2")[1][4] != call("COEF")[1][4]


@pytest.mark.parametrize(("size", "runs"), [(25, 5000), (40, 2000), (100, 500)])
def test_only_a_large_model_has_fewer_resamples_by_default(size, runs):
    rng = np.random.default_rng(0)
    values = rng.standard_normal((40, 1)) + rng.standard_normal((40, 2 * size))
    cells = [[f"q{j}" for j in range(2 * size)], *values.tolist()]
    model = [["A", f"q0:q{size - 1}", None], ["B", f"q{size}:q{2 * size - 1}", "A"]]
    assert dict(xlpls.call("PATH_SUMMARY", cells, model))["runs"] == runs
