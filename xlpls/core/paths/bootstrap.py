"""The bootstrap of a path model (Efron 1979), with every resample fitted at once.

A resample is a count for each row. One product of the counts with the rows' outer products gives
the correlations of many resamples, and the algorithm then runs on that stack.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from xlpls.core.arrays import Array, chunks, ratio
from xlpls.core.block import Block
from xlpls.core.paths.fitting import Design, PathFit, Stack, fit_stack
from xlpls.core.threads import in_parallel

# Once the rows' outer products would be more numbers than this, the rows are put in random groups,
# and those are resampled. The groups are independent too, so this estimates the same distribution.
_MOST_PRODUCTS = 1_500_000
_FEWEST_GROUPS = 1000  # with which a standard error varies by a further 1/√2000, or about 2%
_AT_ONCE = 3_000_000  # counts and correlations, of as many resamples as that allows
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
    rng = np.random.default_rng(seed)
    products = _outer_products(x, design, rng)
    parts = chunks(runs, design.needed_correlations + products.shape[1], room=_AT_ONCE)
    for_parts = rng.spawn(len(parts))
    direction = _direction(x.correlations, fit)

    def refit(k: int) -> Array:
        counts = _counts(parts[k].stop - parts[k].start, products.shape[1], for_parts[k])
        stack = _correlations(products @ counts.T, design)
        coefficients, loadings, weights = fit_stack(stack, design, fit.weights, _TOLERANCE)
        signs = _signs(loadings.T * direction, design).T
        of_items = signs[design.owner]
        of_arrows = signs[design.arrows].prod(axis=1)
        return np.vstack([coefficients * of_arrows, loadings * of_items, weights * of_items])

    found = np.hstack(in_parallel(refit, range(len(parts))))
    found = found.compress(np.isfinite(found).all(axis=0), axis=1).T
    coefficients, loadings, weights = np.hsplit(found, [-2 * width, -width])
    return Resamples(coefficients, loadings, weights, runs - len(found), products.shape[1])


def infer(draws: Array) -> Inference:
    """From resamples × estimates: 95% percentile limits, and the two-sided p to match."""
    if len(draws) < 2 or not draws.size:
        return Inference(*np.full((4, draws.shape[1]), np.nan))
    beyond_zero = np.minimum((draws <= 0).sum(axis=0), (draws >= 0).sum(axis=0))
    p = np.minimum(2 * (beyond_zero + 1) / (len(draws) + 1), 1)
    # Weibull's percentiles. numpy sorts several times faster than its quantile selects.
    ordered, places = np.sort(draws.T), np.array([0.025, 0.975]) * (len(draws) + 1) - 1
    below = np.clip(places.astype(int), 0, len(draws) - 2)
    steps = ordered[:, below + 1] - ordered[:, below]
    lower, upper = (ordered[:, below] + steps * np.clip(places - below, 0, 1)).T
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
    return fit.scaled(_signs(fit.loadings * _direction(matrix, other), fit.design))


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


def _signs(terms: Array, design: Design) -> Array:
    return np.where(terms @ design.membership < 0, -1.0, 1.0)


def _outer_products(x: Block, design: Design, rng: np.random.Generator) -> Array:
    """Products × rows or groups: the weight, the weighted items, and then each pair's products."""
    rows = x.weigh(np.column_stack([np.ones(len(x.values)), x.values]))
    width, blocks = rows.shape[1], design.blocks
    places = np.arange(width**2).reshape(width, width)
    of_pairs = (places[1:, 1:][blocks[a], blocks[b]].ravel() for a, b in design.pairs)
    needed = np.concatenate([places[0], *of_pairs])
    count = max(2 * _MOST_PRODUCTS // (width * (width + 1)), _FEWEST_GROUPS)
    if len(rows) <= count:
        columns = rows.T.copy()
        products = columns[needed // width]
        for part in chunks(len(needed), len(rows)):
            products[part] *= columns[needed[part] % width]
        return np.asarray(products)
    groups = (rows[members] for members in np.array_split(rng.permutation(len(rows)), count))
    return np.array([(group.T @ group).take(needed) for group in groups]).T


def _counts(runs: int, units: int, rng: np.random.Generator) -> Array:
    """Runs × units: how often each is drawn."""
    draws = rng.integers(units, size=(runs, units))
    draws += units * np.arange(runs)[:, None]
    return np.bincount(draws.ravel(), minlength=draws.size).reshape(draws.shape).astype(float)


def _correlations(sums: Array, design: Design) -> Stack:
    """From the products' sums in each resample. A constant item gives NaN."""
    sums *= 1 / sums[0]
    sizes, start = design.sizes.tolist(), 1 + len(design.owner)
    means = [sums[1:][block] for block in design.blocks]
    stack, factors = Stack(), []
    for a, b in design.pairs:
        block = sums[start : start + sizes[a] * sizes[b]].reshape(sizes[a], sizes[b], -1)
        block -= means[a][:, None] * means[b]
        if a == b:
            variances = block.diagonal().T
            factors.append(1 / np.sqrt(np.where(variances > 1e-10, variances, np.nan)))
        block *= factors[a][:, None]
        block *= factors[b]
        stack[a, b], start = block, start + sizes[a] * sizes[b]
    return stack
