"""Every candidate's held-out errors, with all the training sets of a candidate fitted at once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from xlpls.core.arrays import Array, Indices, chunks, ratio
from xlpls.core.block import Block, Scaling
from xlpls.core.recipe import UNTREATED, Recipe
from xlpls.core.regression import Problem
from xlpls.core.search.candidates import Candidate
from xlpls.core.search.sets import Rescaled
from xlpls.core.search.trials import Trials
from xlpls.core.threads import in_parallel
from xlpls.core.treatments import Msc, Savgol, TrainingRows
from xlpls.core.validation.result import on_test_rows
from xlpls.core.validation.wide_data import worth_reducing

# The multiplications in one step of an algorithm. With fewer, threads only wait for each other.
LONG_STEP = 1 << 19


@dataclass(frozen=True, eq=False)
class Corrected:
    """The rows after a scatter correction: centred, and each times the root of its weight."""

    trials: Trials
    x: Array
    y: Array
    ones: Array
    # Each set learns its own reference for MSC. That only rescales each spectrum about its level,
    # so a set's rows are its `gains` times (x + `shape`).
    gains: Array | None = None
    shape: Array | None = None


def squared_errors(
    problem: Problem, candidates: Sequence[Candidate], folds: Indices, ncomp: int
) -> Array:
    """Searches × candidates × components × responses: weighted sums of squared held-out errors.

    `folds` has a row for each search. The problem's own steps, such as the imputation, are
    fitted once for all of them.
    """
    problem = _treated(problem)
    trials, by_scatter = Trials.of(folds), {each.scatter: each for each in candidates}
    corrected = {name: _corrected(problem, each, trials) for name, each in by_scatter.items()}

    def validate(candidate: Candidate) -> Array:
        squares = _together(problem, candidate, corrected[candidate.scatter], ncomp)
        if squares is None:
            return _one_by_one(candidate.added_to(problem), trials, ncomp)
        return squares

    height, width = corrected[candidates[0].scatter].x.shape
    is_large = len(trials.training) * height * min(height, width) >= LONG_STEP
    validated = in_parallel(validate, candidates) if is_large else list(map(validate, candidates))
    found = np.zeros((len(folds), len(candidates), ncomp, problem.y.shape[1]))
    np.add.at(found, trials.of_search, np.stack(validated, axis=1))
    return found


def _treated(problem: Problem) -> Problem:
    return replace(problem, x=problem.treat(problem.x), recipe=UNTREATED)


def _corrected(problem: Problem, candidate: Candidate, trials: Trials) -> Corrected:
    recipe = Recipe.of(filter(None, [candidate.scatter]), candidate.settings)
    treated = recipe.fit(TrainingRows(problem.x, None, problem.weights))[1]
    x, y = Block.of(treated, problem.weights, Scaling.NONE), problem.y_block
    rows = x.weigh(np.column_stack([x.values, y.values * y.scale, np.ones(len(treated))]))
    fewer, rows = trials.compressed(rows)
    width, ones = len(x.sd), rows[:, -1].copy()
    corrected = Corrected(fewer, rows[:, :width].copy(), rows[:, width:-1].copy(), ones)
    # Compressed rows can't be rescaled, but are so many that all sets have much the same reference.
    if candidate.scatter != Msc.name or fewer is not trials:
        return corrected
    references = (trials.training * ones**2) @ problem.x
    slopes = (references - references.mean(axis=1, keepdims=True)) @ treated.T
    gains = ratio(np.abs(slopes).mean(axis=1, keepdims=True), slopes)
    return replace(corrected, gains=gains, shape=x.mean - x.mean.mean())


def _together(problem: Problem, candidate: Candidate, rows: Corrected, ncomp: int) -> Array | None:
    """Trials × components × responses, or None if the method can't fit these sets together."""
    trials, height = rows.trials, len(rows.x)
    x = rows.x if rows.shape is None else np.vstack([rows.x, rows.shape])
    if candidate.window:
        x = Savgol.prepare(candidate.settings)(x)
    own = x[:height]
    if candidate.scaling is Scaling.NONE and worth_reducing(x, len(trials.training), ncomp):
        x = _reduced(x)
        own = x[:height, :height]  # it is triangular, so only the shape reaches any further
    batched = problem.method.batched(Block.of(own, None, candidate.scaling), ncomp)
    if batched is None:
        return None
    if rows.shape is not None:
        x = x[:height] + np.outer(rows.ones, x[height])
    squares = np.empty((len(trials.of_set), ncomp, rows.y.shape[1]))
    size = (ncomp + rows.y.shape[1]) * height + (1 + batched.vectors) * x.shape[1]
    for chunk in chunks(len(trials.training), size // 2):
        training = trials.training[chunk].astype(float)
        gains = None if rows.gains is None else rows.gains[chunk]
        scalings = candidate.scaling, problem.y_scaling
        sets = Rescaled.of(x, rows.y, rows.ones, training, gains, scalings)
        found = batched.algorithm(sets, ncomp, False)
        wanted = np.flatnonzero((trials.of_set >= chunk.start) & (trials.of_set < chunk.stop))
        own, held = trials.of_set[wanted] - chunk.start, trials.predicted[wanted]
        y_loadings = ratio(found.y_loadings, sets.y_factors[:, None])[own]
        scores = found.scores[own[:, None], :, held]
        errors = (scores[..., None] * y_loadings[:, None]).cumsum(axis=2)
        errors -= sets.y[own[:, None], held][:, :, None]
        errors[held < 0] = 0.0
        squares[wanted] = np.einsum("thar,thar->tar", errors, errors)
    return squares


def _reduced(rows: Array) -> Array:
    """A square with the same products between rows, to about 13 digits.

    That is plenty for ranking candidates, and several times quicker than an exact one.
    """
    products = rows @ rows.T
    lengths = np.sqrt(products.diagonal())
    cosines = ratio(products, np.outer(lengths, lengths))
    np.fill_diagonal(cosines, 1 + 8 * len(rows) * np.finfo(float).eps)
    return np.asarray(np.linalg.cholesky(cosines) * lengths[:, None])


def _one_by_one(problem: Problem, trials: Trials, ncomp: int) -> Array:
    squares = np.empty((len(trials.of_set), ncomp, problem.y.shape[1]))
    problem = problem if problem.learns else _treated(problem)
    weights = problem.y_block.weights
    for number, training in enumerate(trials.training):
        others = np.flatnonzero(~training)
        fold, x = problem.holding_out(others)
        errors = on_test_rows(fold.fit(ncomp), x, problem.y[others]).errors
        errors = errors[:, np.arange(1, ncomp + 1).clip(max=errors.shape[1] - 1)] ** 2
        if weights is not None:
            errors *= weights[others, None, None]
        for trial in np.flatnonzero(trials.of_set == number):
            squares[trial] = errors[np.isin(others, trials.predicted[trial])].sum(axis=0)
    return squares
