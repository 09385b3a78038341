"""Training rows and a test set are judged by the same figures."""

import numpy as np
from sklearn.cross_decomposition import PLSRegression
from sklearn.metrics import r2_score, root_mean_squared_error

from tests.support import assert_close, made_up
from xlpls.core.regression import Problem
from xlpls.core.validation.result import on_test_rows, on_training_rows


def test_figures_of_training_and_test_rows_are_scikit_learns():
    y, x = made_up(1, 50, 6)
    y[30:] += 2
    model = Problem(x[:30], y[:30]).fit(3)
    results = on_training_rows(model), on_test_rows(model, x[30:], y[30:])
    for result, rows in zip(results, (slice(30), slice(30, None)), strict=True):
        predicted = PLSRegression(2).fit(x[:30], y[:30]).predict(x[rows])
        assert_close(result.errors[:, 2], predicted - y[rows])
        assert_close(result.first(2).rmse[-1], [root_mean_squared_error(y[rows], predicted)])
        assert_close(result.r2[2], [r2_score(y[rows], predicted)])
        assert_close(result.bias[2] + 1, np.mean(predicted - y[rows], axis=0) + 1)
