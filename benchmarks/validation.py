"""Cross-validation in one process, against ikpls and scikit-learn."""

import contextlib
import io
from functools import partial

import numpy as np
import pandas as pd
from ikpls.fast_cross_validation.numpy import PLS as FastValidation  # noqa: N811
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import xlpls
from benchmarks.measuring import NCOMP, Comparison, duration, header, line, problem, timed
from xlpls.core.threads import leaving_cores_free

# Rows, columns, responses and folds. The code was profiled on the first list of each pair.
STANDARDISED = [
    (60, 401, 1, "loo"),
    (60, 401, 5, "loo"),
    (300, 1000, 1, "loo"),
    (300, 1000, 5, "loo"),
    (200, 16_000, 1, "loo"),
    (5000, 60, 1, "loo"),
    (5000, 60, 5, "loo"),
    (300, 1000, 1, 10),
    (300, 1000, 5, 10),
    (3000, 200, 1, 10),
    (5000, 60, 1, 10),
    (5000, 60, 5, 10),
    (100_000, 100, 1, 10),
    (100_000, 100, 5, 10),
    (400, 1500, 1, 7),
    (60_000, 80, 1, 5),
    (800, 300, 1, 5),
]
STANDARDISED_UNTUNED = [
    (95, 2300, 1, "loo"),
    (430, 37, 2, "loo"),
    (1700, 140, 1, "loo"),
    (157, 930, 3, 7),
    (23_456, 45, 2, 12),
]
UNSCALED = [
    (60, 401, 1, "loo"),
    (60, 401, 5, "loo"),
    (300, 1000, 1, "loo"),
    (300, 1000, 1, 10),
    (120, 4000, 1, 10),
    (250, 2000, 1, 7),
]
UNSCALED_UNTUNED = [
    (200, 16_000, 1, "loo"),
    (85, 1557, 1, "loo"),
    (170, 3100, 3, "loo"),
    (134, 2151, 2, 10),
]
# Rows, columns, folds, components, whether standardised, and the products that are needed.
FEW_FOLDS = [
    (400, 1500, 7, 15, True, "Xw and X′t"),
    (250, 2000, 7, 12, False, "XX′"),
    (60_000, 80, 5, 12, True, "X′X"),
]
PCR = [
    (60, 401, 1, "loo"),
    (300, 1000, 1, "loo"),
    (1200, 60, 5, "loo"),
    (300, 1000, 1, 10),
    (5000, 60, 5, 10),
    (100_000, 100, 1, 10),
]


def standardised():
    """PLS cross-validation, standardised"""
    table = Comparison()
    _race_ikpls(table, STANDARDISED, STANDARDISED_UNTUNED, standardize=True)
    _race_on_a_dataframe(table)
    table.summarise()


def unscaled():
    """PLS cross-validation of unscaled wide data"""
    table = Comparison()
    _race_ikpls(table, UNSCALED, UNSCALED_UNTUNED, standardize=False)
    table.summarise()


def few_folds():
    """PLS cross-validation with few folds, beside the matrix products that it cannot avoid"""
    header("Work", "xlpls", "The products", "Their time", "Ratio")
    for rows, columns, folds, ncomp, standardize, products in FEW_FOLDS:
        y, x = problem(rows, columns)
        options = {"cv": folds, "split": "interleaved"}
        own, _ = timed(partial(_validate, y, x, ncomp, standardize, options))
        with leaving_cores_free():
            floor, _ = timed(partial(_multiply, products, x, folds, ncomp))
        name = f"{rows:,}×{columns:,}, {folds} folds, {ncomp} components"
        line(name, duration(own), products, duration(floor), f"{own / floor:.1f}×")


def _validate(y, x, ncomp, standardize, options):
    return xlpls.pls(y, x, ncomp, standardize, **options).rmsep()


def _multiply(products, x, folds, ncomp):
    if products == "XX′":
        return x @ x.T
    if products == "X′X":
        return x.T @ x
    weights = np.ones((folds + 1, x.shape[1]))  # each fold's, and the whole data's
    return [weights @ x.T @ x for _ in range(ncomp)]


def pcr():
    """PCR cross-validation"""
    table = Comparison()
    for name, y, x, cv, folds in _jobs(PCR):
        peers = {
            f"scikit-learn, n_jobs={jobs}": partial(_pipeline_rmsep, y, x, folds, jobs)
            for jobs in (1, 2)
        }
        table.race(name, partial(_our_rmsep, xlpls.pcr, y, x, NCOMP, **cv), peers)
    table.summarise()


def _jobs(shapes, mark=""):
    """Each with the options that give xlpls the same folds as the peer has."""
    for rows, columns, responses, cv in shapes:
        name = f"{rows:,}×{columns:,}, {responses} y, " + (cv if cv == "loo" else f"{cv} folds")
        options = {"cv": cv} if cv == "loo" else {"cv": cv, "split": "interleaved"}
        folds = np.arange(rows) % (rows if cv == "loo" else cv)
        yield name + mark, *problem(rows, columns, responses), options, folds


def _race_ikpls(table, tuned, untuned, standardize):
    for name, y, x, cv, folds in (*_jobs(tuned), *_jobs(untuned, " †")):
        ours = partial(_our_rmsep, xlpls.pls, y, x, 1, standardize=standardize, **cv)
        table.race(name, ours, _ikpls_variants(x.shape, _ikpls_rmsep, y, x, folds, standardize))


def _race_on_a_dataframe(table):
    y, x = problem(60_000, 80)
    frame = pd.DataFrame(x).add_prefix("v")
    frame["Fold"] = np.random.default_rng(0).permutation(len(x)) % 10

    def theirs(algorithm, jobs):
        x, folds = frame.drop(columns="Fold").to_numpy(), frame["Fold"].to_numpy()
        return _ikpls_rmsep(y, x, folds, True, algorithm, jobs)

    ours = partial(_our_rmsep, xlpls.pls, y, frame, 1, folds="Fold")
    name = "60,000×80, 1 y, 10 folds in a DataFrame's column"
    table.race(name, ours, _ikpls_variants(x.shape, theirs))


def _our_rmsep(method, y, x, first, **options):
    return method(y, x, NCOMP, **options).rmsep().to_numpy()[first:, 1::3]


def _ikpls_variants(shape, work, *arguments):
    """Algorithm 1 works on X and algorithm 2 on X′X. Far from square, only one is in the race."""
    rows, columns = shape
    algorithms = [1] if columns > 2 * rows else [2] if rows > 2 * columns else [1, 2]
    return {
        f"ikpls, algorithm {algorithm}, n_jobs={jobs}": partial(work, *arguments, algorithm, jobs)
        for algorithm in algorithms
        for jobs in (1, 2)
    }


def _ikpls_rmsep(y, x, folds, standardize, algorithm, jobs):
    with contextlib.redirect_stdout(io.StringIO()):
        model = FastValidation(algorithm, scale_X=standardize, scale_Y=standardize, ddof=1)
        errors = model.cross_validate(x, y, NCOMP, folds, _squared_errors, n_jobs=jobs, verbose=0)
    return np.sqrt(sum(errors.values()) / len(y))


def _squared_errors(measured, predicted):
    return ((predicted - measured) ** 2).sum(axis=1)


def _pipeline_rmsep(y, x, folds, jobs):
    pipeline = make_pipeline(StandardScaler(), PCA(NCOMP, random_state=0), LinearRegression())
    predicted = cross_val_predict(pipeline, x, y, cv=PredefinedSplit(folds), n_jobs=jobs)
    return np.sqrt(((predicted.reshape(y.shape) - y) ** 2).mean(axis=0))
