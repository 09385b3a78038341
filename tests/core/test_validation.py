"""Cross-validation of all folds together equals refitting each fold."""

from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.cross_decomposition import PLSRegression
from sklearn.model_selection import LeaveOneOut, cross_val_predict

import xlpls
from tests.support import assert_close, made_up
from xlpls.core.block import Scaling
from xlpls.core.methods import METHODS, PCR
from xlpls.core.methods.dominant import dominant_vectors
from xlpls.core.methods.lanczos import steps_needed
from xlpls.core.regression import Problem
from xlpls.core.validation.cross import cross_validate
from xlpls.core.validation.fold_assignment import at_random
from xlpls.core.validation.permutation import permuted_q2
from xlpls.core.validation.split import Split
from xlpls.core.validation.wide_data import worth_reducing

every_method = pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)
every_scaling = pytest.mark.parametrize("scaling", Scaling)


def assert_equals_refitting(problem, folds, ncomp):
    errors = np.empty((len(folds), ncomp, problem.y.shape[1]))
    weights = np.ones(len(folds)) if problem.weights is None else problem.weights
    on_all_rows = np.zeros(errors.shape[1:])
    for fold in np.unique(folds):
        held = np.flatnonzero(folds == fold)
        for a in range(ncomp):
            missed = problem.holding_out(held)[0].fit(a + 1).predict(problem.x) - problem.y
            errors[held, a] = missed[held]
            on_all_rows[a] += weights[held].sum() * np.average(missed**2, 0, weights)
    found = cross_validate(Split(problem, folds), ncomp)
    # Each row is judged on its own scale, so that an outlier's error can't hide the others'.
    sizes = np.abs(errors).max(axis=(1, 2), keepdims=True) + np.median(np.abs(errors))
    assert_close(found.errors[:, 1:] / sizes, errors / sizes)
    assert_close(found.squares[1:], np.average(errors**2, 0, weights))
    assert_close(found.bias[1:] + 1, np.average(errors, 0, weights) + 1)
    assert_close(found.fold_squares[1:], on_all_rows / weights.sum())


@every_method
@given(
    seed=st.integers(0, 10_000),
    size=st.sampled_from(
        [(14, 4, 14), (23, 6, 4), (12, 30, 12), (17, 30, 3), (1501, 5, 3), (211, 10, 67)]
    ),
    responses=st.integers(1, 3),
    scaling=st.sampled_from(Scaling),
    weighted=st.booleans(),
)
def test_any_data(method, seed, size, responses, scaling, weighted):
    rows, columns, count = size
    y, x = made_up(seed, rows, columns, responses)
    weights = np.random.default_rng(seed).uniform(0.2, 3, rows) if weighted else None
    problem = Problem(x, y, weights, method, scaling)
    assert_equals_refitting(problem, at_random(np.arange(rows), count, seed), 4)


@every_method
@pytest.mark.parametrize("weighted", [True, False])
@pytest.mark.parametrize("awkward", [True, False])
@pytest.mark.parametrize("count", [4, 120])
def test_a_fit_from_the_folds_products_equals_a_direct_one(method, weighted, awkward, count):
    y, x = made_up(4, 1501, 7, 2)
    if awkward:
        x[:, 1], x[:, 2], x[:, 3], y[:, 0] = 7, x[:, 0] - x[:, 4], x[:, 3] + 1e7, x[:, 5] * 2
    weights = np.random.default_rng(4).uniform(0.2, 3, 1501) if weighted else None
    direct, shared = (Problem(x, y, weights, method) for _ in range(2))
    folds = at_random(np.arange(1501), count, 4)
    split = Split(shared, folds)
    assert split.shortens
    assert split.compresses == (count == 4)
    assert split.fit(7).ncomp == direct.fit(7).ncomp == (5 if awkward else 7)
    assert_close(split.fit(7).coefficients, direct.fit(7).coefficients)
    assert_equals_refitting(shared, folds, 4)


