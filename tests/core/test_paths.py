"""The batched bootstrap of path models: it equals refitting, and its tests hold their level."""

import numpy as np
import pytest

from tests.support import assert_close
from xlpls.core.block import Block
from xlpls.core.paths import bootstrap, fitting
from xlpls.core.paths.bootstrap import infer, resample, unequal_p
from xlpls.core.paths.fitting import Design, fit_paths, inverse


def design(formative=(False, False, False)):
    """A and B predict C."""
    return Design(np.full(3, 3), np.array([[0, 2], [1, 2]]), np.array(formative), False)


def ratings(rng, rows, path):
    """Three ratings of each construct. `path` is the true one from A."""
    a, b, noise = rng.standard_normal((3, rows))
    constructs = np.column_stack([a, b, path * a + 0.5 * b + 0.8 * noise])
    opinions = 0.8 * np.repeat(constructs, 3, axis=1) + 0.6 * rng.standard_normal((rows, 9))
    return np.clip(np.round(4 + 1.3 * opinions), 1, 7)


def resampled(values, runs, seed=0, weights=None, kind=None):
    x = Block.of(values, weights)
    return resample(x, fit_paths(x.correlations, kind or design()), runs, seed)


@pytest.mark.parametrize("formative", [(False, False, False), (True, False, True)])
def test_each_resample_is_the_fit_to_its_rows(monkeypatch, formative):
    rng = np.random.default_rng(1)
    values, weights = ratings(rng, 150, 0.5), rng.uniform(0.5, 2, 150)
    counts = rng.multinomial(150, np.full(150, 1 / 150), 12)
    monkeypatch.setattr(bootstrap, "_counts", lambda *_: counts.astype(float))
    found = resampled(values, 12, weights=weights, kind=design(formative))
    for k, own in enumerate(counts):
        covariances = np.cov(values.T, fweights=own, aweights=weights)
        spread = np.sqrt(covariances.diagonal())
        fit = fit_paths(covariances / np.outer(spread, spread), design(formative))
        assert_close(found.coefficients[k], fit.coefficients, 1e-5)
        assert_close(found.weights[k], fit.weights, 1e-5)


def test_a_true_path_of_zero_is_called_significant_about_5_percent_of_the_time():
    """Of 600 samples, that is 30 give or take 5.3. A path of 0.5 is never missed."""
    rng = np.random.default_rng(2)
    p = [infer(resampled(ratings(rng, 200, 0), 199, seed).coefficients).p for seed in range(600)]
    null, real = np.sum(np.array(p) <= 0.05, axis=0)
    assert 18 <= null <= 42
    assert real == 600


def test_groups_of_rows_give_the_errors_that_single_rows_do(monkeypatch):
    values = ratings(np.random.default_rng(3), 4000, 0.3)
    values = values[values.sum(axis=1).argsort()]  # groups of neighbours would be far too alike
    single = resampled(values, 2000)
    monkeypatch.setattr(bootstrap, "_MOST_PRODUCTS", 0)
    grouped = resampled(values, 2000)
    assert (single.units, grouped.units) == (4000, 1000)
    np.testing.assert_allclose(
        infer(grouped.coefficients).error, infer(single.coefficients).error, rtol=0.1
    )


def test_resamples_that_do_not_converge_are_counted(monkeypatch):
    x = Block.of(ratings(np.random.default_rng(4), 100, 0.3))
    fit = fit_paths(x.correlations, design())
    monkeypatch.setattr(fitting, "MOST_ITERATIONS", 5)
    found = resample(x, fit, 300, 0)
    assert 0 < found.failed == 300 - len(found) < 300


def test_p_and_the_limits_agree():
    draws = np.arange(1, 1000)[:, None] - np.arange(20, 30) - 0.5
    found = infer(draws)
    assert (found.p <= 0.05).tolist() == (found.lower > 0).tolist() == [True] * 5 + [False] * 5


@pytest.mark.parametrize("runs", [2, 30, 999, 1000])
def test_the_limits_are_weibulls_percentiles(runs):
    draws = np.random.default_rng(runs).standard_normal((runs, 3))
    assert_close(infer(draws)[2:], np.quantile(draws, [0.025, 0.975], axis=0, method="weibull"))


def test_unequal_estimates_are_tested_as_by_z():
    p = unequal_p(
        np.array([[0.98, 0, np.nan], [1, np.nan, np.nan]]),
        np.array([[0.3, 0.4, np.nan], [1, np.nan, np.nan]]),
    )
    np.testing.assert_allclose(p, [0.05, np.nan], atol=1e-5)


def test_a_singular_matrix_does_not_stop_its_stack():
    good = np.corrcoef(np.random.default_rng(5).standard_normal((4, 9)))
    found = inverse(np.array([good, np.ones((4, 4))]))
    assert_close(found[0], np.linalg.inv(good))
    assert np.isnan(found[1]).all()
