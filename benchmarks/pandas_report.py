"""The peer of `xlpls pls`: python pandas_report.py DATA OUTPUT NCOMP writes the same tables.

It is spared the charts, the formatting and the choice of the number of components.
"""

import sys

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.cross_decomposition import PLSRegression
from sklearn.model_selection import KFold

data, ncomp = pd.read_excel(sys.argv[1], engine="calamine"), int(sys.argv[3])
y, x = data.iloc[:, 0], data.iloc[:, 1:]
model = PLSRegression(ncomp).fit(x, y)
scores, fitted = model.x_scores_, model.predict(x)

tried = max(ncomp, 10)
validated, coefficients = np.empty((len(y), tried)), []
for train, test in KFold(10, shuffle=True, random_state=1).split(x):
    fold = PLSRegression(tried).fit(x.iloc[train], y.iloc[train])
    steps = fold.y_loadings_[0] * y.iloc[train].std()
    validated[test] = y.iloc[train].mean() + np.cumsum(fold.transform(x.iloc[test]) * steps, axis=1)
    coefficients.append(fold.x_rotations_[:, :ncomp] @ steps[:ncomp] / x.iloc[train].std())
squares = ((validated - y.to_numpy()[:, None]) ** 2).mean(axis=0)
error = np.std(coefficients, axis=0) * 3
explained = (scores**2).sum(axis=0) * model.y_loadings_[0] ** 2

t2 = (scores**2 / scores.var(axis=0, ddof=1)).sum(axis=1)
q = (((x - x.mean()) / x.std() - scores @ model.x_loadings_.T) ** 2).sum(axis=1)
t2_limit = (len(y) - 1) ** 2 / len(y) * stats.beta.ppf(0.95, ncomp / 2, (len(y) - ncomp - 1) / 2)
q_limit = q.var() / 2 / q.mean() * stats.chi2.ppf(0.95, 2 * q.mean() ** 2 / q.var())

tables = {
    "coef": model.coef_.T,
    "std_coef": model.coef_[0] * x.std() / y.std(),
    "test": {"error": error, "p": 2 * stats.t.sf(np.abs(model.coef_[0] / error), 9)},
    "vip": np.sqrt(x.shape[1] * model.x_weights_**2 @ explained / explained.sum()),
    "rmsep": {"cv": np.sqrt(squares), "q2": 1 - squares / y.var(ddof=0)},
    "variance": np.cumsum(explained) / (len(y) - 1),
    "fitted": fitted,
    "cv_fitted": validated[:, ncomp - 1],
    "residuals": y - fitted,
    "scores": scores,
    "loadings": model.x_loadings_,
    "weights": model.x_weights_,
    "yloadings": model.y_loadings_,
    "correlations": np.corrcoef(data.T, scores.T)[:-ncomp, -ncomp:],
    "outliers": {
        "t2": t2,
        "q": q,
        "t2 limit": t2_limit,
        "q limit": q_limit,
        "flag": (t2 > t2_limit) | (q > q_limit),
    },
}
with pd.ExcelWriter(sys.argv[2], engine="xlsxwriter") as book:
    for name, table in tables.items():
        pd.DataFrame(table).to_excel(book, sheet_name=name)
