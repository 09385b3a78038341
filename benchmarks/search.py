"""The search for a pre-treatment: its speed against ikpls, and its test error against AOM-PLS.

The errors need real spectra, which the project does not hold:

    python -m benchmarks.search KNOWN.csv,TEST.csv,RESPONSE ...

Both files have the response's column, and the spectrum under headers that are plain numbers.
"""

import contextlib
import io
import sys
from functools import partial
from statistics import geometric_mean

import numpy as np
import pandas as pd
from ikpls.fast_cross_validation.numpy import PLS as FastValidation  # noqa: N811
from scipy.signal import savgol_filter

import xlpls
from benchmarks.measuring import Comparison, header, line
from xlpls.core.block import Scaling
from xlpls.core.search.candidates import usual_candidates
from xlpls.core.search.choice import MOST_COMPONENTS

SHAPES = [(60, 401), (170, 100), (80, 700), (200, 2000), (500, 200), (600, 700), (5000, 50)]
FOLDS = 10


def speed():
    """PLS_SEARCH, against ikpls looping over the same candidates"""
    table = Comparison()
    for rows, columns in SHAPES:
        y, x = _spectra(rows, columns)
        # Algorithm 1 works on X and algorithm 2 on X′X. Far from square, only one is in the race.
        algorithms = [1] if columns > 2 * rows else [2] if rows > 2 * columns else [1, 2]
        peers = {f"ikpls, algorithm {k}": partial(_looped, y, x, k) for k in algorithms}
        table.race(f"{rows:,}×{columns:,}", partial(_searched, y, x), peers, tolerance=1e-6)
    table.summarise()


def _spectra(rows, columns):
    """Mixtures of 25 overlapping peaks, each with its own gain and baseline."""
    rng, axis = np.random.default_rng(0), np.linspace(0, 1, columns)
    peaks = np.exp(-(((axis - rng.random((25, 1))) / rng.uniform(0.02, 0.1, (25, 1))) ** 2))
    amounts = rng.uniform(1, 2, (rows, 25))
    x = amounts @ peaks * rng.uniform(0.8, 1.2, (rows, 1)) + rng.normal(0, 0.3, (rows, 1))
    return amounts[:, :1] + rng.normal(0, 0.02, (rows, 1)), x + rng.normal(0, 0.01, x.shape)


def _searched(y, x):
    """The errors, in order, of the candidates that both sides validate alike."""
    table = xlpls.pls(y, x, MOST_COMPONENTS, cv=FOLDS, split="interleaved").search()
    return np.sort(table[~table.index.str.contains("msc")].iloc[:, 1])


def _looped(y, x, algorithm):
    """As `_searched`. The peer is spared learning MSC's reference again in each fold."""
    centred = x - x.mean(axis=1, keepdims=True)
    shape = centred.mean(axis=0)
    corrected = {
        "": x,
        "snv": centred / centred.std(axis=1, ddof=1, keepdims=True),
        "msc": centred / (centred @ shape / (shape @ shape))[:, None],
    }
    errors, folds = [], np.arange(len(y)) % FOLDS
    for each in usual_candidates((x.shape[1],), None):
        treated = corrected[each.scatter]
        if each.window:
            treated = savgol_filter(treated, each.window, 2, each.derivative)
        with contextlib.redirect_stdout(io.StringIO()):
            model = FastValidation(algorithm, scale_X=each.scaling is Scaling.UNIT, ddof=1)
            squares = model.cross_validate(
                treated, y, MOST_COMPONENTS, folds, _squares, n_jobs=1, verbose=0
            )
        if each.scatter != "msc":
            errors.append(np.sqrt(sum(squares.values())[-1] / len(y)))
    return np.sort(errors)


def _squares(measured, predicted):
    return ((predicted - measured) ** 2).sum(axis=(1, 2))


def errors(jobs):
    """Test errors with every setting at its default, and how often the 95% interval held."""
    from aom_nirs.pls import AOMPLSRegressor

    header("Job", "Rows", "Default model", "Search", "AOM-PLS", "Search / AOM-PLS", "Covered")
    to_default, to_peer, inside = [], [], []
    for known, test, response in jobs:
        (y, x), (new_y, new_x) = _read(known, response), _read(test, response)
        searched, low, high = xlpls.pls(y, x, pretreat="search").interval(new_x).to_numpy().T
        default = xlpls.pls(y, x).predict(new_x).to_numpy()
        peer = AOMPLSRegressor().fit(x.to_numpy(), y).predict(new_x.to_numpy())
        predictions = np.column_stack([default, searched, peer])
        found = np.sqrt(np.mean((predictions - new_y[:, None]) ** 2, axis=0))
        to_default.append(found[1] / found[0])
        to_peer.append(found[1] / found[2])
        inside.append(np.mean((low < new_y) & (new_y < high)))
        figures = *(f"{error:.3g}" for error in found), f"{to_peer[-1]:.2f}", f"{inside[-1]:.0%}"
        line(f"{known}, {response}", f"{len(y)} + {len(new_y)}", *figures)
    print(
        f"\nAs geometric means, the search's error is {geometric_mean(to_peer):.2f} of AOM-PLS's "
        f"and {geometric_mean(to_default):.2f} of the default model's. Its intervals hold "
        f"{np.mean(inside):.1%}."
    )


def _read(path, response):
    table = pd.read_csv(path).dropna(subset=response)
    return table[response].to_numpy(), table.filter(regex=r"^\d+\.?\d*$")


if __name__ == "__main__":
    if not sys.argv[1:]:
        sys.exit(__doc__)
    errors(job.split(",", 2) for job in sys.argv[1:])
