"""Formulas against scikit-learn, scipy and plain refits."""

import numpy as np
import pytest
from scipy import optimize, signal, stats
from sklearn.cross_decomposition import PLSSVD, PLSRegression
from sklearn.decomposition import PCA
from sklearn.decomposition._factor_analysis import _ortho_rotation
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import xlpls
from tests.support import assert_close, cells, made_up, numbers, sample
from xlpls.core.imputation import fit_imputer

Y, X = made_up(1, 30, 7, 2)
Z = stats.zscore(X, ddof=1)
SPECTRA = np.array([row[2:] for row in sample("spectra")[1:31]])
PROTEIN = np.array([row[0] for row in sample("spectra")[1:31]])


def signed(vectors, by=None):
    return vectors * np.sign((vectors if by is None else by).sum(axis=0))


def left_out(predict, rows=30):
    """`predict(training rows, held-out row)` for each row."""
    return np.vstack([predict(np.arange(rows) != i, [i]) for i in range(rows)])


def rms(errors):
    return np.sqrt((errors**2).mean(axis=0))


def msc(spectra, reference):
    lines = [np.polyfit(reference, row, 1) for row in spectra]
    return np.array(
        [(row - offset) / slope for row, (slope, offset) in zip(spectra, lines, strict=True)]
    )


def test_pca():
    peer, model = PCA(3).fit(Z), xlpls.pca(X, 3)
    assert_close(model.eigenvectors(), signed(peer.components_.T))
    assert_close(model.project(X[:4]), signed(peer.transform(Z[:4]), peer.components_.T))
    assert_close(model.correlations(), np.corrcoef(X.T, model.scores().T)[:7, 7:])
    assert_close(model.correlation_matrix(), np.corrcoef(X.T))
    assert_close(model.centered(), Z)


def test_pls():
    peer, model = PLSRegression(3, tol=1e-28, max_iter=5000).fit(X, Y), xlpls.pls(Y, X, 3)
    assert_close(model.predict(X + 1), peer.predict(X + 1))
    assert_close(model.weights(), signed(peer.x_weights_, peer.y_loadings_))
    assert_close(model.loadings(), signed(peer.x_loadings_, peer.y_loadings_))


def test_the_svd_of_the_cross_products():
    peer = PLSSVD(2).fit(X, Y)
    expected = np.hstack([signed(scores, peer.y_weights_) for scores in peer.transform(X, Y)])
    assert_close(xlpls.pls(Y, X).svd_scores(), expected)


def test_varimax_and_promax():
    model = xlpls.pca(X, 3)
    loadings = model.loadings().to_numpy()
    length = np.linalg.norm(loadings, axis=1, keepdims=True)
    turned = _ortho_rotation(loadings / length, tol=1e-15, max_iter=5000).T * length
    assert_close(model.rotated(), signed(turned[:, np.argsort(-(turned**2).sum(axis=0))]), 1e-6)
    # R 4.2's promax on standardised iris, with the second column's sign turned by our rule.
    expected = [
        [1.005735, 0.218985],
        [0.002177, 0.996124],
        [0.935474, -0.148776],
        [0.930523, -0.102031],
    ]
    assert_close(numbers("PCA_ROTATED", sample("iris"), 2, True, "rotation=promax"), expected, 1e-4)


def test_nonnegative_weights_beat_an_optimiser_from_many_starts():
    covariance, rng = np.cov(Z.T), np.random.default_rng(0)
    found = xlpls.pca(X, 1).nonnegative().to_numpy()[:7, 0]
    searches = [
        optimize.minimize(
            lambda w: -w @ covariance @ w / (w @ w), rng.random(7), bounds=[(0, 9)] * 7
        )
        for _ in range(20)
    ]
    assert found @ covariance @ found == pytest.approx(-min(search.fun for search in searches))


def test_outlier_limits_and_contributions():
    model = xlpls.pls(Y, X, 2)
    t2, q, t2_limit, q_limit, flag = model.outliers(alpha=0.1).to_numpy().T
    g, h = q.var(ddof=1) / 2 / q.mean(), 2 * q.mean() ** 2 / q.var(ddof=1)
    assert t2_limit[0] == pytest.approx(29**2 / 30 * stats.beta.ppf(0.9, 1, 13.5))
    assert q_limit[0] == pytest.approx(g * stats.chi2.ppf(0.9, h))
    assert flag.tolist() == ((t2 > t2_limit) | (q > q_limit)).tolist()
    assert_close(model.row_contributions(row=5).sum(), [t2[4], q[4]])
    new = model.new_outliers(X, alpha=0.1).to_numpy()
    assert_close(new[:, :2], np.column_stack([t2, q]))
    assert new[0, 2] == pytest.approx(2 * 899 / (30 * 28) * stats.f.ppf(0.9, 2, 28))


def test_q_has_no_value_where_no_residual_is_left():
    assert xlpls.call("PCA_OUTLIERS", cells(X), 7)[1][2::2] == [None, None]


def test_the_variable_that_makes_an_outlier_is_found():
    x = made_up(2, 200, 8, noise=0.1)[1]
    x[17, 5] += 3 * x[:, 5].std()
    causes = xlpls.pca(x, 3).row_contributions()
    assert causes["Q of no. 18"].idxmax() == "X6"


