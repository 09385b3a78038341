"""The model of every fold: most of them together, the delicate ones by refitting."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, fields, replace
from typing import Self

import numpy as np

from xlpls.core.arrays import CHUNK, Array, Indices, Mask, chunks, is_tall, ratio
from xlpls.core.block import Scaling
from xlpls.core.methods.method import Batched
from xlpls.core.validation.holding_out import FoldSets, HeldOut, Masked, Moments, Subtracted
from xlpls.core.validation.narrowing import worth_narrowing
from xlpls.core.validation.split import Digest, Split


@dataclass(frozen=True, eq=False)
class FoldFits:
    """Some folds' models, with y in the data's units. Components past a fold's rank are zero.

    Each held-out row is multiplied by the root of its weight, so `ones` holds those roots. It is 0
    where a smaller fold is padded.
    """

    folds: Indices
    rank: Indices
    score_squares: Array  # folds × components: of the training rows, weighted
    y_loadings: Array  # folds × components × responses
    y_mean: Array  # folds × responses: of the training rows
    y_squares: Array  # folds × responses: of the training rows, about that mean
    rotations: Array  # folds × components × variables, from treated x; empty unless asked for
    ones: Array  # folds × held-out rows
    scores: Array  # folds × held-out rows × components
    y: Array  # folds × held-out rows × responses, less the training mean

    @property
    def errors(self) -> Array:
        """Folds × held-out rows × components × responses: predicted − measured."""
        count, ncomp, responses = self.y_loadings.shape
        # One product sums the components, since entry (a, b) of `steps` is loading a where a ≤ b.
        steps = np.tri(ncomp).T[:, :, None] * self.y_loadings[:, :, None]
        flat = self.scores @ steps.reshape(count, ncomp, ncomp * responses)
        errors = flat.reshape(*self.scores.shape, responses)
        errors -= self.y[:, :, None]
        return errors

    @property
    def training_squares(self) -> Array:
        """Folds × components × responses: what is left of the training y."""
        explained = self.score_squares[:, :, None] * self.y_loadings**2
        return np.asarray(self.y_squares[:, None] - explained.cumsum(axis=1))

    def only(self, wanted: Mask) -> Self:
        if wanted.all():
            return self
        return type(self)(*(getattr(self, field.name)[wanted] for field in fields(self)))

    def padded_to(self, ncomp: int) -> Self:
        lacking = (0, ncomp - self.score_squares.shape[1])
        if lacking == (0, 0):
            return self
        return replace(
            self,
            score_squares=np.pad(self.score_squares, ((0, 0), lacking)),
            y_loadings=np.pad(self.y_loadings, ((0, 0), lacking, (0, 0))),
            rotations=np.pad(self.rotations, ((0, 0), lacking, (0, 0))),
            scores=np.pad(self.scores, ((0, 0), (0, 0), lacking)),
        )


def fit_folds(split: Split, ncomp: int, rotations: bool = False) -> Iterator[FoldFits]:
    """Fit `ncomp` components without each fold in turn.

    A large fold's rows may come compressed into fewer, which leaves every sum of products as it is.
    """
    delicate = np.arange(split.count)
    if not split.problem.learns:
        digest = split.digest
        shares_x = digest.x.scaling is Scaling.NONE and not rotations
        if shares_x and worth_narrowing(digest.x.values, split.count * ncomp):
            digest = digest.narrowed
        delicate = yield from _together(split, digest, ncomp, rotations)
    for fold in delicate.tolist():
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


def _together(
    split: Split, digest: Digest, ncomp: int, rotations: bool
) -> Generator[FoldFits, None, Indices]:
    """Yields the fits that batches get right, and returns the other folds."""
    delicate = [np.arange(0)]
    (height, width), responses = digest.x.values.shape, len(digest.y.sd)
    sizes = digest.members.sizes
    for group in _alike(split, ncomp):
        depth = min(ncomp, len(split.folds) - int(split.members.sizes[group].max()) - 1)
        batched = split.problem.method.batched(digest.x, depth) if depth > 0 else None
        if batched is None:
            delicate.append(group)
            continue
        size = int(sizes[group].max())
        subtracts = is_tall(height, width) and height > 2 * (width + size)
        length = width + size if subtracts else height
        vectors = size + responses + batched.vectors + (3 * depth if rotations else 0)
        each = width * vectors + depth * (length + size * responses)
        # A product reads all of a large x however few folds it serves, so those take more at once.
        for chunk in chunks(len(group), each, room=min(2 * height * width, 16 * CHUNK)):
            fits, sound = _fit_batch(
                split, digest, group[chunk], batched, depth, subtracts, rotations
            )
            if sound.any():
                yield fits.only(sound).padded_to(ncomp)
            delicate.append(group[chunk][~sound])
    return np.concatenate(delicate)


def _alike(split: Split, ncomp: int) -> Iterator[Indices]:
    """Groups of folds that have room for as many components, and need little padding."""
    sizes = split.members.sizes
    if split.fewest_training_rows > ncomp and sizes.max() < 2 * sizes.min():
        yield np.arange(split.count)
        return
    depths = np.minimum(ncomp, len(split.folds) - sizes - 1)
    kinds = depths * 64 + np.log2(sizes.max() / sizes).astype(int)
    for kind in np.unique(kinds):
        yield np.flatnonzero(kinds == kind)


def _fit_batch(
    split: Split,
    digest: Digest,
    folds: Indices,
    batched: Batched,
    depth: int,
    subtracts: bool,
    rotations: bool,
) -> tuple[FoldFits, Mask]:
    """These folds' fits, and which of them have kept their digits."""
    rows = digest.members.padded(folds, int(digest.members.sizes[folds].max()))
    padding = rows < 0
    held_out = HeldOut(rows, np.where(padding, 0.0, digest.ones[rows]), len(split.folds))
    x, y = Moments.of(digest.x, held_out, padding), Moments.of(digest.y, held_out, padding)
    held_y = y.held - held_out.ones[:, :, None] * y.mean[:, None]
    cross = digest.cross - held_y.mT @ x.held
    y_units = digest.y.scale / (np.ones_like(y.mean) if y.factor is None else y.factor)
    if y.factor is not None:
        cross *= y.factor[:, :, None]
    if x.factor is not None:
        cross *= x.factor[:, None]
    shared = cross, x.squares, y.squares, digest.floor, held_out, x
    sets: FoldSets
    if subtracts:
        sets = Subtracted(digest.x.root, *shared)
    else:
        training = np.ones((len(folds), len(digest.ones)))
        training[np.nonzero(~padding)[0], rows[~padding]] = 0.0
        shares = training * digest.ones / held_out.weight_kept
        sets = Masked(digest.x.values, *shared, digest.ones, training, shares)

    found = batched.algorithm(sets, depth, rotations)
    scores = sets.held_scores(found.scores)
    scores[padding] = 0.0
    directions = np.empty((len(folds), depth, 0))
    if rotations:
        factor = 1.0 if x.factor is None else x.factor[:, None]
        directions = found.rotations * (factor / digest.x.scale)
    fits = FoldFits(
        folds,
        np.full(len(folds), depth),
        ratio(1.0, found.inverse_squares),
        found.y_loadings * y_units[:, None],
        digest.y.mean + y.mean * digest.y.scale,
        y.squares * y_units**2,
        directions,
        held_out.ones,
        scores,
        held_y * digest.y.scale,
    )
    lost = y.cancelled | sets.lost_digits(found.scores, found.inverse_squares)
    if not digest.is_narrowed:  # whose columns mean nothing one by one; its floor guards them all
        lost |= x.cancelled
    return fits, found.inverse_squares.all(axis=1) & ~lost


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
