"""Tests of a regression: the jackknife for its coefficients, y-permutation for the whole."""

from collections.abc import Callable
from dataclasses import replace
from itertools import islice

import numpy as np

from xlpls.core.arrays import Array, chunks, column_squares, compress, ratio
from xlpls.core.block import Block
from xlpls.core.methods import Method
from xlpls.core.methods.training import TrainingSets
from xlpls.core.models import Regression
from xlpls.core.validation.cross import cross_validate
from xlpls.core.validation.folds import fit_folds
from xlpls.core.validation.narrowing import narrowed_with, worth_narrowing
from xlpls.core.validation.split import Split


def jackknife(split: Split, model: Regression) -> tuple[Array, Array, Array]:
    """Standard error, t and p of each coefficient, from its spread over the folds' models."""
    from scipy.special import stdtr

    coefficients, count = model.coefficients, split.count
    total, squares = np.zeros((2, *coefficients.shape))
    for fits in fit_folds(split, model.ncomp, rotations=True):
        change = fits.rotations.mT @ fits.y_loadings - coefficients
        total += change.sum(axis=0)
        squares += (change**2).sum(axis=0)
    error = np.sqrt(np.maximum(squares - total**2 / count, 0.0) * (count - 1) / count)
    t = ratio(coefficients, error, np.nan)
    return error, t, 2 * stdtr(count - 1, -np.abs(t))


def permuted_q2(split: Split, ncomp: int, runs: int, shuffle: Callable[[], Array]) -> Array:
    """The best Q² within `ncomp` components: first of the data, then of each shuffle of y.

    Taking the best in every run repeats the choice of components, which keeps the test fair.
    """
    problem, best = split.problem, []
    ys = (shuffle() if run else problem.y for run in range(runs + 1))
    for chunk in _batches_of_runs(split, ncomp, runs):
        count = chunk.stop - chunk.start
        # Side by side, the shuffles are the responses of one problem.
        together = Split(problem.with_y(np.hstack(list(islice(ys, count)))), split.folds)
        if count == 1 or not problem.method.guided_by_y:
            q2 = cross_validate(together, ncomp).q2.reshape(ncomp, count, -1).swapaxes(0, 1)
        else:
            y = together.problem.y_block
            press = sum(_press(together, fold, count, ncomp) for fold in range(split.count))
            q2 = 1 - press / (y.squares * y.scale**2).reshape(count, 1, -1)
        best.append(q2.mean(axis=2).max(axis=1))
    return np.concatenate(best)


def permutation_passes(split: Split, ncomp: int, runs: int) -> int:
    """About how many times `permuted_q2` works through the data."""
    batches = len(_batches_of_runs(split, ncomp, runs))
    by_fold = split.problem.learns or (batches <= runs and split.problem.method.guided_by_y)
    return max(runs, batches * split.count) if by_fold else runs


def _batches_of_runs(split: Split, ncomp: int, runs: int) -> list[slice]:
    """Either the folds or the shuffles are fitted together: whichever are more."""
    problem = split.problem
    if problem.method.guided_by_y and not problem.learns and split.count > runs:
        return [slice(run, run + 1) for run in range(runs + 1)]
    # The batches are large, since each prepares every fold's x again.
    return chunks(runs + 1, (problem.y.size + 3 * ncomp * min(problem.x.shape)) // 8)


def _press(together: Split, fold: int, runs: int, ncomp: int) -> Array:
    """Runs × components × responses: the squared errors of one fold, by each run's own model."""
    problem, rows = together.problem, together.members.rows(fold)
    training, held = problem.holding_out(rows)
    x, y = training.x_block, training.y_block
    held, missed = x.transform(held), problem.y[rows] - y.mean
    if worth_narrowing(problem.x, runs * ncomp):
        x, held = narrowed_with(x, held)
    if (weights := problem.y_block.weights) is not None:
        held, missed = (part * np.sqrt(weights[rows, None]) for part in (held, missed))
    rotations, y_loadings = _fit_apart(problem.method, x, y, runs, ncomp)
    # |y − Tq|² from cross-products alone, as each component changes it.
    scores, q = rotations @ compress(held).T, y_loadings * y.scale.reshape(runs, 1, -1)
    products = scores @ scores.mT * (2 * np.tri(ncomp) - np.eye(ncomp))
    cross = rotations @ (missed.T @ held).reshape(runs, -1, held.shape[1]).mT
    changes = q * (products @ q - 2 * cross)
    return np.asarray(column_squares(missed).reshape(runs, 1, -1) + changes.cumsum(axis=1))


def _fit_apart(method: Method, x: Block, y: Block, groups: int, ncomp: int) -> tuple[Array, Array]:
    """The rotations and y loadings of a model for each of some equal groups of responses."""
    whole, depth = TrainingSets.whole(x, y, groups * ncomp), min(ncomp, x.largest_rank)
    cross, y_squares = whole.cross.reshape(groups, -1, len(x.sd)), y.squares.reshape(groups, -1)
    sets = replace(whole, cross=cross, y_squares=y_squares, floor=x.noise.max())
    batched = method.batched(x, depth)
    assert batched
    found = batched.algorithm(sets, depth, True)
    lacking = ((0, 0), (0, ncomp - depth), (0, 0))
    return np.pad(found.rotations, lacking), np.pad(found.y_loadings, lacking)
