"""Fitting many folds together, and noticing those that lose digits by it."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass

import numpy as np

from xlpls.core.arrays import CHUNK, Array, Indices, Mask, chunks, ratio
from xlpls.core.block import Scaling
from xlpls.core.methods.method import Batched
from xlpls.core.threads import a_few_at_a_time
from xlpls.core.validation.downdating import FoldSets, HeldOut, Masked, Moments, Subtracted
from xlpls.core.validation.fold_fits import FoldFits
from xlpls.core.validation.split import Digest, Split
from xlpls.core.validation.wide_data import worth_reducing


def fit_together(split: Split, ncomp: int, rotations: bool) -> Generator[FoldFits, None, Indices]:
    """Yields the fits that batches get right, and returns the other folds."""
    digest, delicate = split.digest, []
    may_rotate = digest.x.scaling is Scaling.NONE and not rotations
    if may_rotate and worth_reducing(digest.x.values, split.count, ncomp):
        digest = digest.reduced
    for group in _alike(split, ncomp):
        depth = min(ncomp, len(split.folds) - int(split.members.sizes[group].max()) - 1)
        batched = split.problem.method.batched(digest.x, depth) if depth > 0 else None
        if batched is None:
            delicate.append(group)
            continue
        size = int(digest.members.sizes[group].max())
        plan = _Plan(digest, len(split.folds), size, batched, depth, rotations)
        for fits, sound in a_few_at_a_time(plan.fit, plan.batches(group)):
            if sound.any():
                yield fits.only(sound).padded_to(ncomp)
            delicate.append(fits.folds[~sound])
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


@dataclass(frozen=True, eq=False)
class _Plan:
    """How one group of folds is fitted."""

    digest: Digest
    total_weight: float
    size: int  # the digest's rows in the largest of these folds
    batched: Batched
    ncomp: int
    keeps_rotations: bool

    @property
    def subtracts(self) -> bool:
        return self.digest.subtracts(self.size)

    @property
    def rows(self) -> Array:
        """What all the folds' scores are made from."""
        return self.digest.x.root if self.subtracts else self.digest.x.values

    def batches(self, folds: Indices) -> list[Indices]:
        (height, width), responses = self.digest.x.values.shape, len(self.digest.y.sd)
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
        digest = self.digest
        rows = digest.members.padded(folds, self.size)
        held_out = HeldOut(rows, np.where(rows < 0, 0.0, digest.ones[rows]), self.total_weight)
        # A reduced block's columns mean nothing one by one: its last is all one row's.
        x = Moments.of(digest.x, held_out, by_column=not digest.is_reduced)
        y = Moments.of(digest.y, held_out)
        held_y = y.held - held_out.ones[:, :, None] * y.mean[:, None]
        sets = self._sets(held_out, x, y, held_y)

        found = self.batched.algorithm(sets, self.ncomp, self.keeps_rotations)
        scores = sets.held_scores(found.scores)
        scores[held_out.padding] = 0.0
        rotations = np.empty((len(folds), self.ncomp, 0))
        if self.keeps_rotations:
            rotations = found.rotations / x.units(digest.x)[:, None]
        y_units = y.units(digest.y)
        fits = FoldFits(
            folds,
            rank=np.full(len(folds), self.ncomp),
            score_squares=ratio(1.0, found.inverse_squares),
            y_loadings=found.y_loadings * y_units[:, None],
            y_mean=digest.y.mean + y.mean * digest.y.scale,
            y_squares=y.squares * y_units**2,
            rotations=rotations,
            ones=held_out.ones,
            scores=scores,
            y=held_y * digest.y.scale,
        )
        lost = x.cancelled | y.cancelled | sets.lost_digits(found.scores, found.inverse_squares)
        return fits, found.inverse_squares.all(axis=1) & ~lost

    def _sets(self, held_out: HeldOut, x: Moments, y: Moments, held_y: Array) -> FoldSets:
        digest = self.digest
        # All rows of x sum to 0, so it is enough that the held-out y is centred as the fold's is.
        cross = held_y.mT * x.held if self.size == 1 else held_y.mT @ x.held
        np.subtract(digest.cross, cross, out=cross)
        if y.factor is not None:
            cross *= y.factor[:, :, None]
        if x.factor is not None:
            cross *= x.factor[:, None]
        shared = cross, x.squares, y.squares, digest.floor, held_out, x
        if self.subtracts:
            return Subtracted(self.rows, *shared)
        training, real = np.ones((len(cross), len(digest.ones))), ~held_out.padding
        training[np.nonzero(real)[0], held_out.rows[real]] = 0.0
        shares = training * digest.ones / held_out.weight_kept
        return Masked(self.rows, *shared, digest.ones, training, shares)
