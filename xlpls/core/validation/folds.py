"""The model of every fold: by downdating where that is accurate, and else by refitting."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from xlpls.core.arrays import Indices
from xlpls.core.validation.batches import fit_together
from xlpls.core.validation.fold_fits import FoldFits
from xlpls.core.validation.split import Split


def fit_folds(split: Split, ncomp: int, rotations: bool = False) -> Iterator[FoldFits]:
    """Fit `ncomp` components without each fold in turn.

    A large fold's rows may come compressed into fewer, which leaves every sum of products as it is.
    """
    to_refit = np.arange(split.count)
    if not split.problem.learns:
        to_refit = yield from fit_together(split, ncomp, rotations)
    for fold in to_refit.tolist():
        yield _refit(split, fold, ncomp).padded_to(ncomp)


def fit_folds_by_row(split: Split, ncomp: int) -> Iterator[tuple[Indices, FoldFits]]:
    """`fit_folds` with the real held-out rows, and their numbers, which are −1 for padding."""
    x, y = split.problem.x_block, split.problem.y_block
    for fits in fit_folds(split, ncomp, rotations=split.compresses):
        if not split.compresses:
            yield split.members.padded(fits.folds, fits.ones.shape[1]), fits
            continue
        for fold in fits.folds:
            fit, rows = fits.only(fits.folds == fold), split.members.rows(fold)
            weights = np.ones(len(rows)) if x.weights is None else x.weights[rows]
            scores = x.values[rows] @ (fit.rotations[0] * x.scale).T
            # All rows' scores sum to 0, which gives the training rows' mean.
            scores += weights @ scores / (len(x.values) - weights.sum())
            ones = np.sqrt(weights)[None, :, None]
            held_y = y.values[rows] * y.scale + (y.mean - fit.y_mean)
            yield rows[None], replace(fit, ones=ones[..., 0], scores=ones * scores, y=ones * held_y)


def _refit(split: Split, fold: int, ncomp: int) -> FoldFits:
    problem, rows = split.problem, split.members.rows(fold)
    training, held_x = problem.holding_out(rows)
    model = training.fit(ncomp)
    x, y, weights = model.x, model.y, problem.y_block.weights
    ones = np.ones(len(rows)) if weights is None else np.sqrt(weights[rows])
    # The fold rescaled its weights to average 1; return to those of the whole data.
    mean_weight = 1.0 if weights is None else np.delete(weights, rows).mean()
    parts = (
        model.score_squares * mean_weight,
        model.y_loadings.T * y.scale,
        y.mean,
        y.squares * y.scale**2 * mean_weight,
        model.rotations.T / x.scale,
        ones,
        model.project(held_x) * ones[:, None],
        (problem.y[rows] - y.mean) * ones[:, None],
    )
    return FoldFits(np.array([fold]), np.array([model.ncomp]), *(part[None] for part in parts))