@every_scaling
@pytest.mark.parametrize(("rows", "columns", "count"), [(70, 150, 70), (70, 150, 4), (900, 80, 3)])
def test_pcr_by_iteration(scaling, rows, columns, count):
    y, x = made_up(5, rows, columns, 2)
    x[:, 0], x[9] = 1.0, 3 * x[9] - 2 * x.mean(axis=0)
    weights = np.random.default_rng(5).uniform(0.2, 3, rows)
    problem = Problem(x, y, weights, PCR, scaling)
    assert steps_needed(problem.x_block.eigen[0], 3)
    assert_equals_refitting(problem, at_random(np.arange(rows), count, 5), 3)


def test_pcr_refits_where_iteration_stops_short(monkeypatch):
    monkeypatch.setattr("xlpls.core.methods.pcr.steps_needed", lambda spectrum, count: 4)
    y, x = made_up(5, 40, 60)
    assert_equals_refitting(Problem(x, y, method=PCR), np.arange(40), 4)


def test_iteration_is_not_trusted_with_a_repeated_eigenvalue():
    noise = np.full(100, 0.01)
    assert steps_needed(np.array([9, 5, 4, 2, *noise]), 3)
    assert steps_needed(np.array([9, 5, 5, 2, *noise]), 3) is None


@every_method
@every_scaling
@pytest.mark.parametrize(("rows", "columns", "responses"), [(30, 6, 1), (12, 20, 3), (5, 3, 2)])
def test_shuffles_together_equal_each_alone(monkeypatch, method, scaling, rows, columns, responses):
    monkeypatch.setattr("xlpls.core.arrays.CHUNK", 200)
    y, x = made_up(6, rows, columns, responses)
    weights, folds = np.linspace(0.5, 2, rows), at_random(np.arange(rows), 3, 6)
    rng, alone = np.random.default_rng(9), []
    for shuffled in [y, *(rng.permutation(y) for _ in range(20))]:
        problem = Problem(x, shuffled, weights, method, scaling)
        alone.append(cross_validate(Split(problem, folds), 3).pooled_q2(problem.y_block.sd).max())
    problem = Problem(x, y, weights, method, scaling)
    assert_close(
        permuted_q2(
            Split(problem, folds), 3, 20, partial(np.random.default_rng(9).permutation, problem.y)
        ),
        alone,
    )


@every_method
def test_fewer_shuffles_than_folds_give_the_same_as_more(method):
    y, x = made_up(6, 30, 6, 2)
    problem, folds = Problem(x, y, method=method), np.arange(30)
    few, many = (
        permuted_q2(
            Split(problem, folds), 3, runs, partial(np.random.default_rng(9).permutation, problem.y)
        )
        for runs in (10, 40)
    )
    assert_close(few, many[:11])


@every_method
@pytest.mark.parametrize("outlier", [1e2, 1e3, 1e5, 1e7, 1e9])
def test_a_row_that_dominates_a_column(method, outlier):
    y, x = made_up(1, 20, 4)
    x[3, 1] = outlier
    assert_equals_refitting(Problem(x, y, method=method), np.arange(20), 3)


@every_method
@every_scaling
def test_columns_that_are_constant_within_one_fold(method, scaling):
    y, x = made_up(2, 20, 4, 2)
    x[:, 2], y[:, 1] = np.arange(20) == 7, np.arange(20) == 9
    assert_equals_refitting(Problem(x, y, None, method, scaling), np.arange(20), 4)


@every_method
def test_a_fold_with_no_varying_predictor_predicts_the_mean(method):
    y, x = np.array([[1.0], [2], [6], [9]]), np.array([[0.0], [0], [0], [1]])
    errors = cross_validate(Split(Problem(x, y, method=method), np.arange(4)), 1).errors
    assert errors[3, 1, 0] == pytest.approx(3 - 9)


