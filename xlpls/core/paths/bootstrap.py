"""The bootstrap of a path model (Efron 1979), with every resample fitted at once.

A resample is a count for each row. One product of the counts with the rows' outer products gives
the correlation matrices of many resamples, and the algorithm then runs on that stack.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from xlpls.core.arrays import Array, chunks, ratio
from xlpls.core.block import Block
from xlpls.core.paths.fitting import Design, PathFit, outer_weights
from xlpls.core.threads import in_parallel

# Once the rows' outer products would be more numbers than this, the rows are put in random groups,
# and those are resampled. The groups are independent too, so this estimates the same distribution.
_MOST_PRODUCTS = 1_500_000
_FEWEST_GROUPS = 1000  # with which a standard error varies by a further 1/√2000, or about 2%
_FEWEST_AT_ONCE = 100  # resamples, below which the matrix product slows down
_TOLERANCE = 1e-6  # of the weights: far below what resampling moves them by


@dataclass(frozen=True, eq=False)
class Resamples:
    """One row for each resample that could be fitted."""

    coefficients: Array
    loadings: Array
    weights: Array
    failed: int  # an item was constant, predictors were collinear, or the weights did not converge
    units: int  # how many rows, or groups of rows, were drawn from

    def __len__(self) -> int:
        return len(self.coefficients)


class Inference(NamedTuple):
    error: Array
    p: Array
    lower: Array
    upper: Array


def resample(x: Block, fit: PathFit, runs: int, seed: int) -> Resamples:
    """`x` holds the standardised items of the `fit`."""
    width, design = len(x.sd), fit.design
    if not runs:
        none = np.empty((0, width))
        return Resamples(np.empty((0, len(design.arrows))), none, none, failed=0, units=0)
    parts = chunks(runs, width**2, room=_FEWEST_AT_ONCE * width**2)
    for_groups, *for_parts = np.random.default_rng(seed).spawn(len(parts) + 1)
    products = _outer_products(x, for_groups)
    direction = _direction(x.correlations, fit)

    def refit(k: int) -> Array:
        counts = _counts(parts[k].stop - parts[k].start, len(products), for_parts[k])
        matrices = _correlations(counts @ products, width)
        weights = outer_weights(matrices, design, fit.weights, _TOLERANCE)
        fits = _facing(PathFit.of(matrices, weights, design), direction)
        return np.hstack([fits.coefficients, fits.loadings, fits.weights])

    found = np.vstack(in_parallel(refit, range(len(parts))))
    found = found[np.isfinite(found).all(axis=1)]
    coefficients, loadings, weights = np.hsplit(found, [-2 * width, -width])
    return Resamples(coefficients, loadings, weights, runs - len(found), len(products))


def infer(draws: Array) -> Inference:
    """From resamples × estimates: 95% percentile limits, and the two-sided p to match."""
    if len(draws) < 2 or not draws.size:
        return Inference(*np.full((4, draws.shape[1]), np.nan))
    beyond_zero = np.minimum((draws <= 0).sum(axis=0), (draws >= 0).sum(axis=0))
    p = np.minimum(2 * (beyond_zero + 1) / (len(draws) + 1), 1)
    lower, upper = np.quantile(draws, [0.025, 0.975], axis=0, method="weibull")
    return Inference(draws.std(axis=0, ddof=1), p, lower, upper)


def unequal_p(estimates: Array, errors: Array) -> Array:
    """For each row of independent estimates: Wald's test that they are equal, skipping NaN."""
    from scipy.special import chdtrc

    precisions = ratio(1.0, errors**2, np.nan)
    freedom = np.isfinite(precisions).sum(axis=1) - 1.0
    pooled = ratio(np.nansum(precisions * estimates, axis=1), np.nansum(precisions, axis=1))
    statistic = np.nansum(precisions * (estimates - pooled[:, None]) ** 2, axis=1)
    return np.asarray(chdtrc(np.where(freedom > 0, freedom, np.nan), statistic))


def facing_like(fit: PathFit, other: PathFit, matrix: Array) -> PathFit:
    """The fit with its constructs turned as in the `other`, which is that of this `matrix`."""
    return _facing(fit, _direction(matrix, other))


def _direction(matrix: Array, fit: PathFit) -> Array:
    """A contrast of each construct's items, with which the construct rises.

    It is their first principal component, or for formative items their sum. The fitted weights
    would not do: they hold the chance part of the paths, which would then seem to recur.
    """
    design, contrast = fit.design, np.ones(len(matrix))
    for k in np.flatnonzero(~design.formative):
        block = design.blocks[k]
        contrast[block] = np.linalg.eigh(matrix[block, block])[1][:, -1]
    return np.asarray(contrast * _signs(fit.loadings * contrast, design)[design.owner])


def _facing(fit: PathFit, direction: Array) -> PathFit:
    return fit.scaled(_signs(fit.loadings * direction, fit.design))


def _signs(terms: Array, design: Design) -> Array:
    return np.where(terms @ design.membership < 0, -1.0, 1.0)


def _outer_products(x: Block, rng: np.random.Generator) -> Array:
    """For each row or group, the upper triangle of the weighted products of (1, its values)."""
    rows = x.weigh(np.column_stack([np.ones(len(x.values)), x.values]))
    first, second = np.triu_indices(rows.shape[1])
    count = max(_MOST_PRODUCTS // len(first), _FEWEST_GROUPS)
    if len(rows) <= count:
        return np.asarray(rows[:, first] * rows[:, second])
    products = np.empty((count, len(first)))
    for k, members in enumerate(np.array_split(rng.permutation(len(rows)), count)):
        group = rows[members]
        products[k] = (group.T @ group)[first, second]
    return products


def _counts(runs: int, units: int, rng: np.random.Generator) -> Array:
    """Runs × units: how often each is drawn."""
    draws = rng.integers(units, size=(runs, units))
    draws += units * np.arange(runs)[:, None]
    return np.bincount(draws.ravel(), minlength=draws.size).reshape(draws.shape).astype(float)


def _correlations(sums: Array, width: int) -> Array:
    """From each resample's summed outer products. A constant item gives NaN."""
    first, second = np.triu_indices(width + 1)
    place = np.empty((width + 1, width + 1), dtype=np.intp)
    place[first, second] = place[second, first] = np.arange(len(first))
    sums /= sums[:, :1].copy()
    means, matrices = sums[:, place[0, 1:]], sums.take(place[1:, 1:], axis=1)
    matrices -= means[:, :, None] * means[:, None]
    variances = matrices.diagonal(0, 1, 2)
    factor = np.where(variances > 1e-10, variances, np.nan) ** -0.5
    matrices *= factor[:, :, None]
    matrices *= factor[:, None]
    return matrices
