"""Each pre-treatment gives its textbook numbers, and none leaks into cross-validation."""

import pickle

import numpy as np
import pytest
from scipy.signal import savgol_filter
from sklearn.cross_decomposition import PLSRegression

import xlpls
from tests.support import assert_close, cells, made_up, numbers
from xlpls.core.arrays import weighted_median
from xlpls.core.recipe import Recipe
from xlpls.core.treatments import TREATMENTS, Settings, TrainingRows

every_step = pytest.mark.parametrize("name", TREATMENTS)


def positive(seed, rows, columns):
    y, x = made_up(seed, rows, columns)
    return y, np.exp(x / 20)


def treated(x, *names, **settings):
    settings = Settings(**{"regions": (x.shape[1],), **settings})
    return Recipe.of(names, settings).fit(TrainingRows(x))[1]


def test_small_cases_worked_by_hand():
    x = np.array([[1.0, 10, 100], [10, 10, 10]])
    assert_close(treated(x, "log"), [[0, 1, 2], [1, 1, 1]])
    assert_close(treated(x, "sum"), [[1 / 111, 10 / 111, 100 / 111], [1 / 3] * 3])
    assert_close(treated(x, "clr"), np.log(10) * np.array([[-1, 0, 1], [0, 0, 0]]))


def test_pqn_undoes_dilution_where_one_peak_distorts_the_sum():
    base = np.array([1.0, 2, 3, 4, 0, 10])
    x = base * np.array([[1], [5], [0.2], [3], [7]])
    x[3, 5] *= 20
    expected = np.tile(base / 20, (5, 1))
    expected[3, 5] *= 20
    assert_close(treated(x, "pqn"), expected)


@pytest.mark.parametrize("counts", [[1, 2, 3, 1, 1], [2, 2, 1, 1, 1], [1, 1, 1, 1, 4]])
def test_a_weighted_median_is_that_of_repeated_rows(counts):
    x = made_up(1, 5, 30)[1]
    assert_close(weighted_median(x, np.array(counts) / 7), np.median(x.repeat(counts, 0), axis=0))


@pytest.mark.parametrize(("window", "order", "derivative"), [(3, 1, 0), (11, 2, 1), (31, 5, 4)])
def test_savitzky_golay_is_scipys_on_each_region(window, order, derivative):
    x = made_up(2, 4, 300)[1]
    parts = np.split(x, [31, 250], axis=1)
    expected = np.hstack([savgol_filter(part, window, order, derivative) for part in parts])
    settings = {"window": window, "polyorder": order, "derivative": derivative}
    assert_close(treated(x, "savgol", regions=(31, 219, 50), **settings), expected, 1e-8)


def test_an_excluded_range_makes_no_false_peak():
    ramp = cells(np.arange(60.0) * [[2], [3]])
    slopes = numbers("SPECTRA_SAVGOL", ramp, "exclude=x20:x30; derivative=1")
    assert_close(slopes, np.ones(49) * [[2], [3]])
    with pytest.raises(xlpls.InputError, match="from x1 to x4 is narrower than window=11"):
        numbers("SPECTRA_SAVGOL", ramp, "exclude=x5:x30")


@every_step
def test_a_fold_is_predicted_as_new_samples_are(name):
    y, x = positive(3, 24, 15)
    folds = np.arange(24) % 3
    found = xlpls.pls(y, x, 2, pretreat=name, folds=folds).cv_fitted().to_numpy()
    for fold in range(3):
        held = folds == fold
        model = xlpls.pls(y[~held], x[~held], 2, pretreat=name)
        assert_close(found[held], model.predict(x[held]))


@every_step
def test_a_fitted_model_pickles(name):
    y, x = positive(4, 30, 15)
    x[3, 4] = np.nan
    model = xlpls.pls(y, x, pretreat=name, missing="impute", cv=3)
    before = model.cv_fitted(), model.select_pcr(), model.predict(x[:5])
    copy = pickle.loads(pickle.dumps(model))
    after = copy.cv_fitted(), copy.select_pcr(), copy.predict(x[:5])
    for found, expected in zip(after, before, strict=True):
        assert_close(found, expected)
    pca = xlpls.pca(x, 2, pretreat=name, missing="impute")
    assert_close(pca.scores(), pickle.loads(pickle.dumps(pca)).scores())


