"""A correlation or covariance matrix in the place of rows."""

import numpy as np
import pandas as pd
import pytest

import xlpls
from tests.support import assert_close, labels, made_up, named_tables, numbers, run

NAMES = ["Ca", "Na", "Mg", "K", "Fe"]
X = made_up(5, 60, 5)[1]
R, C = np.corrcoef(X.T), np.cov(X.T)
RAW = [NAMES, *X.tolist()]


def square(matrix, corner=None):
    return [[corner, *NAMES], *([n, *row] for n, row in zip(NAMES, matrix.tolist(), strict=True))]


FORMS = {
    "whole": square(R),
    "with a corner": square(R, "Variable"),
    "the lower triangle, as Excel gives it": square(np.where(np.tri(5), R, None)),
    "the upper triangle": square(np.where(np.tri(5).T, R, None)),
    "no labels": R.tolist(),
    "covariances": square(C),
    "covariances with no labels": [NAMES, *C.tolist()],
    "covariances under other names": [[None, *"abcde"], *square(C)[1:]],
    "rows in another order": [square(R)[i] for i in (0, 3, 1, 5, 2, 4)],
    "means and deviations below": [*square(R), ["M", *X.mean(axis=0)], ["SD", *X.std(axis=0)]],
    "means and deviations beside": [
        [row[0], mean, sd, *row[1:]]
        for row, mean, sd in zip(
            square(R), ["M", *X.mean(axis=0)], ["SD", *X.std(axis=0)], strict=True
        )
    ],
}


@pytest.mark.parametrize("table", FORMS.values(), ids=FORMS)
def test_it_gives_its_own_eigenvalues(table):
    assert_close(numbers("PCA_VARIANCE", table)[:, 0], np.linalg.eigvalsh(R)[::-1])


@pytest.mark.parametrize("divisor", ["n", "n-1"])
def test_unscaled_covariances_are_used_as_they_are(divisor):
    found = numbers("PCA_VARIANCE", square(C), None, False, f"divisor={divisor}")
    assert_close(found[:, 0], np.linalg.eigvalsh(C)[::-1])


@pytest.mark.parametrize(
    "name", ["LOADINGS", "EIGENVECTORS", "COS2", "BIPLOT", "ROTATED", "CORRELATION_MATRIX"]
)
@pytest.mark.parametrize("options", ["", "exclude=Mg"])
def test_formulas_about_variables_agree_with_the_rows(name, options):
    found, expected = (numbers(f"PCA_{name}", t, 2, None, options) for t in (square(R), RAW))
    assert_close(found, expected, 1e-7)


@pytest.mark.parametrize(
    "name", ["PCA_SCORES", "PCA_CENTERED", "PCA_OUTLIERS", "PCA_ROW_CONTRIBUTIONS", "CODA_CLR"]
)
def test_formulas_that_need_rows_say_so(name):
    with pytest.raises(xlpls.InputError, match="needs the rows"):
        xlpls.call(name, square(np.abs(R)))


def test_so_do_new_samples_regression_and_treatments():
    for name, *arguments in (
        ("PCA_PROJECT", square(R), RAW),
        ("PLS_COEF", square(R), square(R), 1, None, "y=Ca"),
        ("PCA_LOADINGS", square(R), 1, None, "pretreat=snv"),
    ):
        with pytest.raises(xlpls.InputError, match="needs the rows"):
            xlpls.call(name, *arguments)


def test_the_number_of_rows_is_asked_for_and_used():
    with pytest.raises(xlpls.InputError, match="sample_size="):
        xlpls.call("PCA_ADEQUACY", square(R))
    assert xlpls.call("PCA_NCOMP", square(R))[3] == ["Parallel analysis (needs sample_size=)", None]
    for name in ("PCA_ADEQUACY", "PCA_NCOMP"):
        assert_close(numbers(name, square(R), None, None, "sample_size=60"), numbers(name, RAW))


def test_the_number_of_rows_is_not_ignored_in_silence():
    found = xlpls.call("PCA_FINDINGS", RAW, None, None, "sample_size=9")
    assert any("sample_size has no effect" in row[1] for row in found)


def test_variables_may_be_named_by_wavelengths():
    axis = [900, 902, 904, 906, 908]
    table = [["Variable", *axis], *([w, *row] for w, row in zip(axis, R.tolist(), strict=True))]
    assert_close(numbers("PCA_LOADINGS", table), numbers("PCA_LOADINGS", RAW), 1e-7)


def test_a_square_table_of_samples_stays_one():
    assert labels("PCA_SCORES", square(X[:5])) == NAMES
    assert labels("PCA_SCORES", square(R), 1, None, "matrix=FALSE") == NAMES


def test_a_table_of_flows_is_no_matrix_and_a_symmetric_one_of_counts_is_asked_about():
    flows = 8000 * np.eye(5) + np.random.default_rng(0).integers(20, 60, (5, 5))
    assert labels("PCA_SCORES", square(flows)) == NAMES
    with pytest.raises(xlpls.InputError, match=r"matrix=TRUE.*matrix=FALSE"):
        xlpls.call("PCA_SCORES", square(flows + flows.T))


def test_an_impossible_matrix_is_refused_and_a_rounded_one_is_smoothed():
    with pytest.raises(xlpls.InputError, match="If it holds distances"):
        xlpls.call("PCA_VARIANCE", square(1 - R.round(9)))
    few = np.corrcoef(X[:4].T).round(2)
    assert np.linalg.eigvalsh(few)[0] < 0
    found = numbers("PCA_VARIANCE", square(few), 2)[:, 0]
    assert_close(found, np.linalg.eigvalsh(few)[:2:-1], 0.01)
    assert any("A near one" in row[1] for row in xlpls.call("PCA_FINDINGS", square(few)))


def test_the_report_is_about_variables_only(tmp_path):
    frame = pd.DataFrame(X, columns=NAMES).corr()
    assert_close(xlpls.pca(frame).variance().iloc[:, 0], np.linalg.eigvalsh(R)[::-1])
    frame.to_csv(tmp_path / "r.csv")
    said = run("pca", tmp_path / "r.csv").output
    assert "used as a correlation matrix" in said
    assert "rows and" not in said
    tables = named_tables(tmp_path / "r_pca.xlsx")
    assert {"tbl_pca_loadings", "tbl_pca_variance"} <= tables.keys()
    assert not {"tbl_pca_scores", "tbl_pca_outliers"} & tables.keys()