def test_methods_compared_on_the_same_folds():
    y = Y[:, :1]
    pcr = make_pipeline(StandardScaler(), PCA(2), LinearRegression())

    def selected(train, test):
        pls = PLSRegression(2).fit(X[train], y[train])
        explained = (pls.x_scores_**2).sum(axis=0) * pls.y_loadings_[0] ** 2
        chosen = 7 * pls.x_weights_**2 @ explained / explained.sum() >= 1
        return pcr.fit(X[train][:, chosen], y[train]).predict(X[test][:, chosen])

    expected = [
        [
            rms(peer.fit(X, y).predict(X) - y),
            rms(cross_val_predict(peer, X, y, cv=LeaveOneOut()) - y),
        ]
        for peer in (LinearRegression(), pcr, PLSRegression(2))
    ] + [[rms(selected(slice(None), slice(None)) - y), rms(left_out(selected) - y)]]
    found = xlpls.pls(y, X, 2).regression_compare().to_numpy()
    assert found[:, 0].tolist() == [7, 2, 2, 2]
    assert_close(found[:, 1:], np.array(expected)[..., 0])


@pytest.mark.parametrize("rows", [5, 8, 40])
def test_simulation_matches_adding_noise_to_every_row(rows):
    rng = np.random.default_rng(2)
    y, x = rng.normal(size=(rows, 3)), rng.normal(size=(rows, 2)) * 3
    table = xlpls.pls(y=y, x=x, ncomp=2).regression_simulate(noise=0.5, runs=40_000)
    noisy_y, noisy_x = (part + rng.normal(0, 0.5, (40_000, *part.shape)) for part in (y, x))
    slopes = (np.linalg.pinv(noisy_x - noisy_x.mean(axis=1, keepdims=True)) @ noisy_y).mT
    sd = slopes.std(axis=0).ravel()
    assert table["Standard deviation"].to_numpy()[:6] == pytest.approx(sd, rel=0.03)
    assert np.abs((table["Mean"].to_numpy()[:6] - slopes.mean(axis=0).ravel()) / sd).max() < 0.03


def test_simulation_matches_the_theory_of_errors_in_variables():
    y, x = made_up(3, 400, 2)
    table = xlpls.pls(y, x, 2, False).regression_simulate(noise=1, runs=2000)
    centred = x - x.mean(axis=0)
    shrunk = np.linalg.solve(centred.T @ centred + 399 * np.eye(2), centred.T @ y)
    assert_close(table["Bias"][:2], (shrunk - np.linalg.lstsq(centred, y)[0])[:, 0], 0.1)
    singular = np.linalg.svd(centred, compute_uv=False)
    assert_close(table["Standard deviation"][2:4], 1 / singular, 0.05)
    assert (table["Bias"][2:4].abs() < 3 / singular / np.sqrt(2000)).all()
    assert xlpls.pls(y, x, 2, False).regression_simulate(noise=0)["Bias"].abs().max() < 1e-12


def test_pretreatments():
    assert_close(numbers("SPECTRA_SNV", cells(SPECTRA)), stats.zscore(SPECTRA, axis=1, ddof=1))
    assert_close(numbers("SPECTRA_MSC", cells(SPECTRA)), msc(SPECTRA, SPECTRA.mean(axis=0)))
    found = numbers("SPECTRA_SAVGOL", cells(SPECTRA), "window=7; polyorder=3; derivative=1")
    assert_close(found, signal.savgol_filter(SPECTRA, 7, 3, 1))


def test_msc_is_learned_again_in_each_fold():
    def predict(train, test):
        treated = signal.savgol_filter(msc(SPECTRA, SPECTRA[train].mean(axis=0)), 11, 2)
        return PLSRegression(3).fit(treated[train], PROTEIN[train]).predict(treated[test])

    model = xlpls.pls(PROTEIN, SPECTRA, 3, pretreat="msc,savgol")
    assert_close(model.cv_fitted(), left_out(predict))
    assert_close(model.predict(SPECTRA[:2]), model.fitted()[:2])


def test_imputation_is_the_fixed_point_of_repeated_filling():
    whole = made_up(4, 200, 9, noise=0.2)[1]
    gaps = np.random.default_rng(4).random(whole.shape) < 0.08
    x = np.where(gaps, np.nan, whole)
    imputer, filled = fit_imputer(x, None), np.where(gaps, np.nanmean(x, axis=0), x)
    count = imputer.axes.shape[1]
    for _ in range(500):
        u, d, v = np.linalg.svd(stats.zscore(filled), full_matrices=False)
        shrunk = d[:count] - (d[count:] ** 2).mean() / d[:count]
        rebuilt = u[:, :count] * shrunk @ v[:count] * filled.std(axis=0) + filled.mean(axis=0)
        filled = np.where(gaps, rebuilt, x)
    assert_close(imputer(x), filled, 1e-4)
    assert rms(((filled - whole) / whole.std(axis=0))[gaps]) < 0.3


def test_imputation_is_learned_again_in_each_fold():
    x, y = np.where(np.random.default_rng(5).random(X.shape) < 0.1, np.nan, X), Y[:, 0]

    def predict(train, test):
        fill = fit_imputer(x[train], None)
        return PLSRegression(2).fit(fill(x[train]), y[train]).predict(fill(x[test]))

    assert_close(xlpls.pls(y, x, 2, missing="impute").cv_fitted(), left_out(predict))


def test_varimax_leaves_the_saddle_that_two_variables_start_on():
    rotated = xlpls.pca(X[:, :2], 2).rotated().to_numpy()
    angle = np.arcsin(np.corrcoef(X[:, :2].T)[0, 1]) / 2
    assert_close(np.sort(np.abs(rotated)), [np.abs([np.sin(angle), np.cos(angle)])] * 2)