@pytest.mark.parametrize("name", ["log", "clr"])
def test_the_log_of_zero_names_its_cell(name):
    y, x = positive(5, 12, 4)
    bad = x.copy()
    bad[1, 0], bad[6, 2] = np.nan, 0  # the dropped row must not shift the count
    for formula, ranges in {
        "PCA_SCORES": [bad],
        "PLS_COEF": [y, bad],
        "PLS_PREDICT": [y, x, bad],
    }.items():
        with pytest.raises(xlpls.InputError, match=f"x3.* is 0 or less .*pretreat={name}") as error:
            xlpls.call(formula, *map(cells, ranges), 2, True, f"pretreat={name}")
        assert "row 8" in str(error.value).lower()


@pytest.mark.parametrize("steps", ["sum", "pqn"])
def test_a_row_of_zeros_is_named(steps):
    x = positive(5, 12, 4)[1]
    x[6] = 0
    with pytest.raises(xlpls.InputError, match=r"(?i)row 8.*too few values above 0"):
        xlpls.call("PCA_SCORES", cells(x), 2, True, f"pretreat={steps}")


def test_gaps_before_a_log_are_filled_with_positive_values():
    rng = np.random.default_rng(6)
    logs = rng.normal(size=(60, 1)) * [3, -3, 2, 1, -2] + 0.01 * rng.normal(size=(60, 5))
    x = 10**logs
    x[logs[:, 0].argmin(), 0] = np.nan
    found = xlpls.pca(x, 1, False, pretreat="log", missing="impute").scores()
    assert_close(found, xlpls.pca(logs, 1, False).scores(), 0.01)


def test_pareto_scaling_is_redone_in_each_fold_and_leaves_y_to_standardize():
    y, x = made_up(7, 20, 6, 2)
    expected = np.empty_like(y)
    for row in range(20):
        others = np.arange(20) != row
        scaled = x / np.sqrt(x[others].std(axis=0, ddof=1))
        model = PLSRegression(2, scale=False, tol=1e-25).fit(scaled[others], y[others])
        expected[row] = model.predict(scaled[[row]])
    assert_close(xlpls.pls(y, x, 2, False, scaling="pareto").cv_fitted(), expected)
    assert_close(xlpls.pca(x, 2, scaling="none").scores(), xlpls.pca(x, 2, False).scores())


@pytest.mark.parametrize(
    ("axis", "widths"),
    [
        ([*range(1100, 1140, 2), *range(1180, 1230, 2)], [20, 25]),
        ([*range(1100, 1140, 2), *range(1142, 1192, 2)], [20, 25]),
        ([*range(1230, 1180, -2), *range(1140, 1100, -2)], [25, 20]),
        ([*range(1060, 1100, 2), *range(1091, 1141, 2)], [20, 25]),  # overlapping detectors
        ([round(900 + 1.12 * j) for j in range(45)], [45]),
        ([round(1e7 / (9000 - 90 * j), 1) for j in range(45)], [45]),
    ],
)
def test_savitzky_golay_stops_at_a_gap_in_the_axis_and_nowhere_else(axis, widths):
    x = made_up(8, 3, 45)[1]
    parts = np.split(x, np.cumsum(widths)[:-1], axis=1)
    expected = np.hstack([savgol_filter(part, 11, 2, 1) for part in parts])
    table = [[f"{position} nm" for position in axis], *x.tolist()]
    assert_close(numbers("SPECTRA_SAVGOL", table, "derivative=1"), expected)


@pytest.mark.parametrize(
    ("rows", "name", "folds"),
    [(60, "msc", "leave-one-out"), (61, "msc", "10 random folds"), (61, "snv", "leave-one-out")],
)
def test_auto_takes_ten_folds_where_each_must_be_refitted(rows, name, folds):
    model = xlpls.pls(*made_up(9, rows, 12), pretreat=name)
    assert model.summary().loc["cv", "Value"] == folds


@pytest.mark.parametrize(("columns", "folds"), [(70, "leave-one-out"), (71, "10 random folds")])
def test_auto_takes_ten_folds_for_pcr_of_wide_data(columns, folds):
    assert xlpls.pcr(*made_up(9, 70, columns)).summary().loc["cv", "Value"] == folds


def test_methods_are_compared_on_the_ten_folds_of_the_selection():
    y, x = made_up(9, 70, 12)
    compared = xlpls.pls(y, x, 2).regression_compare()
    assert_close(compared, xlpls.pls(y, x, 2, cv=10).regression_compare())
    assert_close(compared.iloc[2, 2], xlpls.pls(y, x, 2, cv=10).rmsep().iloc[2, 1])
