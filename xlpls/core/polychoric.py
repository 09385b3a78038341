"""Polychoric correlations, by Olsson's (1979) two steps.

Each rating is taken as a normal variable cut into ordered answers. A pair's cuts come from the
margins of its cross-table, and its correlation is then the one that makes that table likeliest.
Empty cells get the continuity correction of R's psych::tetrachoric where they would drive the
correlation to ±1.
"""

from itertools import product

import numpy as np

from xlpls.core.arrays import Array, Mask, chunks, ratio

LARGEST = 0.9999  # the likelihood cannot be computed at 1
CONTINUITY = 0.5  # of a respondent, in each empty cell
FAR = 8.0  # stands for an infinite cut


def polychoric(values: Array, weights: Array | None) -> tuple[Array, Array]:
    """The correlations, each over the rows that have both answers; NaN if one doesn't vary there.

    Also their precisions for unrelated variables, as shares of Pearson's on all the rows.
    """
    points = [np.unique(column[~np.isnan(column)]) for column in values.T]
    lengths = np.array([len(each) for each in points])
    starts = np.cumsum(lengths) - lengths
    crossed = _cross_tables(values, points, weights)
    correlations, precisions = np.eye(len(points)), np.ones((len(points), len(points)))
    left, right = np.triu_indices(len(points), 1)
    # Tables of one shape are worked on together.
    for height, width in product(np.unique(lengths).tolist(), repeat=2):
        alike = np.flatnonzero((lengths[left] == height) & (lengths[right] == width))
        for chunk in chunks(len(alike), 8 * height * width):
            i, j = left[alike[chunk]], right[alike[chunk]]
            rows, columns = starts[i, None] + np.arange(height), starts[j, None] + np.arange(width)
            found, precision = _fit(crossed[rows[:, :, None], columns[:, None]], len(values))
            correlations[i, j] = correlations[j, i] = found
            precisions[i, j] = precisions[j, i] = precision
    return correlations, precisions


def _cross_tables(values: Array, points: list[Array], weights: Array | None) -> Array:
    """Answers × answers: the share of the rows that gave both."""
    weights = np.ones(len(values)) if weights is None else weights
    roots, answers = np.sqrt(weights / weights.sum()), np.concatenate(points)
    owners = np.repeat(np.arange(len(points)), [len(each) for each in points])
    crossed = np.zeros((len(answers), len(answers)))
    for chunk in chunks(len(values), len(answers)):
        given = (values[chunk][:, owners] == answers) * roots[chunk, None]
        crossed += given.T @ given
    return crossed


def _fit(tables: Array, rows: int) -> tuple[Array, Array]:
    """The correlations and precisions of a stack of cross-tables, which hold shares of `rows`."""
    totals = tables.sum(axis=(1, 2))
    tables = ratio(tables, totals[:, None, None])
    (h, down), (k, across) = _cuts(tables.sum(axis=2)), _cuts(tables.sum(axis=1))
    # The likelihood's slope and expected curvature at 0, whose quotient is a close first guess.
    slope = np.einsum("pij,pi,pj->p", tables, down, across)
    information = np.vecdot(tables.sum(axis=2), down**2) * np.vecdot(tables.sum(axis=1), across**2)
    varies = information > 1e-12
    found = np.where(varies, ratio(slope, information).clip(-0.9, 0.9), np.nan)
    tables = _corrected(tables, totals * rows)
    low, high = np.full(len(tables), -LARGEST), np.full(len(tables), LARGEST)
    open_ = np.flatnonzero(varies)
    while open_.size:
        now = found[open_]
        slope, curvature = _derivatives(tables[open_], h[open_], k[open_], now)
        low[open_] = np.where(slope > 0, now, low[open_])
        high[open_] = np.where(slope > 0, high[open_], now)
        # Newton's step, where it stays between the bounds found so far. Else halve them.
        step = ratio(slope, -curvature, np.inf)
        is_inside = (curvature < 0) & (low[open_] <= now + step) & (now + step <= high[open_])
        found[open_] = np.where(is_inside, now + step, (low[open_] + high[open_]) / 2)
        # Each such step squares the error, so after a small one there is hardly any left.
        is_settled = is_inside & (np.abs(step) < 3e-4 * (1 - now**2))
        open_ = open_[~is_settled & (high[open_] - low[open_] > 1e-8)]
    return found, information * totals


