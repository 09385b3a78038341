"""Whether values drift from row to row. Unrelated series that drift still seem to predict one
another, which is the spurious regression of Granger and Newbold (1974).
"""

import numpy as np

from xlpls.core.arrays import Array, Indices, Mask, column_squares, ratio
from xlpls.core.regression import Problem
from xlpls.core.validation.cross import cross_validate
from xlpls.core.validation.fold_assignment import in_blocks, interleaved, unit_means
from xlpls.core.validation.split import Split

# Few and long, since the rows at a block's ends still have their neighbours in the training set.
BLOCKS = 5

# With dates, the lag-1 autocorrelation must be large enough to matter, and clear of chance.
FEWEST_DATED, DATED_AUTOCORRELATION, STANDARD_ERRORS = 10, 0.3, 3

# Without dates, the rows may just be sorted or grouped, so more evidence is needed.
# Of independent columns of 20 rows, under 1 in 100 reach this autocorrelation.
FEWEST_UNDATED, UNDATED_AUTOCORRELATION = 20, 0.5
# In a random walk, values four rows apart differ twice as much as neighbours. In rows that are
# grouped, or sorted by something else, they differ about as much.
LAG, GROWTH_WITH_LAG = 4, 1.3
# A sorted column hardly ever turns back. A random walk does so in half of its steps.
LEAST_TURNING = 0.1
# A factor of an experiment or a group's own value stays the same in most steps.
LEAST_MOVING = 0.5
# Drift matters if blocks give this many times the error of folds that mix neighbours.
INFLATION, COMPONENTS = 1.1, 10


def drifts_with_dates(units: Indices, x: Array, y: Array) -> bool:
    """Whether some response and some predictor are autocorrelated. `units` are in order of time."""
    count = units.max() + 1
    least = max(DATED_AUTOCORRELATION, STANDARD_ERRORS / np.sqrt(count))
    return count >= FEWEST_DATED and all(
        (_autocorrelations(unit_means(units, values)) > least).any() for values in (y, x)
    )


def drifts_in_row_order(units: Indices, problem: Problem) -> bool:
    """Whether y and x wander from unit to unit, so that mixing neighbours flatters the model."""
    if units.max() + 1 < FEWEST_UNDATED:
        return False
    if not (_wanders(units, problem.y).any() and _wanders(units, problem.x_block.values).any()):
        return False
    x = problem.x_block.values
    plain = Problem(x, problem.y, problem.weights, x_scaling=problem.x_scaling)
    blocks, mixed = (
        cross_validate(Split(plain, assign(units, BLOCKS)), min(COMPONENTS, x.shape[1]))
        .pooled_error(plain.y_block.sd)[1:]
        .min()
        for assign in (in_blocks, interleaved)
    )
    return bool(blocks > INFLATION * mixed)


def _wanders(units: Indices, values: Array) -> Mask:
    """Which columns move like a random walk."""
    is_row_by_row = units.max() + 1 == len(units)
    series = values if is_row_by_row else unit_means(units, values)
    is_autocorrelated = _autocorrelations(series) > UNDATED_AUTOCORRELATION
    series = series[:, is_autocorrelated]
    steps = np.diff(series, axis=0)
    up, down = (steps > 0).mean(axis=0), (steps < 0).mean(axis=0)
    growth = ratio(np.abs(series[LAG:] - series[:-LAG]).mean(axis=0), np.abs(steps).mean(axis=0))
    return np.asarray(
        (growth > GROWTH_WITH_LAG)
        & (np.minimum(up, down) > LEAST_TURNING * (up + down))
        & (up + down > LEAST_MOVING)
    )


def _autocorrelations(series: Array) -> Array:
    """Each column's, at lag 1."""
    centred = series - series.mean(axis=0)
    return ratio(np.einsum("ij,ij->j", centred[1:], centred[:-1]), column_squares(centred))
