"""Johnson's (2000) relative weights: R² shared out among correlated predictors."""

from collections.abc import Callable
from functools import partial

import numpy as np

from xlpls.core.arrays import Array, Indices, chunks, ratio
from xlpls.core.block import Block
from xlpls.core.threads import in_parallel

# Beyond this many rows the bootstrap draws random groups of rows. Groups of independent rows are
# independent too, and each group's cross-products are summed only once.
MOST_GROUPS = 500
_RUNS_AT_ONCE = 25  # of groups, so that their cross-products are not read again for each run


def relative_weights(x: Block, y: Block) -> Array:
    """Predictors × responses; each column sums to that response's R²."""
    rows = x.weigh(np.hstack([x.values, y.values]))
    return _from_products(rows.T @ rows, len(x.mean))


def bootstrap_weights(x: Block, y: Block, runs: int, seed: int) -> Array:
    """Runs × predictors × responses: the relative weights of resampled rows."""
    rng = np.random.default_rng(seed)
    rows = x.weigh(np.hstack([np.ones((len(x.values), 1)), x.values, y.values]))
    count = min(len(rows), MOST_GROUPS)
    rows = rows[rng.permutation(len(rows))]
    summed = partial(_of_rows, rows) if len(rows) == count else _of_groups(rows, count)

    def resampled(draws: Indices) -> Array:
        sums = summed(draws)
        # The column of ones holds each run's total weight and sums, which centre it.
        centred = sums[:, 1:, 1:] - sums[:, 1:, :1] / sums[:, :1, :1] * sums[:, :1, 1:]
        varies = np.diagonal(centred, 0, 1, 2) > 1e-10 * np.diagonal(sums, 0, 1, 2)[:, 1:]
        centred *= varies[:, None] & varies[:, :, None]
        return _from_products(centred, len(x.mean))

    draws = rng.multinomial(count, np.full(count, 1 / count), runs)
    room = 0 if len(rows) == count else _RUNS_AT_ONCE * rows.shape[1] ** 2
    pieces = [draws[chunk] for chunk in chunks(runs, rows.shape[1] ** 2, room)]
    return np.concatenate(in_parallel(resampled, pieces))


def _of_rows(rows: Array, draws: Indices) -> Array:
    """Each run's cross-products, given how often it draws each row."""
    drawn = (rows[counts > 0] * np.sqrt(counts[counts > 0, None]) for counts in draws)
    return np.array([own.T @ own for own in drawn])


def _of_groups(rows: Array, count: int) -> Callable[[Indices], Array]:
    """The same for groups of rows, whose own cross-products are summed only once."""
    width = rows.shape[1]
    # Only one triangle is summed. `places` says where in it each entry of the square is.
    upper, places = np.triu_indices(width), np.empty((width, width), dtype=np.intp)
    places[upper] = places[upper[::-1]] = np.arange(len(upper[0]))
    flat = np.ravel_multi_index(upper, places.shape)
    products = np.empty((count, len(flat)))
    for own, group in zip(products, np.array_split(rows, count), strict=True):
        own[:] = np.dot(group.T, group).take(flat)
    return lambda draws: (draws @ products).take(places, axis=1)


def _from_products(products: Array, predictors: int) -> Array:
    """From the centred cross-products of predictors then responses, for one matrix or a stack."""
    per_length = ratio(1.0, np.sqrt(np.diagonal(products, 0, -2, -1)))[..., None]
    correlations = products * per_length * per_length.mT
    values, vectors = np.linalg.eigh(correlations[..., :predictors, :predictors])
    # Collinear or constant predictors leave directions without variance, which explain nothing.
    roots = np.sqrt(np.where(values > 1e-10, values, 0.0))[..., None, :]
    # X = Z·R^½ for the nearest uncorrelated predictors Z, on which y's slopes are R^−½·r.
    along = vectors.mT @ correlations[..., :predictors, predictors:]
    slopes = vectors @ (ratio(1.0, roots.mT) * along)
    return np.asarray((vectors * roots @ vectors.mT) ** 2 @ slopes**2)
