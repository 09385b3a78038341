"""What must hold for any data."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import xlpls
from tests.support import assert_close, made_up
from xlpls.core.block import Block, Scaling
from xlpls.core.pca import _by_iteration, fit_pca

seeds = st.integers(0, 10_000)
shapes = st.sampled_from([(12, 3), (30, 8), (10, 40), (400, 12)])
responses = st.integers(1, 3)
METHODS = {
    "kernel": xlpls.pls,
    "simpls": lambda *args, **options: xlpls.pls(*args, algorithm="simpls", **options),
    "pcr": xlpls.pcr,
}
every_method = pytest.mark.parametrize("fit", METHODS.values(), ids=METHODS)


def least_squares(y, x):
    return np.linalg.lstsq(np.column_stack([np.ones(len(x)), x]), y)[0]


@every_method
@given(seeds, shapes, responses, st.booleans())
def test_scores_are_orthogonal_and_rebuild_x(fit, seed, shape, count, standardize):
    y, x = made_up(seed, *shape, count)
    model = fit(y, x, min(shape[0] - 1, shape[1]), standardize)
    scores = model.scores().to_numpy()
    assert_close(np.corrcoef(scores.T), np.eye(scores.shape[1]), 1e-7)
    centred = (x - x.mean(axis=0)) / (x.std(axis=0, ddof=1) if standardize else 1)
    assert_close(scores @ model.loadings().to_numpy().T, centred, 1e-7)


@given(seeds, shapes)
def test_pca_scores_and_eigenvectors_rebuild_the_data(seed, shape):
    x = made_up(seed, *shape)[1]
    model = xlpls.pca(x, min(shape[0] - 1, shape[1]), False)
    scores = model.scores().to_numpy()
    assert_close(scores @ model.eigenvectors().to_numpy().T + x.mean(axis=0), x)
    assert_close(np.cov(scores.T), np.diag(model.variance()["Eigenvalue"]))


@every_method
@given(seeds, responses, st.booleans())
def test_all_components_give_least_squares(fit, seed, count, standardize):
    y, x = made_up(seed, 40, 6, count)
    assert_close(fit(y, x, 6, standardize).coef(), least_squares(y, x))


@every_method
@given(seeds, shapes, responses)
def test_row_order_does_not_matter(fit, seed, shape, count):
    y, x = made_up(seed, *shape, count)
    order = np.random.default_rng(seed).permutation(len(x))
    model, shuffled = fit(y, x, 3), fit(y[order], x[order], 3)
    assert_close(shuffled.scores(), model.scores().to_numpy()[order])
    assert_close(shuffled.rmsep(), model.rmsep())


@every_method
@given(seeds, shapes, responses)
def test_units_do_not_matter_once_standardised(fit, seed, shape, count):
    y, x = made_up(seed, *shape, count)
    units = 10.0 ** np.random.default_rng(seed).integers(-40, 40, shape[1])
    model, converted = fit(y, x, 3), fit(y * 1e20, (x + 273) * units, 3)
    assert_close(converted.std_coef(), model.std_coef())
    assert_close(converted.rmsep() / 1e20, model.rmsep())


@every_method
def test_a_large_offset_costs_only_the_digits_that_it_takes(fit):
    y, x = (np.round(part * 1024) / 1024 for part in made_up(1, 300, 6))  # exact beside 1e9
    assert_close(fit(y + 1e9, x + 1e9, 4).rmsep(), fit(y, x, 4).rmsep())


@every_method
def test_a_constant_column_has_weight_0_and_changes_nothing_else(fit):
    y, x = made_up(2, 300, 8, 2)
    plain, padded = fit(y, x), fit(y, np.column_stack([x, np.full(300, 0.1)]))
    assert_close(padded.coef(), np.vstack([plain.coef(), [0, 0]]))
    assert_close(padded.rmsep(), plain.rmsep())
    assert_close(padded.outliers(), plain.outliers())


def test_a_constant_column_leaves_vip_and_the_counts_of_components_alone():
    y, x = made_up(2, 30, 8)
    padded = np.column_stack([np.full(30, 7.7), x])
    assert_close(xlpls.pls(y, padded, 2).vip()[1:], xlpls.pls(y, x, 2).vip())
    assert_close(xlpls.pca(padded).ncomp(), xlpls.pca(x).ncomp())
    assert_close(xlpls.pca(padded).adequacy()[:4], xlpls.pca(x).adequacy()[:4])


@every_method
@pytest.mark.parametrize("rows", [25, 2000])
def test_collinear_columns_lower_the_rank_and_keep_the_fit(fit, rows):
    y, x = made_up(3, rows, 4)
    wider = np.column_stack([x, x[:, 0] - 2 * x[:, 1], x[:, 2]])
    assert_close(fit(y, wider, 4).fitted(), fit(y, x, 4).fitted())
    assert len(fit(y, wider).rmsep()) == 5
    with pytest.raises(xlpls.InputError, match="has only 4"):
        fit(y, wider, 5).coef()


@pytest.mark.parametrize("algorithm", ["kernel", "simpls"])
def test_components_after_y_is_fully_explained_add_nothing(algorithm):
    design = np.array([[a, b, c] for a in (-1, 1) for b in (-1, 1) for c in (-1, 1)] * 2, float)
    model = xlpls.pls(design @ [2, 1, 0] + 5, design, 3, algorithm=algorithm)
    assert_close(model.coef(), [[5], [2], [1], [0]])
    assert_close(np.corrcoef(model.scores().T), np.eye(3))
    assert_close(model.variance()["X"], [1 / 3, 2 / 3, 1])
    assert_close(model.vip(), np.sqrt([[2.4], [0.6], [0]]))


@every_method
def test_unscaled_columns_of_very_mixed_size_keep_their_digits(fit):
    y, x = made_up(4, 1000, 5)
    units = 10.0 ** np.array([5, 2, 0, -2, -4])
    slopes = fit(y, x * units, 5, False).coef().to_numpy()[1:]
    assert_close(slopes * units[:, None], least_squares(y, x)[1:], 1e-6)


def test_small_eigenvalues_of_mixed_sizes_are_right():
    x = made_up(5, 1000, 5)[1] * 10.0 ** np.array([5, 2, 0, -2, -4])
    singular = np.linalg.svd(x - x.mean(axis=0), compute_uv=False)
    found = xlpls.pca(x, None, False).variance()["Eigenvalue"]
    np.testing.assert_allclose(found, singular**2 / 999, rtol=1e-7)


@every_method
def test_whole_weights_act_as_repeated_rows(fit):
    y, x = made_up(6, 20, 5, 2)
    counts = np.arange(20) % 3 + 1
    weighted = fit(y, np.column_stack([x, 7 * counts]), 2, weights="X6")
    assert_close(weighted.coef(), fit(y.repeat(counts, 0), x.repeat(counts, 0), 2).coef())


def rounded_total(rows):
    totals = np.random.default_rng(0).dirichlet(np.ones(7), rows).dot(np.full(7, 100.0))
    assert np.ptp(totals) > 0
    return totals


@every_method
@pytest.mark.parametrize("standardize", [True, False])
def test_a_column_that_varies_only_by_rounding_is_a_constant(fit, standardize):
    y, x = made_up(7, 30, 4)
    noisy, exact = (np.column_stack([x, last]) for last in (rounded_total(30), np.full(30, 100)))
    assert_close(fit(y, noisy, 3, standardize).coef(), fit(y, exact, 3, standardize).coef())
    # With one real value, it is such a constant in the fold without that row.
    noisy[5, 4] = exact[5, 4] = 90
    assert_close(fit(y, noisy, 3, standardize).rmsep(), fit(y, exact, 3, standardize).rmsep())


def test_a_response_that_varies_only_by_rounding_is_refused():
    with pytest.raises(xlpls.InputError, match="the same in every row"):
        xlpls.pls(rounded_total(30), made_up(7, 30, 4)[1]).coef()


def test_a_small_but_real_spread_is_no_constant():
    x = made_up(7, 30, 4)[1]
    assert_close(xlpls.pca(x + 1e10).variance(), xlpls.pca(x).variance(), 1e-5)


def test_no_digit_depends_on_how_the_data_lies_in_memory():
    y, x = made_up(1, 12, 3)
    by_column, among_others = np.asfortranarray(x), np.hstack([x, x])[:, :3]
    for same in (by_column, among_others):
        assert xlpls.pls(y, same).coef().equals(xlpls.pls(y, x).coef())


@pytest.mark.parametrize(
    ("singular_values", "iterates"),
    [
        ([9, 5, 3], True),
        ([9, 5, 5], True),  # a repeated eigenvalue
        ([9, 5], False),  # the third axis lies among the noise
        ([9e3, 5, 3], False),  # cross-products can't resolve the third
    ],
)
@pytest.mark.parametrize("shape", [(420, 380), (380, 420)])
def test_a_few_axes_of_a_large_table_equal_its_svd(singular_values, iterates, shape):
    rng = np.random.default_rng(2)
    left = rng.normal(size=(shape[0], 370))
    left = np.linalg.qr(left - left.mean(0)).Q
    right = np.linalg.qr(rng.normal(size=(shape[1], 370))).Q
    spectrum = np.append(singular_values, np.linspace(0.2, 0.1, 370 - len(singular_values)))
    x = Block.of(left * spectrum @ right.T, None, Scaling.NONE)
    assert (_by_iteration(x, 3) is not None) == iterates
    found = fit_pca(x, 3)
    assert_close(np.sqrt(found.score_squares) / spectrum[:3], np.ones(3), 1e-11)
    assert_close(found.rotations @ found.rotations.T, right[:, :3] @ right[:, :3].T)


@pytest.mark.parametrize("shape", [(60, 40), (40, 60), (300, 40)])
def test_a_few_tiny_components_beside_many_large_ones_keep_their_digits(shape):
    rng = np.random.default_rng(3)
    left = rng.normal(size=(shape[0], 36))
    left = np.linalg.qr(left - left.mean(0)).Q
    right = np.linalg.qr(rng.normal(size=(shape[1], 36))).Q
    spectrum = np.append(np.geomspace(1, 0.01, 33), [1e-4, 1e-5, 1e-6])
    found = fit_pca(Block.of(left * spectrum @ right.T, None, Scaling.NONE), 39)
    assert_close(np.sqrt(found.score_squares) / spectrum, np.ones(36))
    assert_close(np.abs(found.rotations.T @ right), np.eye(36), 1e-8)


@pytest.mark.parametrize("may_defer", [True, False])
@pytest.mark.parametrize("weighted", [True, False])
def test_a_long_block_is_standardised_and_leaves_its_data_alone(may_defer, weighted):
    x = made_up(4, 5000, 30)[1]
    weights, given = np.linspace(0.5, 1.5, 5000) if weighted else None, x.copy()
    centred = x - np.average(x, 0, weights)
    expected = centred / np.sqrt(np.average(centred**2, 0, weights) * 5000 / 4999)
    assert_close(Block.of(x, weights, may_defer=may_defer).values, expected, 1e-13)
    assert (x == given).all()