def _corrected(tables: Array, counts: Array) -> Array:
    """Fill the empty cells of each table that has no concordant or no discordant pair of rows.

    A 2 × 2 table is such a one if any cell is empty. A larger one may have many empty cells, which
    then share one respondent, so that they do not outweigh the answers.
    """

    def has_concordant(stack: Array) -> Mask:
        up_to = stack.cumsum(axis=1).cumsum(axis=2)
        return np.asarray((stack[:, 1:, 1:] * up_to[:, :-1, :-1]).any(axis=(1, 2)))

    is_extreme = ~(has_concordant(tables) & has_concordant(tables[:, ::-1]))
    is_used = tables.any(axis=2, keepdims=True) & tables.any(axis=1, keepdims=True)
    is_empty = is_used & (tables == 0) & is_extreme[:, None, None]
    added = np.minimum(CONTINUITY, ratio(1.0, is_empty.sum(axis=(1, 2))))
    return np.asarray(tables + is_empty * ratio(added, counts)[:, None, None])


def _cuts(margins: Array) -> tuple[Array, Array]:
    """Where the normal variable is cut, and its mean within each answer."""
    from scipy.special import ndtri

    below = np.cumsum(margins, axis=1)[:, :-1].clip(0, 1)
    cuts = ndtri(np.where(below > 1 - 1e-12, 1.0, below)).clip(-FAR, FAR)
    densities = np.pad(np.exp(-(cuts**2) / 2) / np.sqrt(2 * np.pi), ((0, 0), (1, 1)))
    # Owen's formula divides by the cuts.
    return np.where(cuts == 0, 1e-12, cuts), ratio(-np.diff(densities), margins)


def _derivatives(tables: Array, h: Array, k: Array, correlations: Array) -> tuple[Array, Array]:
    """The log-likelihood's first two derivatives by the correlation."""
    from scipy.special import ndtr, owens_t

    h, k, r = h[:, :, None], k[:, None], correlations[:, None, None]
    rest = 1 - r**2
    root = np.sqrt(rest)
    # The share that lies below both cuts (Owen 1956).
    below = (ndtr(h) + ndtr(k)) / 2 - np.where(h * k < 0, 0.5, 0.0)
    below -= owens_t(h, (k - r * h) / (h * root)) + owens_t(k, (h - r * k) / (k * root))
    shares = np.diff(ndtr(h), axis=1, prepend=0, append=1) * np.diff(ndtr(k), prepend=0, append=1)
    shares = np.maximum(shares + _cells(below - ndtr(h) * ndtr(k)), 1e-14)
    # That share grows with the correlation by the density at its corner (Plackett 1954).
    distance = (h**2 - 2 * r * h * k + k**2) / rest
    density = np.exp(-distance / 2) / (2 * np.pi * root)
    first = _cells(density) / shares
    second = _cells(density * (r + h * k - r * distance) / rest) / shares
    slope = np.sum(tables * first, axis=(1, 2))
    # An answer that is all but impossible says that the correlation is too strong.
    is_too_strong = ((shares <= 1e-14) & (tables > 0)).any(axis=(1, 2))
    curvature = np.sum(tables * (second - first**2), axis=(1, 2))
    return np.where(is_too_strong, -correlations, slope), np.where(is_too_strong, 0.0, curvature)


def _cells(corners: Array) -> Array:
    """Each cell's part of something that is summed up to the inner corners, and 0 on the edges."""
    return np.diff(np.diff(np.pad(corners, ((0, 0), (1, 1), (1, 1))), axis=1), axis=2)
