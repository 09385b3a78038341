"""Fits in one process, against ikpls and scikit-learn."""

from functools import partial
from itertools import count

import numpy as np
from ikpls.numpy import PLS as KernelPls  # noqa: N811
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

import xlpls
from benchmarks.measuring import NCOMP, Comparison, as_cells, problem

FITS = [(150, 4), (60, 401), (1000, 30), (5000, 60), (2500, 1000), (300, 5000), (100_000, 100)]


def _sklearn_pca(x, ncomp):
    return np.abs(PCA(ncomp, random_state=0).fit(StandardScaler().fit_transform(x)).components_.T)


def _sklearn_pls(y, x, ncomp):
    return PLSRegression(ncomp).fit(x, y).coef_


def _ikpls(y, x, ncomp, algorithm):
    model = KernelPls(algorithm, ddof=1).fit(x, y, ncomp)
    return model.B[-1] * model.Y_std / model.X_std.T


def _our_pca(x, ncomp):
    return np.abs(xlpls.pca(x, ncomp).eigenvectors().to_numpy())


def _our_pls(y, x, ncomp):
    return xlpls.pls(y, x, ncomp).coef().to_numpy()[1:]


def fits():
    """One fit"""
    table = Comparison()
    for rows, columns in FITS:
        y, x = problem(rows, columns)
        ncomp, shape = min(NCOMP, columns), f"{rows:,}×{columns:,}"
        table.race(
            f"PCA {shape}",
            partial(_our_pca, x, ncomp),
            {"scikit-learn": partial(_sklearn_pca, x, ncomp)},
        )
        peers = {
            f"ikpls, algorithm {number}": partial(_ikpls, y, x, ncomp, number) for number in (1, 2)
        }
        peers["scikit-learn"] = partial(_sklearn_pls, y, x, ncomp)
        table.race(f"PLS {shape}", partial(_our_pls, y, x, ncomp), peers)
    table.summarise()


def twelve_formulas():
    """Twelve formulas on one 5,000×60 range, after an edit"""
    y, x = problem(5000, 60)
    y_cells, x_cells, edits = as_cells(y, "y"), as_cells(x), count(1)

    def ours(family, names, *ranges):
        # The header is edited, so that nothing comes from the cache and the numbers stay.
        x_cells[0][0] = f"x1 edit {next(edits)}"
        tables = [xlpls.call(f"{family}_{name}", *ranges, NCOMP) for name in names.split()]
        return np.array(tables[0], dtype=object)[-60:, 1:].astype(float)

    def peer(fit, *ranges):
        fitted = [fit(*(np.array(cells[1:]) for cells in ranges), NCOMP) for _ in range(12)]
        return fitted[-1]

    pca = "EIGENVECTORS VARIANCE LOADINGS CORRELATIONS CONTRIBUTIONS COS2 SCORES BIPLOT "
    pca += "OUTLIERS NCOMP ADEQUACY SUMMARY"
    pls = "COEF STD_COEF SCORES LOADINGS YLOADINGS WEIGHTS VIP VARIANCE FITTED RESIDUALS RMSEP Q2"
    table = Comparison()
    table.race(
        "PCA",
        lambda: np.abs(ours("PCA", pca, x_cells)),
        {"scikit-learn": partial(peer, _sklearn_pca, x_cells)},
    )
    table.race(
        "PLS",
        lambda: ours("PLS", pls, y_cells, x_cells),
        {"scikit-learn": partial(peer, _sklearn_pls, y_cells, x_cells)},
    )
