"""The variables that tell classes apart, and the ROC curve."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import roc_auc_score, roc_curve

import xlpls
from tests.support import assert_close
from xlpls.core.validation.classes import Classification


def groups(count, rows=36):
    rng, true = np.random.default_rng(count), np.arange(rows) % count
    x = rng.lognormal(0.5 * np.outer(true, np.arange(12) < 3), 0.3 + 0.2 * true[:, None])
    return pd.Series(np.array(list("abc"))[true]), x, true


def test_two_classes_are_tested_on_treated_values_and_averaged_on_raw_ones():
    y, x, true = groups(2)
    x[true == 0, 4] = 0.2  # all below one detection limit
    model = xlpls.pls(y, np.column_stack([x, np.ones(36)]), 2, pretreat="log")
    first, second = np.log(x[true == 0]), np.log(x[true == 1])
    moments = [m for g in (first, second) for m in (g.mean(0), g.std(0, ddof=1), 18)]
    p = stats.ttest_ind_from_stats(*moments, equal_var=False).pvalue
    means = x[true == 0].mean(0), x[true == 1].mean(0)
    expected = [model.vip()[:12], p, stats.false_discovery_control(p), *means, means[1] / means[0]]
    found = model.markers()
    assert list(found) == ["VIP", "p", "q", "Mean of a", "Mean of b", "b / a"]
    np.testing.assert_allclose(found[:12], np.column_stack(expected), 1e-8)
    assert found.iloc[12, 1:3].isna().all()


def test_three_classes_get_welchs_anova():
    """R: oneway.test(weight ~ group, PlantGrowth)."""
    weights = [4.17, 5.58, 5.18, 6.11, 4.5, 4.61, 5.17, 4.53, 5.33, 5.14]
    weights += [4.81, 4.17, 4.41, 3.59, 5.87, 3.83, 6.03, 4.89, 4.32, 4.69]
    weights += [6.31, 5.12, 5.54, 5.5, 5.37, 5.29, 4.92, 6.15, 5.8, 5.26]
    found = xlpls.pls(pd.Series(np.repeat(list("abc"), 10)), np.array(weights), 1).markers()
    assert found.iloc[0].tolist() == pytest.approx([1, 0.01739, 0.01739, 5.032, 4.661, 5.526], 1e-3)


def test_replicates_count_once():
    y, x, _true = groups(2)
    twice = pd.DataFrame(x.repeat(2, axis=0)).assign(Sample=np.arange(72) // 2)
    found = xlpls.pls(pd.Series(y.to_numpy().repeat(2)), twice, 2, replicates="Sample").markers()
    assert_close(found["p"], xlpls.pls(y, x, 2).markers()["p"])


def test_opls_vip_is_in_proportion_to_the_covariance_with_the_predictive_score():
    y, x, _true = groups(2)
    model = xlpls.pls(y, x, 3)
    covariances = np.abs(stats.zscore(x).T @ model.opls_scores().iloc[:, 0].to_numpy())
    assert_close(model.opls_vip().iloc[:, 0], covariances / np.sqrt(np.mean(covariances**2)))


def test_a_spectrum_names_the_band_that_parts_the_classes_and_not_the_one_that_corrects_it():
    rng, axis, ill = np.random.default_rng(0), np.arange(1000, 1600, 2), np.arange(80) % 2
    marker, correcting = (np.exp(-(((axis - peak) / 5) ** 2)) for peak in (1300, 1316))
    shared = np.repeat(rng.normal(size=40), 2)
    x = np.outer(shared + ill, marker) + np.outer(shared, correcting) * 0.7
    x += 1 + rng.normal(0, 0.02, x.shape) + np.outer(shared, np.ones(300)) * 0.05
    y = pd.Series(np.array(["well", "ill"])[ill])
    text = xlpls.pls(y, pd.DataFrame(x, columns=axis), 3, False).findings().loc["Markers"].item()
    best = axis[np.abs(stats.ttest_ind(x[ill == 0], x[ill == 1]).statistic).argmax()]
    assert f"ill has more {best}" in text


def test_tied_rows_count_half_in_the_auc():
    rng = np.random.default_rng(0)
    true, weights = np.arange(40) % 2, rng.uniform(1, 3, 40)
    scores = rng.integers(3, size=40) + true * rng.integers(2, size=40)
    evidence = np.column_stack([np.zeros(40), scores])
    found = Classification(true, evidence, weights, np.array([True, True]))
    assert_close(found.auc, [roc_auc_score(true, scores, sample_weight=weights)] * 2)
    curve = roc_curve(true, scores, sample_weight=weights, drop_intermediate=False)
    assert_close(found.roc(1), np.column_stack(curve[:2]))
