"""Figures published for the sample data."""

import numpy as np
from numpy.testing import assert_allclose

import xlpls
from tests.support import numbers, sample

IRIS = sample("iris")
EXACT = sample("tutorial_exact", slice(2)), sample("tutorial_exact", slice(2, None))
DISTRACTORS = (
    sample("tutorial_distractors", slice(2)),
    sample("tutorial_distractors", slice(2, None)),
)


def test_iris_unstandardised_with_divisor_n():
    variance = numbers("PCA_VARIANCE", IRIS, None, False, "divisor=n")
    assert_allclose(variance[:, 1], [2.0494032, 0.4909714, 0.2787259, 0.1538707], atol=5e-8)
    assert_allclose(variance[0, 2], 0.9246187, atol=5e-8)
    assert numbers("PCA_NCOMP", IRIS, None, False, "divisor=n")[0, 0] == 2


def test_sepal_width_grows_in_another_direction_than_it_correlates():
    assert_allclose(
        numbers("PCA_BIPLOT", IRIS)[1], [-0.269, 0.923, -0.460, 0.883, 0.991], atol=5e-4
    )


def test_what_solver_returns_on_iris():
    found = numbers("PCA_NONNEGATIVE", IRIS, 2, False).T
    assert_allclose(found[0], [0.364, 0, 0.859, 0.360, 0.918, 0.918], atol=5e-4)
    assert_allclose(found[1], [0.569, 0.822, 0, 0, 0.054, 0.661], atol=5e-4)


def test_rmsep_of_the_tutorial_with_its_folds():
    found = numbers("PLS_RMSEP", *DISTRACTORS, 2, False, "folds=Fold")
    assert_allclose(found[0, 1:3], [1.032, 1.032], atol=5e-4)
    assert_allclose(found[1:, 1:3], [[0.7149, 0.7059], [0.6844, 0.6780]], atol=5e-5)


def test_every_method_recovers_the_exact_relation():
    true = [[0, 0], [0.3337, 1.6663], [0.7128, -1.3128]]
    for found in (numbers(name, *EXACT) for name in ("OLS_COEF", "PCR_COEF", "PLS_COEF")):
        assert_allclose(found, true, atol=5e-5)


def test_the_first_pls_direction_is_the_first_singular_vector():
    svd = numbers("PLS_SVD", *EXACT, None, False)
    assert_allclose(svd[-1], [70.4329, 20.7751], atol=5e-5)
    assert_allclose(svd[:2, 0], numbers("PLS_WEIGHTS", *EXACT, 1, False)[:, 0])


def test_vip_singles_out_x1_and_x2():
    table = xlpls.call("PLS_SELECT_PCR", *DISTRACTORS, 2, False, "folds=Fold")
    assert [row[0] for row in table[2:] if np.any(row[1:])] == ["X1", "X2"]