def test_twenty_components_of_smooth_spectra_match_scikit_learn():
    rng = np.random.default_rng(3)
    x = rng.normal(size=(40, 150)).cumsum(axis=1).cumsum(axis=1)
    y = x[:, 40] - x[:, 45] + rng.normal(size=40)
    expected = cross_val_predict(PLSRegression(20), x, y, cv=LeaveOneOut())
    assert_close(xlpls.pls(y, x, 20).cv_fitted().iloc[:, 0], expected, 1e-8)


def test_the_default_largest_model_is_capped_by_the_folds_rank():
    y, x = made_up(4, 20, 4)
    x[:, 2] = np.arange(20) == 7
    assert list(xlpls.pls(y, x).q2().index) == [1, 2, 3]
    assert list(xlpls.pls(*made_up(4, 8, 30), cv=4).q2().index) == [1, 2, 3, 4, 5]
    assert len(xlpls.pls(*made_up(4, 40, 101)).q2()) == 20


def test_each_rule_finds_three_clear_factors_and_none_in_noise():
    rng = np.random.default_rng(5)
    factors = rng.normal(size=(120, 3)) * [9, 3, 1]
    x = factors @ rng.normal(size=(3, 20)) + 0.01 * rng.normal(size=(120, 20))
    y = factors @ [0.1, 0.4, 1] + 0.1 * rng.normal(size=120)
    assert xlpls.pcr(y, x).ncomp().iloc[1:, 0].tolist() == [3, 3]
    noise = xlpls.pls(rng.normal(size=120), x)
    assert noise.ncomp().iloc[1:, 0].tolist() == [0, 0]
    assert "chose 0 components" in noise.summary().loc["Note", "Value"]
    assert noise.scores().shape[1] == 1


@pytest.mark.parametrize("second", [0, 0.3, 0.9, 0.999, 1 - 1e-6])
@pytest.mark.parametrize("size", [2, 7, 40])
def test_the_dominant_vector_is_found_however_near_the_next_eigenvalue(size, second):
    rng = np.random.default_rng(size)
    vectors = np.linalg.qr(rng.normal(size=(200, size, size)))[0]
    vectors[0] = np.eye(size)[::-1]
    values = np.array([1, *np.linspace(second, 0, size - 1)]) * 10.0 ** rng.uniform(
        -99, 99, (200, 1)
    )
    found = dominant_vectors(vectors * values[:, None] @ vectors.mT)
    expected = vectors[:, :, 0] * np.sign(np.vecdot(found, vectors[:, :, 0]))[:, None]
    assert_close(found, expected, 1e-13 / (1 - second))


def test_many_responses_match_scikit_learn():
    y, x = made_up(8, 45, 30, 25, noise=0.01)
    expected = cross_val_predict(PLSRegression(6, tol=1e-26, max_iter=99_999), x, y, cv=45)
    assert_close(xlpls.pls(y, x, 6).cv_fitted() - y, expected - y, 1e-8)


def smooth_spectra(rows, columns):
    """Broad bands with almost no noise. Their 20th singular value is 1e-5 of the first."""
    rng = np.random.default_rng(3)
    places = np.linspace(0, 1, columns)
    bands = np.exp(-(((places - rng.uniform(size=(30, 1))) / 0.12) ** 2))
    amounts = rng.normal(size=(rows, 30))
    x = 3 + amounts @ bands + 1e-6 * rng.normal(size=(rows, columns))
    return amounts[:, :1] + 0.1 * rng.normal(size=(rows, 1)), x


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("shape", [(40, 400), (250, 60)])
def test_ill_conditioned_spectra_keep_their_digits(standardize, shape):
    y, x = smooth_spectra(*shape)
    expected = cross_val_predict(PLSRegression(20, scale=standardize), x, y, cv=LeaveOneOut())
    assert_close(xlpls.pls(y, x, 20, standardize).cv_fitted(), expected, 1e-8)


