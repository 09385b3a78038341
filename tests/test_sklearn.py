"""The estimators against scikit-learn's own, and its checks of what an estimator must do."""

import numpy as np
import pytest
from sklearn import decomposition
from sklearn.cross_decomposition import PLSRegression
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GridSearchCV, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from tests.support import assert_close, made_up
from xlpls.sklearn import PCA, PCR, PLS


@pytest.mark.parametrize("kind", [PCA, PLS, PCR])
def test_scikit_learns_checks_pass(kind):
    found = check_estimator(kind(), on_fail=None, on_skip=None)
    assert len(found) > 40
    assert {c["check_name"]: c["exception"] for c in found if c["status"] == "failed"} == {}


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (PLS(3), PLSRegression(3)),
        (PLS(3, standardize=False), PLSRegression(3, scale=False)),
        (PCR(3), make_pipeline(StandardScaler(), decomposition.PCA(3), LinearRegression())),
    ],
)
def test_predictions_are_scikit_learns(ours, theirs):
    y, x = made_up(0, 40, 7)
    assert_close(cross_val_predict(ours, x, y[:, 0]), cross_val_predict(theirs, x, y[:, 0]))


def test_components_are_scikit_learns_but_for_their_signs():
    _y, x = made_up(1, 30, 5)
    ours, theirs = PCA(2, standardize=False).fit(x), decomposition.PCA(2).fit(x)
    assert_close(abs(ours.transform(x[:4])), abs(theirs.transform(x[:4])))
    assert_close(abs(ours.components_), abs(theirs.components_))
    assert_close(ours.explained_variance_ratio_, theirs.explained_variance_ratio_)


def test_options_are_parameters_that_a_search_can_set():
    y, x = made_up(2, 60, 8, noise=0.1)
    search = GridSearchCV(make_pipeline(PCA(), PLS(1)), {"pca__ncomp": [1, 3]}).fit(x, y)
    assert search.best_params_ == {"pca__ncomp": 3}
    with pytest.raises(TypeError):
        PLS(n_components=2)


def test_a_missing_value_is_refused_or_imputed_and_never_costs_a_row():
    y, x = made_up(3, 30, 5)
    x[4, 1] = np.nan
    with pytest.raises(ValueError, match="NaN"):
        PLS(2).fit(x, y)
    assert np.isfinite(PLS(2, missing="impute").fit(x, y).predict(x)).sum() == 30
