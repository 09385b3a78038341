"""Pearson's χ² test of independence in a cross-table."""

from typing import NamedTuple

import numpy as np

from xlpls.core.arrays import Array, Indices

# Cochran's (1954) conditions for the χ² distribution: no expected count under 1, few under 5.
LEAST_EXPECTED, LOW_EXPECTED, MOST_LOW = 1, 5, 0.2
# A simulation ends once this many tables are as extreme, which gives p to 5% of itself.
ENOUGH_EXTREME = 400
# It goes on only while p is small, and not beyond about half a second's worth of cells.
BATCHES, MOST_DRAWN_CELLS = (1000, 4000, 15000), 3_000_000


class Independence(NamedTuple):
    statistic: float
    freedom: float
    p: float
    cramers_v: float


def independence(table: Array, seed: int) -> Independence:
    """Empty lines don't count. A thin table gets a Monte Carlo p, as R's chisq.test offers."""
    from scipy.special import chdtrc

    table = _without_empty_lines(table)
    if min(table.shape) < 2:
        return Independence(np.nan, np.nan, np.nan, np.nan)
    statistic, expected = float(np.sum(residuals(table) ** 2)), _expected(table)
    freedom = (table.shape[0] - 1) * (table.shape[1] - 1)
    is_thin = expected.min() < LEAST_EXPECTED or np.mean(expected < LOW_EXPECTED) > MOST_LOW
    p = _simulated_p(table, seed) if is_thin else float(chdtrc(freedom, statistic))
    strength = np.sqrt(statistic / table.sum() / (min(table.shape) - 1))
    return Independence(statistic, freedom, p, float(strength))


def residuals(table: Array) -> Array:
    """Pearson's residuals, whose squares add up to χ². 0 in an empty row or column."""
    expected = _expected(table)
    return np.asarray((table - expected) / np.sqrt(np.where(expected > 0, expected, 1.0)))


def _without_empty_lines(table: Array) -> Array:
    return table[table.any(axis=1)][:, table.any(axis=0)]


def _expected(table: Array) -> Array:
    return np.asarray(np.outer(table.sum(axis=1), table.sum(axis=0)) / (table.sum() or 1.0))


def _simulated_p(table: Array, seed: int) -> float:
    """The share of random tables with the same margins whose χ² is at least as large."""
    table = _without_empty_lines(np.rint(table))  # weighted counts are not whole
    statistic = np.sum(residuals(table) ** 2)
    rows, columns = (table.sum(axis).astype(np.intp) for axis in (1, 0))
    rng, extreme, runs = np.random.default_rng(seed), 0, 0
    for batch in BATCHES:
        if extreme >= ENOUGH_EXTREME or (runs and (runs + batch) * table.size > MOST_DRAWN_CELLS):
            break
        drawn = _random_statistics(rows, columns, batch, rng)
        extreme, runs = extreme + int(np.sum(drawn >= statistic - 1e-7)), runs + batch
    return (extreme + 1) / (runs + 1)


def _random_statistics(
    rows: Indices, columns: Indices, runs: int, rng: np.random.Generator
) -> Array:
    """χ² of tables that are filled cell by cell, each a hypergeometric draw of what is left."""
    total, sums = rows.sum(), np.zeros(runs)
    unplaced = np.repeat(columns[:, None], runs, axis=1)
    for size in rows:
        needed, to_the_right = np.full(runs, size), unplaced.sum(axis=0)
        for left, column in zip(unplaced, columns, strict=True):
            to_the_right -= left
            cell = rng.hypergeometric(left, to_the_right, needed)
            left -= cell
            needed -= cell
            sums += cell**2 / (size * column)
    return np.asarray(total * (sums - 1))