@every_method
@pytest.mark.parametrize("trouble", ["none", "repeated rows", "a huge row", "a huge column"])
def test_unscaled_wide_data_is_reduced_without_harm(method, trouble):
    y, x = made_up(9, 21, 300, 2)
    if trouble == "repeated rows":
        x[10:] = x[:11]
    if trouble == "a huge row":
        x[4] *= 1e5
    if trouble == "a huge column":
        # PLS keeps the small columns' digits beside any large one. An SVD does not.
        x[:, 7] *= 1e9 if method.guided_by_y else 1e5
    assert worth_reducing(x, 21, 4)
    weights = np.linspace(0.5, 2, 21)
    assert_equals_refitting(Problem(x, y, weights, method, Scaling.NONE), np.arange(21), 4)


@every_method
@pytest.mark.parametrize(
    ("columns", "sizes"), [(40, [1, 1, 2, 3, 3, 9]), (3, [1, 2, 900, 1500]), (5, [400, 3, 2])]
)
def test_folds_of_very_unequal_size(method, columns, sizes):
    folds = np.random.default_rng(1).permutation(np.repeat(np.arange(len(sizes)), sizes))
    y, x = made_up(10, len(folds), columns, 2)
    assert_equals_refitting(Problem(x, y, method=method), folds, 3)


def test_a_leave_one_out_permutation_test_counts_only_the_work_done():
    y, x = made_up(11, 8000, 60)
    assert xlpls.pls(y, x, 1, cv="loo").permutation(runs=4).loc["p", "Value"] == 1 / 5
    with pytest.raises(xlpls.InputError, match="past the limit"):
        xlpls.pls(y, x, 1, cv="loo").permutation(runs=9000)


@every_method
@pytest.mark.parametrize(("rows", "columns"), [(24, 3000), (400, 20)])
def test_components_past_those_that_explain_y(method, rows, columns):
    """Among unrelated columns, a few components leave nothing of y that x could explain."""
    x = np.random.default_rng(12).normal(size=(rows, columns))
    problem = Problem(x, x[:, :3].sum(axis=1, keepdims=True), method=method)
    assert_equals_refitting(problem, np.arange(rows) % 8, 19)
    assert cross_validate(Split(problem, np.arange(rows) % 8), 19).rank == 19


def plain_nipals_errors(y, x, held, ncomp, standardize):
    """Wold's algorithm, which deflates x itself and so forms no cross-products."""
    x = (x - x[~held].mean(axis=0)) / (x[~held].std(axis=0) if standardize else 1)
    left, errors = y - y[~held].mean(), []
    for _ in range(ncomp):
        score = x @ (left[~held] @ x[~held])
        score /= np.linalg.norm(score[~held])
        x = x - np.outer(score, score[~held] @ x[~held])
        left = left - score * (score[~held] @ left[~held])
        errors.append(-left[held])
    return np.transpose(errors)


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("count", [40, 5])
def test_smooth_spectra_keep_their_digits(standardize, count):
    rng, axis = np.random.default_rng(13), np.linspace(0, 1, 600)
    amounts = rng.uniform(1, 2, (40, 25))
    x = amounts @ np.exp(-(((axis - rng.random((25, 1))) / 0.15) ** 2))
    x += 1e-5 * rng.normal(size=x.shape)
    singular = np.linalg.svd(x - x.mean(axis=0), compute_uv=False)
    assert singular[0] / singular[19] > 1e5  # which XX′ would square, and lose ten digits
    y, folds = amounts[:, 0] + 0.01 * rng.normal(size=40), np.arange(40) % count
    problem = Problem(x, y[:, None], x_scaling=Scaling.of(standardize))
    errors = cross_validate(Split(problem, folds), 20).errors[:, 1:, 0]
    for held in folds == np.arange(count)[:, None]:
        assert_close(errors[held], plain_nipals_errors(y, x, held, 20, standardize), 1e-8)
