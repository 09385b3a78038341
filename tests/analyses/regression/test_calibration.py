"""Doubtful rows, test sets, intervals and new samples say what is true of the data."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import xlpls
from tests.support import assert_close, cells, made_up, numbers, sample
from xlpls import InputError

WHEAT, NEW_WHEAT = sample("spectra"), sample("spectra_new")


def findings(name, *arguments):
    return [f"{topic}: {text}" for topic, text in xlpls.call(name, *arguments)[1:]]


def said(sentences, *parts):
    return any(all(part in sentence for part in parts) for sentence in sentences)


def frames(seed, rows, width=12, responses=1, noise=0.2):
    y, x = made_up(seed, rows, width, responses, noise)
    return pd.DataFrame(y).add_prefix("y"), pd.DataFrame(x).add_prefix("v")


# Doubtful rows


@pytest.mark.parametrize("weighted", [False, True])
def test_leverage_and_studentised_residuals_are_those_of_a_regression_on_the_scores(weighted):
    y, x = frames(0, 30, responses=2)
    weights = np.random.default_rng(0).uniform(0.5, 3, 30) if weighted else np.ones(30)
    model = xlpls.pls(y, x, 3, weights=weights)
    design = np.column_stack([np.ones(30), model.scores()]) * np.sqrt(weights)[:, None]
    hat = design @ np.linalg.pinv(design)
    left = (np.eye(30) - hat) @ (y["y1"] * np.sqrt(weights))
    found = model.diagnostics(response="y1")
    assert_close(found["Leverage"], hat.diagonal())
    expected = left / np.sqrt(left @ left / 26 * (1 - hat.diagonal()))
    assert_close(found["Studentised residual"], expected)


@pytest.mark.parametrize("family", ["PLS", "PCR"])
@pytest.mark.parametrize("ncomp", [None, 12])
@pytest.mark.parametrize("mistakes", [{7: 10}, {7: 0.1}, {7: 10, 21: 10, 40: 10}])
def test_mistyped_values_are_flagged_and_named(family, ncomp, mistakes):
    data, column = [list(row) for row in WHEAT], WHEAT[0].index("Protein")
    for row, factor in mistakes.items():
        data[row][column] *= factor
    arguments = data, data, ncomp, None, "y=Protein; pretreat=snv"
    flags = numbers(f"{family}_DIAGNOSTICS", *arguments)[:, -1]
    assert set(np.flatnonzero(flags) + 1) == set(mistakes)
    names = [data[row][data[0].index("Sample")] for row in mistakes]
    sentences = findings(f"{family}_FINDINGS", *arguments)
    assert said(sentences[:1], *names, "inflates")
    assert said(sentences, "exclude_rows=", *names)


def test_only_a_slip_is_to_be_left_out_beside_the_rows_that_already_are():
    y, x = frames(0, 200, noise=0.01)
    y["y0"] += 0.05 * stats.t.ppf(np.linspace(0.002, 0.998, 200), 2.5)  # long tails, and no slip
    told = xlpls.pls(y, x).findings()["Finding"]
    assert "need not be a mistake" in told["Poor fit"]
    assert not said(told, "exclude_rows=")
    assert not said(told, "inflates")
    y.loc[50, "y0"] += 20
    told = xlpls.pls(y, x, exclude_rows="101").findings()["Finding"].tolist()
    assert "inflates" in told[0]
    assert "Also" not in told[0]
    assert said(told, "exclude_rows=101,50.")


def test_a_row_is_not_advised_by_a_number_that_is_another_rows_label():
    y, x = frames(0, 30)
    y.loc[4, "y0"] += 20
    x["Lot"] = np.arange(30) // 2 + 1
    told = xlpls.pls(y, x, id="Lot", replicates="none").findings()["Finding"]
    assert said(told, "exclude_rows=3.")


def test_rows_lost_to_one_of_several_responses_lead_the_findings():
    y, x = frames(0, 40, responses=2)
    y.loc[:14, "y1"] = np.nan
    assert xlpls.pls(y, x).findings().iloc[0, 0].startswith("15 of 40 rows were dropped since")
    assert not said(xlpls.pls(y["y1"], x).findings()["Finding"], "dropped since")


def test_clean_data_rarely_has_a_doubtful_row():
    found = [xlpls.pls(*frames(seed, 40)).diagnostics()["Outlier"].any() for seed in range(100)]
    assert sum(found) <= 12


def test_an_exact_fit_has_no_doubtful_row():
    _y, x = frames(0, 20, 4)
    assert not xlpls.pls(x.sum(axis=1), x, 4).diagnostics()["Outlier"].any()


# The test set


def test_figures_of_merit_skip_each_responses_gaps():
    y, x = frames(1, 50, responses=2)
    model, measured = xlpls.pls(y[:30], x[:30], 3), y[30:].copy()
    measured.iloc[:4, 1] = np.nan
    found, predicted = model.test(measured, x[30:]), model.predict(x[30:])
    for name in y:
        known = measured[name].dropna()
        errors = predicted.loc[known.index, name] - known
        expected = [
            len(known),
            np.sqrt((errors**2).mean()),
            errors.mean(),
            errors.std(),
            stats.linregress(known, known + errors).slope,
            1 - (errors**2).sum() / ((known - known.mean()) ** 2).sum(),
            known.std() / errors.std(),
        ]
        assert found[name].tolist() == pytest.approx(expected)


def test_marked_rows_one_table_and_two_ranges_are_the_same_test_set():
    y, x = frames(2, 40)
    model = xlpls.pcr(y[:30], x[:30], pretreat="msc")
    expected = model.test(y[30:], x[30:])
    assert_close(model.test(y.join(x)[30:]), expected)
    assert_close(xlpls.pcr(y, x, pretreat="msc", test=np.arange(40) >= 30).test(), expected)
    with pytest.raises(InputError, match="no test set"):
        model.test(x[30:])


@pytest.mark.parametrize(("shift", "words"), [(5, "too low (bias)"), (-5, "too high (bias)")])
def test_a_bias_leads_the_findings(shift, words):
    y, x = frames(3, 60)
    new = (y + shift).join(x)[40:]
    first = xlpls.pls(y[:40], x[:40]).new_findings(new).iloc[0, 0]
    assert words in first
    assert float(first.split("run ")[1].split()[0]) == pytest.approx(5, abs=0.2)


def test_a_test_set_may_hold_only_some_responses_and_none_is_remarked():
    y, x = frames(1, 50, responses=2)
    model = xlpls.pls(y[:30], x[:30], 3)
    found = model.test(x[30:].join(y["y1"]))
    assert found.loc["n"].tolist() == [0, 20]
    assert_close(found["y1"], model.test(y[30:], x[30:])["y1"])
    assert said(model.new_findings(x[30:].join(y["y1"]))["Finding"], "On 20 test samples, y1")
    assert said(model.new_findings(x[30:])["Finding"], "no measured values", "y0, y1")


@pytest.mark.parametrize("noise", [0, 0.02])
def test_a_test_on_samples_that_the_model_has_seen_gets_a_caution(noise):
    y, x = frames(3, 60)
    model = xlpls.pls(y[:40], x[:40])
    again = y.join(x + np.random.default_rng(0).normal(0, noise, x.shape))
    assert said(model.new_findings(again[25:45])["Finding"], "among the known rows")
    assert not said(model.new_findings(again[40:])["Finding"], "among the known rows")


def test_a_class_that_test_samples_share_with_known_ones_is_no_repeat():
    _y, x = frames(3, 60)
    kinds = pd.DataFrame({"Kind": ["a", "b"] * 30})
    table = kinds.join(x.add(np.arange(60) % 2 * 500, axis=0))
    model = xlpls.pls(kinds[:40], table[x.columns][:40], 2)
    assert said(model.new_findings(table[:20])["Finding"], "among the known rows")
    assert not said(model.new_findings(table[40:])["Finding"], "among the known rows")


def test_a_slip_and_a_gap_in_the_test_set_are_told():
    y, x = frames(3, 60)
    model, new = xlpls.pls(y[:40], x[:40]), y.join(x)[40:]
    assert not said(model.new_findings(new)["Finding"], "Most of that")
    without = model.test(new.drop([45, 50])).loc["RMSEP"].item()
    new.loc[[45, 50], "y0"] = 70, np.nan
    told = model.new_findings(new)["Finding"]
    assert said(told, "from 45, given as 70", f"error is {without:.3g}", "no measured number: 1.")


def test_a_column_that_leaves_no_new_sample_is_named():
    y, x = frames(3, 60)
    told = xlpls.pls(y[:40], x[:40]).new_findings(x[40:].assign(v5=np.nan))
    assert "v5 lacks the most" in told.iloc[0, 0]


def test_one_test_sample_gives_what_one_can():
    y, x = frames(4, 21)
    found = xlpls.pls(y[:20], x[:20]).test(y[20:], x[20:])["y0"]
    assert found.isna().tolist() == [False] * 3 + [True] * 4


# Intervals


@pytest.mark.parametrize(
    ("rows", "width", "alpha"), [(25, 60, 0.05), (120, 8, 0.05), (60, 20, 0.2)]
)
@pytest.mark.parametrize("fit", [xlpls.pls, xlpls.pcr])
def test_intervals_cover_their_share(fit, rows, width, alpha):
    inside = []
    for seed in range(80):
        y, x = made_up(seed, rows + 50, width)
        _middle, low, high = fit(y[:rows], x[:rows], alpha=alpha).interval(x[rows:]).to_numpy().T
        inside.append(np.mean((low < y[rows:, 0]) & (y[rows:, 0] < high)))
    assert np.mean(inside) == pytest.approx(1 - alpha, abs=0.02)


def test_an_interval_widens_away_from_the_known_samples():
    y, x = made_up(0, 40, 10)
    new = x.mean(axis=0) + np.outer([0, 1, 10], x[0] - x.mean(axis=0))
    limits = xlpls.pls(y, x, 3).interval(new).to_numpy()
    assert (np.diff(limits[:, 2] - limits[:, 1]) > 0).all()


# Monitoring


@pytest.mark.parametrize("family", ["PCA", "PLS", "PCR"])
def test_a_new_rows_contributions_add_up_to_its_distances(family):
    known = [WHEAT] if family == "PCA" else [WHEAT, WHEAT]
    options = (
        f"{'exclude' if family == 'PCA' else 'y'}=Protein; pretreat=snv; row={NEW_WHEAT[3][0]}"
    )
    arguments = *known, NEW_WHEAT, 3, None, options
    parts = numbers(f"{family}_NEW_CONTRIBUTIONS", *arguments)
    assert parts.sum(axis=0) == pytest.approx(numbers(f"{family}_NEW_OUTLIERS", *arguments)[2, :2])


def test_a_fault_is_counted_dated_and_blamed():
    _y, x = made_up(5, 300, 10, noise=0.2)
    x[240:, 6] += 3 * x[:, 6].std()
    arguments = cells(x[:200]), cells(x[200:]), 3
    count = int(numbers("PCA_NEW_OUTLIERS", *arguments)[:, -1].sum())
    sentences = findings("PCA_NEW_FINDINGS", *arguments)
    assert count >= 60
    assert said(sentences, f"{count} of the 100", "most in x7")
    assert said(sentences, "changed at no. 41")


@pytest.mark.parametrize(("first", "last"), [(20, 20), (20, 25)])
def test_in_spectra_a_band_is_blamed(first, last):
    new = [list(row) for row in NEW_WHEAT]
    for row in new[1:]:
        row[first : last + 1] = [value + 0.05 for value in row[first : last + 1]]
    band = "–".join(dict.fromkeys([new[0][first], new[0][last]]))
    sentences = findings("PLS_NEW_FINDINGS", WHEAT, WHEAT, new, None, None, "y=Protein")
    assert said(sentences, f"most in {band} (")


def test_no_variable_is_blamed_where_all_differ_alike():
    rows = np.random.default_rng(0).normal(size=(150, 40))
    sentences = findings("PCA_NEW_FINDINGS", cells(rows[:100]), cells(2 * rows[100:]), 3)
    assert said(sentences, "50 of the 50", "spread over many")


def test_usual_new_rows_raise_no_alarm():
    _y, x = made_up(5, 300, 10, noise=0.2)
    sentences = findings("PCA_NEW_FINDINGS", cells(x[:200]), cells(x[200:]), 3)
    assert said(sentences, "New samples", "about as many as chance")
    assert not said(sentences, "changed")


def test_new_samples_that_do_not_fit_hide_no_other_finding():
    arguments = None, None, "y=Protein"
    usual = findings("PLS_FINDINGS", WHEAT, WHEAT, *arguments)
    assert findings("PLS_NEW_FINDINGS", WHEAT, WHEAT, [[None], [None]], *arguments) == usual
    caution, *rest = findings("PLS_NEW_FINDINGS", WHEAT, WHEAT, sample("iris"), *arguments)
    assert "lacks columns" in caution
    assert rest == usual


def test_zeros_are_replaced_from_the_training_rows_alone():
    y, x = made_up(5, 30, 4)
    x = np.exp(x / 10)
    x[[2, 27], 0], x[25, 0] = 0.0, 1e-6  # the least value is a test row's
    filled = np.where(x == 0, 0.65 * np.delete(x[:20, 0], 2).min(), x)
    expected = xlpls.pls(y[:20], np.log10(filled[:20]), 2)
    marked = np.column_stack([x, np.arange(30) >= 20])
    model = xlpls.pls(y, marked, 2, pretreat="log", zeros="replace", test="X5")
    assert_close(model.coef(), expected.coef())
    assert_close(model.test_fitted().iloc[:, [1]], expected.predict(np.log10(filled[20:])))


def test_the_findings_state_the_window_and_the_derivative():
    options = "y=Protein; pretreat=snv; derivative=2; window=9"
    sentences = findings("PLS_FINDINGS", WHEAT, WHEAT, 3, None, options)
    assert said(sentences, "snv, Savitzky-Golay derivative 2 (window 9, polynomial order 2)")
