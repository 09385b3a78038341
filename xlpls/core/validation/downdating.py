"""Downdating: a fold's moments are the whole data's, less those of its held-out rows."""

from abc import abstractmethod
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from xlpls.core.arrays import Array, Indices, Mask, column_squares, ratio, times_matrix
from xlpls.core.block import ROUNDING, Block, Scaling
from xlpls.core.methods.training import TrainingSets

# A difference below this share of its total has lost too many digits, and its fold is refitted.
CANCELLED = 1e-5


@dataclass(frozen=True, eq=False)
class HeldOut:
    """Some folds' rows, each times the root of its weight. Zeros pad the smaller folds."""

    rows: Indices  # folds × held-out rows
    ones: Array  # a column of ones, weighted and padded like the others
    total: float  # the weight of all rows

    @cached_property
    def padding(self) -> Mask:
        return self.rows < 0

    @cached_property
    def weight(self) -> Array:
        return np.asarray(np.vecdot(self.ones, self.ones))[:, None]

    @cached_property
    def weight_kept(self) -> Array:
        return np.maximum(self.total - self.weight, 1e-12 * self.total)


@dataclass(frozen=True, eq=False)
class Moments:
    """The mean and sum of squares of a block's columns, in each fold's training rows."""

    held: Array  # folds × held-out rows × columns, in the whole block's units
    mean: Array  # of the training rows, in the same units
    squares: Array  # of the training rows, in the fold's units
    factor: Array | None  # from the block's units to the fold's, if they differ
    cancelled: Mask

    @classmethod
    def of(cls, block: Block, held_out: HeldOut, by_column: bool = True) -> "Moments":
        """`by_column` judges each column's lost digits, and not only those of their sum."""
        held = block.values.take(held_out.rows, axis=0)
        held[held_out.padding] = 0.0
        # The block is centred, so the training rows sum to minus the held-out ones.
        sums, squares = _combine(held_out.ones, held), column_squares(held)
        mean = sums / -held_out.weight_kept
        # In place, since for wide data finding fresh memory takes longer than the arithmetic.
        np.subtract(block.squares, squares, out=squares)
        squares += np.multiply(sums, mean, out=sums)
        rounding = (2 * ROUNDING * block.mean / block.scale) ** 2 * block.divisor * block.varies
        least = np.maximum(CANCELLED * block.squares, rounding)
        lost = (squares < least).any(axis=1) if by_column else squares.sum(axis=1) < least.sum()
        cancelled = np.asarray(lost)
        squares[cancelled] = block.squares
        if block.scaling is Scaling.NONE:
            return cls(held, mean, squares, None, cancelled)
        # Each fold's divisor is left as the whole data's: a common factor changes no prediction.
        factor = ratio(block.squares, squares, 1.0)
        factor **= block.scaling.value / 2
        squares *= factor
        squares *= factor
        return cls(held, mean, squares, factor, cancelled)

    def units(self, block: Block) -> Array:
        """Folds × columns: what 1 in a fold's units is in the data's."""
        return block.scale / (np.ones_like(self.mean) if self.factor is None else self.factor)


@dataclass(frozen=True, eq=False)
class FoldSets(TrainingSets):
    held_out: HeldOut
    x: Moments

    @abstractmethod
    def held_scores(self, scores: Array) -> Array:
        """Folds × held-out rows × components, from an algorithm's scores."""

    def lost_digits(self, scores: Array, inverse_squares: Array) -> Mask:
        """The folds in which a score's sum of squares is a difference that has cancelled."""
        return np.zeros(len(self), dtype=bool)

    def products(self) -> Array:
        held, mean = self.x.held, self.x.mean
        products = self.rows.T @ self.rows - held.mT @ held
        products -= (mean * self.held_out.weight_kept)[:, :, None] * mean[:, None]
        if self.x.factor is not None:
            products *= self.x.factor[:, :, None]
            products *= self.x.factor[:, None]
        return products

    def _rescaled(self, vectors: Array, out: Array | None = None) -> Array:
        return vectors if self.x.factor is None else np.multiply(vectors, self.x.factor, out=out)


@dataclass(frozen=True, eq=False)
class Masked(FoldSets):
    """Scores run over all rows, and the held-out ones don't count. For few folds, or wide data."""

    ones: Array  # over all rows
    training: Array  # folds × rows: 1 or 0
    shares: Array  # folds × rows: what gives the training rows' mean

    def scores(self, weights: Array) -> Array:
        scores = times_matrix(self._rescaled(weights), self.rows.T)
        scores -= np.vecdot(self.shares, scores)[:, None] * self.ones
        return scores

    def counted(self, scores: Array) -> Array:
        return scores * self.training

    def loadings(self, counted: Array) -> Array:
        loadings = times_matrix(counted, self.rows)
        return self._rescaled(loadings, out=loadings)

    def held_scores(self, scores: Array) -> Array:
        return scores[np.arange(len(self))[:, None], :, self.held_out.rows]


@dataclass(frozen=True, eq=False)
class Subtracted(FoldSets):
    """Scores run over a short root of X, then the held-out rows, which count against it.

    For many folds of tall data, whose cost then doesn't grow with the rows.
    """

    @property
    def height(self) -> int:
        return len(self.rows) + int(self._removed.shape[1])

    def scores(self, weights: Array) -> Array:
        weights, scores = self._rescaled(weights), np.empty((len(self), self.height))
        scores[:, : len(self.rows)] = times_matrix(weights, self.rows.T)
        scores[:, len(self.rows) :] = np.matvec(self._removed, weights)
        return scores

    def counted(self, scores: Array) -> Array:
        return scores * self._signs

    def loadings(self, counted: Array) -> Array:
        loadings = times_matrix(counted[:, : len(self.rows)], self.rows)
        loadings += _combine(counted[:, len(self.rows) :], self._removed)
        return self._rescaled(loadings, out=loadings)

    def held_scores(self, scores: Array) -> Array:
        # These entries lie between the whole data's centre and the fold's; move them to the latter.
        removed, held_out = scores[:, :, len(self.rows) :].mT, self.held_out
        shift = _combine(held_out.ones, removed) * self._shift_factor
        return removed + held_out.ones[:, :, None] * shift[:, None]

    def lost_digits(self, scores: Array, inverse_squares: Array) -> Mask:
        removed = scores[:, :, len(self.rows) :]
        return np.asarray((np.vecdot(removed, removed) * inverse_squares > 1 / CANCELLED).any(1))

    @cached_property
    def _signs(self) -> Array:
        return np.where(np.arange(self.height) < len(self.rows), 1.0, -1.0)

    @cached_property
    def _shift_factor(self) -> Array:
        held_out = self.held_out
        return np.asarray((np.sqrt(held_out.total / held_out.weight_kept) - 1) / held_out.weight)

    @cached_property
    def _removed(self) -> Array:
        """The held-out rows as what they take from X′X.

        Taking rows out also moves the mean. Shifting them by a multiple of their own sum accounts
        for that, so that subtracting their cross-products leaves a centred X′X.
        """
        shift = self.x.mean * (-self.held_out.weight_kept * self._shift_factor)
        return self.x.held + self.held_out.ones[:, :, None] * shift[:, None]


def _combine(amounts: Array, rows: Array) -> Array:
    """Each stack's rows, summed in these amounts."""
    if rows.shape[1] == 1:
        return amounts * rows[:, 0]
    return (amounts[:, None] @ rows)[:, 0]
