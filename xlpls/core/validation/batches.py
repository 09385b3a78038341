"""Fitting many folds together by downdating, and finding those that must be refitted instead."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass

import numpy as np

from xlpls.core.arrays import CHUNK, Array, Indices, Mask, chunks, ratio
from xlpls.core.block import Scaling
from xlpls.core.methods.method import Batched
from xlpls.core.threads import a_few_at_a_time
from xlpls.core.validation.downdating import FoldSets, HeldOut, Masked, Moments, Subtracted
from xlpls.core.validation.fold_fits import FoldFits
from xlpls.core.validation.split import FoldData, Split
from xlpls.core.validation.wide_data import worth_reducing


def fit_together(split: Split, ncomp: int, rotations: bool) -> Generator[FoldFits, None, Indices]:
    """Yields the fits that batches get right, and returns the other folds."""
    data, to_refit = split.data, []
    may_rotate = data.x.scaling is Scaling.NONE and not rotations
    if may_rotate and worth_reducing(data.x.values, split.count, ncomp):
        data = data.reduced
    for group in _alike(split, ncomp):
        depth = min(ncomp, len(split.folds) - int(split.members.sizes[group].max()) - 1)
        batched = split.problem.method.batched(data.x, depth) if depth > 0 else None
        if batched is None:
            to_refit.append(group)
            continue
        size = int(data.members.sizes[group].max())
        plan = _Plan(data, len(split.folds), size, batched, depth, rotations)
        for fits, sound in a_few_at_a_time(plan.fit, plan.batches(group)):
            if sound.any():
                yield fits.only(sound).padded_to(ncomp)
            to_refit.append(fits.folds[~sound])
    return np.concatenate(to_refit)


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


@dataclass(frozen=True, eq=False)
class _Plan:
    """How one group of folds is fitted."""

    data: FoldData
    total_weight: float
    size: int  # the rows of `data` in the largest of these folds
    batched: Batched
    ncomp: int
    keeps_rotations: bool

    @property
    def subtracts(self) -> bool:
        return self.data.subtracts(self.size)

    @property
    def rows(self) -> Array:
        """What all the folds' scores are made from."""
        return self.data.x.root if self.subtracts else self.data.x.values

    def batches(self, folds: Indices) -> list[Indices]:
        (height, width), responses = self.data.x.values.shape, len(self.data.y.sd)
        vectors = self.size + responses + self.batched.vectors
        if self.keeps_rotations:
            vectors += 3 * self.ncomp
        score_length = width + self.size if self.subtracts else height
        each = width * vectors + self.ncomp * (score_length + self.size * responses)
        # A product reads all of a large x however few folds it serves, so those take more at once.
        room = min(2 * self.rows.size, 16 * CHUNK)
        count = len(chunks(len(folds), each, room))
        if 1 < count < len(folds):
            count += count % 2  # or the last batch would leave the other threads idle
        return np.array_split(folds, count)

    def fit(self, folds: Indices) -> tuple[FoldFits, Mask]:
        """These folds' fits, and which of them have kept their digits."""
        data = self.data
        rows = data.members.padded(folds, self.size)
        held_out = HeldOut(rows, np.where(rows < 0, 0.0, data.ones[rows]), self.total_weight)
        # A reduced block's columns mean nothing one by one: the last belongs to a single row.
        x = Moments.of(data.x, held_out, by_column=not data.is_reduced)
        y = Moments.of(data.y, held_out)
        held_y = y.held - held_out.ones[:, :, None] * y.mean[:, None]
        sets = self._sets(held_out, x, y, held_y)

        found = self.batched.algorithm(sets, self.ncomp, self.keeps_rotations)
        scores = sets.held_scores(found.scores)
        scores[held_out.padding] = 0.0
        rotations = np.empty((len(folds), self.ncomp, 0))
        if self.keeps_rotations:
            rotations = found.rotations / x.units(data.x)[:, None]
        y_units = y.units(data.y)
        fits = FoldFits(
            folds,
            rank=np.full(len(folds), self.ncomp),
            score_squares=ratio(1.0, found.inverse_squares),
            y_loadings=found.y_loadings * y_units[:, None],
            y_mean=data.y.mean + y.mean * data.y.scale,
            y_squares=y.squares * y_units**2,
            rotations=rotations,
            ones=held_out.ones,
            scores=scores,
            y=held_y * data.y.scale,
        )
        lost = x.cancelled | y.cancelled | sets.lost_digits(found.scores, found.inverse_squares)
        return fits, found.inverse_squares.all(axis=1) & ~lost

    def _sets(self, held_out: HeldOut, x: Moments, y: Moments, held_y: Array) -> FoldSets:
        data = self.data
        # All rows of x sum to 0, so it is enough that the held-out y is centred as the fold's is.
        cross = held_y.mT * x.held if self.size == 1 else held_y.mT @ x.held
        np.subtract(data.cross, cross, out=cross)
        if y.factor is not None:
            cross *= y.factor[:, :, None]
        if x.factor is not None:
            cross *= x.factor[:, None]
        shared = cross, x.squares, y.squares, data.floor, held_out, x
        if self.subtracts:
            return Subtracted(self.rows, *shared)
        training, real = np.ones((len(cross), len(data.ones))), ~held_out.padding
        training[np.nonzero(real)[0], held_out.rows[real]] = 0.0
        shares = training * data.ones / held_out.weight_kept
        return Masked(self.rows, *shared, data.ones, training, shares)
