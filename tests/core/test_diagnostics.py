"""Checks of a table or a model: factorability, residuals, y outliers, and what counts as noise."""

import numpy as np
import pytest

import xlpls
from tests.support import assert_close, made_up, sample
from xlpls.core.block import Block, Scaling
from xlpls.core.covariance import cross_svd
from xlpls.core.factors import sampling_adequacy, sphericity
from xlpls.core.imputation import fit_imputer
from xlpls.core.regression import Problem
from xlpls.core.residuals import studentised
from xlpls.core.validation.cross import cross_validate
from xlpls.core.validation.split import Split
from xlpls.core.validation.y_outliers import find_y_outliers


def test_kmo_and_bartletts_test_of_iris_are_those_of_rs_psych():
    x = Block.of(np.array(sample("iris", slice(4))[1:]))
    overall, each = sampling_adequacy(x.correlations)
    assert_close([overall, *each], [0.540077, 0.584060, 0.269575, 0.530748, 0.634207], 1e-5)
    assert sphericity(x.correlations, x) == pytest.approx((706.9592, 6, 1.92268e-149), 1e-5, 0)


def y_outliers(y, x, ncomp):
    split = Split(Problem(x, y), np.arange(len(y)))
    return find_y_outliers(split, split.fit(ncomp), cross_validate(split, ncomp), 0, 0.05)


def test_y_outliers_are_judged_by_the_model_that_predicts_best():
    y, x = made_up(1, 40, 3, noise=0.05)
    hat = np.column_stack([np.ones(40), x]) @ np.linalg.pinv(np.column_stack([np.ones(40), x]))
    assert_close(y_outliers(y, x, 3).errors, (hat @ y - y)[:, 0] / (1 - hat.diagonal()))


def test_a_gross_error_is_set_aside_before_the_other_rows_are_judged():
    y, x = made_up(1, 40, 3, noise=0.05)
    clean = y_outliers(y[1:], x[1:], 3)
    y[0] += 100
    found = y_outliers(y, x, 3)
    assert (found.gross.tolist(), found.inflate_error) == ([0], True)
    assert_close(found.errors[1:], clean.errors)


@pytest.mark.parametrize("unit", [1e-30, 1, 1e30])
def test_an_exact_fit_has_no_studentised_residuals_in_any_unit(unit):
    y, x = made_up(2, 20, 3)
    assert np.isnan(studentised(Problem(x, unit * x[:, :1]).fit(3))).all()
    assert np.isfinite(studentised(Problem(x, unit * y).fit(3))).all()


@pytest.mark.parametrize("unit", [1e-20, 1, 1e20])
def test_a_repeated_response_adds_no_singular_value_in_any_unit(unit):
    y, x = made_up(2, 20, 5)
    blocks = (Block.of(part, None, Scaling.NONE) for part in (x, unit * y * [1, 3, 7]))
    assert len(cross_svd(*blocks)[2]) == 1


@pytest.mark.parametrize("fit", [xlpls.pls, xlpls.pcr])
def test_a_total_kept_to_twelve_digits_is_no_further_component(fit):
    y, x = made_up(3, 30, 3)
    x = np.column_stack([x, x.sum(axis=1).round(11)])
    with pytest.raises(xlpls.InputError, match="has only 3"):
        fit(y, x, 4).coef()


@pytest.mark.parametrize("factors", [1, 3, 5])
def test_imputation_finds_the_number_of_factors(factors):
    rng = np.random.default_rng(factors)
    x = rng.normal(size=(200, factors)) @ rng.choice([-1, 1], (factors, 20))
    x += rng.normal(0, 0.5, x.shape)
    x[0, 0] = np.nan
    assert fit_imputer(x, None).axes.shape[1] == factors


@pytest.mark.parametrize("step", ["snv", "msc"])
def test_a_scatter_correction_needs_three_columns(step):
    y, x = made_up(4, 12, 3)
    assert np.isfinite(xlpls.pls(y, x, 1, pretreat=step).coef()).all(axis=None)
    with pytest.raises(xlpls.InputError, match="at least 3"):
        xlpls.pls(y, x[:, :2], 1, pretreat=step).coef()
