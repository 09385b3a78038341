"""The algebra of compositions, and the identities of PLS on the simplex."""

import numpy as np
import pytest
from scipy.stats import special_ortho_group

import xlpls
from tests.support import assert_close, cells, made_up, numbers
from xlpls.core import simplex

Y, X = (np.exp(part / 8) for part in made_up(1, 50, 9, 7))
Y_BLOCKS, X_BLOCKS = (3, 4), (5, 4)
MODEL = xlpls.coda_pls(Y, X, 3, y_blocks=Y_BLOCKS, x_blocks=X_BLOCKS)
CLR_Y, CLR_X = (
    simplex.by_block(simplex.clr, Y, Y_BLOCKS),
    simplex.by_block(simplex.clr, X, X_BLOCKS),
)


def any_basis(widths, seed):
    """An orthonormal ilr basis for each block, turned at random."""
    from scipy.linalg import block_diag

    turns = (special_ortho_group.rvs(width - 1, random_state=seed) for width in widths)
    return block_diag(
        *(simplex.pivot_basis(w) @ turn for w, turn in zip(widths, turns, strict=True))
    )


def r2(y, fitted):
    return fitted.var(axis=0).sum() / y.var(axis=0).sum()


def matrix_product(matrix, parts):
    """The simplex's linear map, by its definition as products of powers."""
    return simplex.closure(np.prod(parts[:, None, :] ** matrix, axis=2))


def test_closure_on_known_numbers():
    assert_close(simplex.closure(np.array([1.0, 2, 5])), [0.125, 0.25, 0.625])


def test_clr_turns_the_operations_into_ordinary_ones():
    a, b = X[:, :4], X[:, 4:8]
    mixed = simplex.closure(a**2.5 * b)
    assert_close(simplex.clr(mixed), 2.5 * simplex.clr(a) + simplex.clr(b))


def test_coordinates_go_there_and_back():
    closed = simplex.by_block(simplex.closure, X, (5, 1, 1, 2))
    for name in ("CODA_CLR", "CODA_ILR"):
        there = xlpls.call(name, cells(X), "x_blocks=5,1,1,2")
        assert_close(numbers(f"{name}_INV", there, "x_blocks=5,1,1,2"), closed)
    assert_close(
        numbers("CODA_ILR", [[1, 2, 8]]),
        [[np.sqrt(2 / 3) * np.log(1 / 4), np.sqrt(0.5) * np.log(1 / 4)]],
    )


@pytest.mark.parametrize("seed", [1, 2])
def test_any_ilr_basis_gives_the_same_coefficients_and_r2(seed):
    of_y, of_x = any_basis(Y_BLOCKS, seed), any_basis(X_BLOCKS, seed)
    plain = xlpls.pls(CLR_Y @ of_y, CLR_X @ of_x, 3, False, algorithm="simpls")
    assert_close(of_x @ plain.coef().to_numpy()[1:] @ of_y.T, MODEL.coef()[1:])
    assert r2(CLR_Y, plain.fitted().to_numpy()) == pytest.approx(MODEL.r2().loc[3, "R²"])


@pytest.mark.parametrize("contrast", [[1, -1], [2, -1, -1], [3, 1, -2, -2]])
def test_regression_on_simplex_factors_of_any_size_gives_the_same(contrast):
    k, weights = np.array(contrast) / np.linalg.norm(contrast), MODEL.weights().to_numpy()
    factors = [matrix_product(np.outer(k, w), X) for w in weights.T]
    coordinates = np.hstack([simplex.ilr(factor) for factor in factors])
    coordinates -= coordinates.mean(axis=0)
    slopes = np.linalg.lstsq(coordinates, CLR_Y - CLR_Y.mean(axis=0), rcond=1e-10)[0]
    to_coordinates = np.hstack([np.outer(w, k) @ simplex.pivot_basis(len(k)) for w in weights.T])
    assert_close(to_coordinates @ slopes, MODEL.coef()[1:])
    assert r2(CLR_Y, coordinates @ slopes) == pytest.approx(MODEL.r2().loc[3, "R²"])


def test_the_factors_are_two_part_compositions_of_the_centred_x():
    centred = simplex.closure(X / np.exp(np.log(X).mean(axis=0)))
    k = np.array([1, -1]) / np.sqrt(2)
    expected = [matrix_product(np.outer(k, w), centred) for w in MODEL.weights().to_numpy().T]
    assert_close(MODEL.factors(), np.hstack(expected))


def test_each_coefficient_block_sums_to_zero_both_ways():
    slopes = MODEL.coef().to_numpy()[1:]
    for block in (slopes[:5, :3], slopes[:5, 3:], slopes[5:, :3], slopes[5:, 3:]):
        assert np.abs(block).max() > 0.01
        assert np.abs([*block.sum(axis=0), *block.sum(axis=1)]).max() < 1e-12


def test_rescaling_a_row_changes_nothing():
    scale = np.random.default_rng(2).uniform(0.01, 100, (50, 1))
    scaled = xlpls.coda_pls(Y * scale, X / scale, 3, y_blocks=Y_BLOCKS, x_blocks=X_BLOCKS)
    assert_close(scaled.coef(), MODEL.coef())
    assert_close(scaled.r2(), MODEL.r2())


def test_predictions_are_compositions():
    predicted = MODEL.predict(X[:5] ** 9, total=100).to_numpy()
    assert (predicted > 0).all()
    assert_close([predicted[:, :3].sum(axis=1), predicted[:, 3:].sum(axis=1)], np.full((2, 5), 100))
    assert_close(MODEL.predict(X), MODEL.fitted())


def test_q2_and_the_jackknife_follow_from_refitting():
    fits = [
        xlpls.pls(np.delete(CLR_Y, i, 0), np.delete(CLR_X, i, 0), 3, False, algorithm="simpls")
        for i in range(50)
    ]
    predicted = np.vstack([fit.predict(CLR_X[[i]]) for i, fit in enumerate(fits)])
    q2 = 1 - ((predicted - CLR_Y) ** 2).mean(axis=0).sum() / CLR_Y.var(axis=0).sum()
    assert MODEL.r2().loc[3, "Q²"] == pytest.approx(q2)
    assert_close(
        MODEL.coef_test().iloc[:, 1::4], 7 * np.std([fit.coef()[1:] for fit in fits], axis=0)
    )


@pytest.mark.parametrize(("value", "message"), [(0, "is zero.*zeros=replace"), (-1, "is negative")])
def test_a_part_that_is_not_positive_is_named(value, message):
    with pytest.raises(xlpls.InputError, match=rf"row 3, column 2 \(b\) {message}"):
        xlpls.call("CODA_CLR", [["a", "b"], [1.5, 2], [3, value]])


def test_a_replaced_zero_keeps_the_other_parts_ratios():
    found = numbers("CODA_CLR", [["a", "b", "c"], [20, 70, 10], [25, 75, 0]], "zeros=replace")
    assert_close(simplex.clr_inverse(found[1]), [0.25 * 0.935, 0.75 * 0.935, 0.065])


def test_blocks_must_add_up():
    with pytest.raises(xlpls.InputError, match="x_blocks adds up to 8 columns, but there are 9"):
        xlpls.coda_pls(Y, X, x_blocks=(4, 4)).coef()
