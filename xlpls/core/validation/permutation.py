"""The permutation test of a whole model: its cross-validation again, with y shuffled."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple, Self

import numpy as np

from xlpls.core.arrays import Array, Indices, chunks, column_squares, compress, ratio
from xlpls.core.block import Block
from xlpls.core.discriminant import Discriminant, Priors
from xlpls.core.methods import Method
from xlpls.core.methods.training import TrainingSets
from xlpls.core.regression import Problem
from xlpls.core.validation.classes import judged_classes
from xlpls.core.validation.cross import cross_validate
from xlpls.core.validation.split import Split
from xlpls.core.validation.wide_data import reduced_with, worth_reducing


def permuted_q2(split: Split, ncomp: int, runs: int, shuffle: Callable[[], Array]) -> Array:
    """The best Q² within `ncomp` components: first of the data, then of each shuffle of y.

    Taking the best in every run repeats the choice of components, which keeps the test fair.
    """
    problem, best = split.problem, []
    for count, together in _side_by_side(split, _batches_of_runs(split, ncomp, runs), shuffle):
        if count == 1 or not problem.method.guided_by_y:
            q2 = cross_validate(together, ncomp).q2.reshape(ncomp, count, -1).swapaxes(0, 1)
        else:
            y = together.problem.y_block
            press = sum(_press(together, fold, count, ncomp) for fold in range(split.count))
            q2 = 1 - press / (y.squares * y.scale**2).reshape(count, 1, -1)
        best.append(q2.mean(axis=2).max(axis=1))
    return np.concatenate(best)


def permuted_accuracy(
    split: Split, ncomp: int, runs: int, shuffle: Callable[[], Array], priors: Priors
) -> Array:
    """The same for the balanced accuracy of classes, which unlike Q² no extreme row can ruin."""
    best, judged = [], judged_classes(split)
    for count, together in _side_by_side(
        split, _chunks_of_runs(split.problem, ncomp, runs), shuffle
    ):
        hits = sum(_hits(together, fold, count, ncomp, priors) for fold in range(split.count))
        sizes = together.problem.y_block.mean.reshape(count, 1, -1) * len(split.folds)
        best.append(ratio(hits, sizes)[..., judged].mean(axis=2).max(axis=1))
    # Equal counts of rows must tie, whatever order they were summed in.
    return np.concatenate(best).round(12)


def _side_by_side(
    split: Split, batches: list[slice], shuffle: Callable[[], Array]
) -> Iterator[tuple[int, Split]]:
    """Each batch's number of runs, and their responses as one problem. Run 0 is not shuffled."""
    for batch in batches:
        ys = [shuffle() if run else split.problem.y for run in range(batch.start, batch.stop)]
        yield len(ys), Split(split.problem.with_y(np.hstack(ys)), split.folds)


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
    return _chunks_of_runs(problem, ncomp, runs)


def _chunks_of_runs(problem: Problem, ncomp: int, runs: int) -> list[slice]:
    # They are large, since each prepares every fold's x again.
    return chunks(runs + 1, (problem.y.size + 3 * ncomp * min(problem.x.shape)) // 8)


class _FoldOfRuns(NamedTuple):
    """One fold's held-out rows, and each run's own model of the other rows."""

    rows: Indices
    held: Array  # rows × variables, as the models see them
    y_mean: Array  # runs × responses
    rotations: Array  # runs × components × variables
    y_loadings: Array  # runs × components × responses, in the data's units
    score_squares: Array  # runs × components

    @classmethod
    def of(cls, together: Split, fold: int, runs: int, ncomp: int) -> Self:
        problem, rows = together.problem, together.members.rows(fold)
        training, held = problem.holding_out(rows)
        x, y = training.x_block, training.y_block
        held = x.transform(held)
        if worth_reducing(problem.x, runs, ncomp):
            x, held = reduced_with(x, held)
        fit = _fit_apart if problem.method.guided_by_y else _fit_together
        rotations, y_loadings, squares = (
            np.pad(part, ((0, 0), (0, ncomp - part.shape[1]), (0, 0)))
            for part in fit(problem.method, x, y, runs, min(ncomp, x.largest_rank))
        )
        y_loadings *= y.scale.reshape(runs, 1, -1)
        return cls(rows, held, y.mean.reshape(runs, -1), rotations, y_loadings, squares[..., 0])


def _press(together: Split, fold: int, runs: int, ncomp: int) -> Array:
    """Runs × components × responses: the squared errors of one fold, by each run's own model."""
    rows, held, y_mean, rotations, q, _squares = _FoldOfRuns.of(together, fold, runs, ncomp)
    missed = together.problem.y[rows] - y_mean.ravel()
    if (weights := together.problem.y_block.weights) is not None:
        held, missed = (part * np.sqrt(weights[rows, None]) for part in (held, missed))
    # |y − Tq|² from cross-products alone, as each component changes it.
    scores = rotations @ compress(held).T
    products = scores @ scores.mT * (2 * np.tri(ncomp) - np.eye(ncomp))
    cross = rotations @ (missed.T @ held).reshape(runs, -1, held.shape[1]).mT
    changes = q * (products @ q - 2 * cross)
    return np.asarray(column_squares(missed).reshape(runs, 1, -1) + changes.cumsum(axis=1))


def _hits(together: Split, fold: int, runs: int, ncomp: int, priors: Priors) -> Array:
    """Runs × components × classes: the weight of one fold's rows that are given their own class."""
    problem, fits = together.problem, _FoldOfRuns.of(together, fold, runs, ncomp)
    sizes = fits.y_mean * (len(problem.y) - len(fits.rows))
    rule = Discriminant.of(fits.score_squares, fits.y_loadings, sizes, priors)
    own = problem.y[fits.rows].reshape(len(fits.rows), runs, -1).swapaxes(0, 1)
    if (weights := problem.y_block.weights) is not None:
        own = own * weights[fits.rows, None]
    hits = np.zeros(fits.y_loadings.shape)
    for part in chunks(len(fits.rows), hits.size):
        given = rule.evidence(fits.held[part] @ fits.rotations.mT).argmax(axis=3)
        hits += (given == own[:, part].argmax(axis=2, keepdims=True)).mT @ own[:, part]
    return hits


def _fit_apart(method: Method, x: Block, y: Block, groups: int, ncomp: int) -> list[Array]:
    """The rotations, y loadings and score squares of a model for each equal group of responses."""
    whole = TrainingSets.whole(x, y, groups * ncomp)
    cross, y_squares = whole.cross.reshape(groups, -1, len(x.sd)), y.squares.reshape(groups, -1)
    sets = replace(whole, cross=cross, y_squares=y_squares, floor=x.noise.max())
    batched = method.batched(x, ncomp)
    assert batched
    found = batched.algorithm(sets, ncomp, True)
    return [found.rotations, found.y_loadings, ratio(1.0, found.inverse_squares[..., None])]


def _fit_together(method: Method, x: Block, y: Block, groups: int, ncomp: int) -> list[Array]:
    """The same, for a method whose components are alike for any y."""
    model = method.fit(x, y, ncomp)
    shared = model.rotations.T, model.score_squares[:, None]
    rotations, squares = (np.broadcast_to(part, (groups, *part.shape)) for part in shared)
    return [rotations, model.y_loadings.reshape(groups, len(y.sd) // groups, -1).mT, squares]
