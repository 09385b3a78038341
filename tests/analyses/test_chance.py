"""Seeded simulations: limits and tests hold their level, and noise shows no skill."""

import numpy as np
import pytest

import xlpls
from tests.support import made_up


@pytest.mark.parametrize("fit", [lambda y, x: xlpls.pca(x, 3), lambda y, x: xlpls.pls(y, x, 3)])
@pytest.mark.parametrize(("rows", "columns"), [(200, 12), (50, 100)])
def test_each_limit_flags_about_5_percent_of_clean_rows(fit, rows, columns):
    own, new = [], []
    for seed in range(40):
        y, x = made_up(seed, 2 * rows, columns)
        model = fit(y[:rows], x[:rows])
        own.append(model.outliers().to_numpy())
        new.append(model.new_outliers(x[rows:]).to_numpy())
    for table in (np.vstack(own), np.vstack(new)):
        assert (table[:, :2] > table[:, 2:4]).mean(axis=0) == pytest.approx([0.05, 0.05], abs=0.02)


def test_selection_inside_cross_validation_finds_no_skill_in_noise():
    inside, outside = [], []
    for seed in range(15):
        rng = np.random.default_rng(seed)
        y, x = rng.normal(size=40), rng.normal(size=(40, 200))
        folds = np.random.default_rng(1).permutation(40) % 5
        model = xlpls.pls(y, x, 2, folds=folds)
        inside.append(model.regression_compare().iloc[3, 2] / y.std())
        chosen = model.vip()["VIP"].to_numpy() >= 1
        outside.append(xlpls.pcr(y, x[:, chosen], 2, folds=folds).rmsep().iloc[2, 1] / y.std())
    assert np.mean(inside) > 1
    assert np.mean(outside) < 0.8  # what selecting first would claim


def test_the_permutation_test_tells_signal_from_noise():
    def p(y, x):
        return xlpls.pls(y, x, 2).permutation(runs=39).loc["p", "Value"]

    assert p(*made_up(1, 40, 6)) == 1 / 40
    noise = [
        p(*np.hsplit(np.random.default_rng(seed).normal(size=(25, 6)), [1])) for seed in range(40)
    ]
    assert np.mean(noise) == pytest.approx(0.5, abs=0.1)


def test_parallel_analysis_counts_the_factors():
    def count(x):
        return xlpls.pca(x).ncomp().loc["Parallel analysis", "Components"]

    noise = [count(np.random.default_rng(seed).normal(size=(60, 8))) for seed in range(300)]
    assert np.mean(np.array(noise) > 0) == pytest.approx(0.05, abs=0.03)
    assert count(made_up(1, 300, 20)[1]) == count(made_up(1, 40, 200)[1]) == 3
