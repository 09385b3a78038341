"""A problem with its rows assigned into folds, and the work that all their fits share."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from operator import add

import numpy as np

from xlpls.core.arrays import (
    IN_CACHE,
    Array,
    Indices,
    cholesky_root,
    chunks,
    is_tall,
    qr_root,
)
from xlpls.core.block import Block
from xlpls.core.models import Regression
from xlpls.core.regression import Problem
from xlpls.core.threads import in_parallel
from xlpls.core.validation import wide_data


@dataclass(frozen=True, eq=False)
class Members:
    """Which rows each fold holds."""

    order: Indices  # the rows, sorted by fold
    sizes: Indices

    @classmethod
    def of(cls, folds: Indices) -> "Members":
        sizes = np.bincount(folds)
        # Narrow integers get a radix sort.
        return cls(np.argsort(folds.astype(np.min_scalar_type(len(sizes))), kind="stable"), sizes)

    @cached_property
    def starts(self) -> Indices:
        return np.cumsum(self.sizes) - self.sizes

    def rows(self, fold: int) -> Indices:
        return self.order[self.starts[fold] : self.starts[fold] + self.sizes[fold]]

    def padded(self, folds: Indices, size: int) -> Indices:
        """These folds' rows as a matrix, with −1 past the end of the smaller ones."""
        places = np.arange(size)
        rows = self.order.take(self.starts[folds, None] + places, mode="clip")
        return np.where(places < self.sizes[folds, None], rows, -1)


@dataclass(frozen=True, eq=False)
class FoldData:
    """Rows that stand in for the data: within each fold they have the same cross-products.

    Each is multiplied by the root of its weight, so the blocks have no weights.
    """

    x: Block
    y: Block
    ones: Array  # a column of ones, weighted and compressed along with the others
    members: Members
    is_reduced: bool = False

    @cached_property
    def reduced(self) -> "FoldData":
        """The same on as many variables as rows, for folds that don't scale x."""
        return replace(self, x=wide_data.reduced(self.x, self.ones), is_reduced=True)

    @property
    def floor(self) -> float:
        """The sum of squares below which a fold's component is not trusted."""
        if self.is_reduced:
            return wide_data.RESOLVED * float(self.x.squares.sum())
        return 1e4 * float(self.x.noise.max())

    def subtracts(self, size: int) -> bool:
        """Whether a root of X and a fold of this size are much shorter than all the rows."""
        height, width = self.x.values.shape
        return is_tall(height, width) and height > 2 * (width + size)

    @cached_property
    def cross(self) -> Array:
        return self.x.cross(self.y.values)


@dataclass(frozen=True, eq=False)
class Split:
    """A problem and its folds. It caches what the folds share, so make one and reuse it."""

    problem: Problem
    folds: Indices  # each row's fold, numbered from 0

    @cached_property
    def members(self) -> Members:
        return Members.of(self.folds)

    @cached_property
    def count(self) -> int:
        return len(self.members.sizes)

    @property
    def fewest_training_rows(self) -> int:
        return len(self.folds) - int(self.members.sizes.max())

    def refits_every_fold(self, ncomp: int) -> bool:
        problem = self.problem
        return problem.learns or problem.method.batched(self.data.x, ncomp) is None

    @cached_property
    def compresses(self) -> bool:
        """Whether the folds are large enough to be worth compressing, each into a square."""
        columns = self.problem.x.shape[1] + self.problem.y.shape[1] + 1
        return not self.problem.learns and is_tall(len(self.folds) // self.count, columns)

    @property
    def shortens(self) -> bool:
        """Whether the folds are fitted to fewer rows than the data has."""
        if self.problem.learns:
            return False
        return self.compresses or self.data.subtracts(int(self.members.sizes.max()))

    @cached_property
    def data(self) -> FoldData:
        x, y = self.problem.x_block, self.problem.y_block
        if not self.compresses:
            if x.weights is None:
                return FoldData(x, y, np.ones(len(self.folds)), self.members)
            parts = x.weigh(x.values), y.weigh(y.values), np.sqrt(x.weights)
            members = self.members
        else:
            roots = self._roots()
            rows, width = np.vstack(roots), len(x.sd)
            parts = rows[:, :width] / x.gathered_units, rows[:, width:-1].copy(), rows[:, -1].copy()
            members = Members(np.arange(len(rows)), np.array([len(root) for root in roots]))
        x = replace(x, rows=parts[0], weights=None, is_raw=False)
        y = replace(y, rows=parts[1], weights=None)
        return FoldData(x, y, parts[2], members)

    def fit(self, ncomp: int) -> Regression:
        """The model of all rows, from the folds' compressed data where there is any."""
        problem = self.problem
        if not self.shortens:
            return problem.fit(ncomp)
        model = problem.method.fit(self.data.x, self.data.y, ncomp, 1 + self.count)
        return replace(model, x=problem.x_block, y=problem.y_block)

    def _roots(self) -> list[Array]:
        """Each fold's x, y and ones, in no more rows than there are columns."""
        members = [self.members.rows(fold) for fold in range(self.count)]
        groups = chunks(self.count, self.problem.x.size // self.count)
        found = in_parallel(lambda group: list(map(self._products, members[group])), groups)
        products = np.concatenate(found)
        together = cholesky_root(products)
        if together is not None:
            return list(together)
        roots = []
        for rows, own in zip(members, products, strict=True):
            root = cholesky_root(own)
            roots.append(qr_root(self._gathered(rows)) if root is None else root)
        return roots

    def _products(self, rows: Indices) -> Array:
        return reduce(add, (part.T @ part for part in self._gathered(rows)))

    def _gathered(self, rows: Indices) -> Iterator[Array]:
        """These rows of x, y and ones, weighted, in pieces that stay in the cache."""
        x, beside, width = self.problem.x_block, self._beside_x, self.problem.x.shape[1]
        step = max(2 * IN_CACHE // width, 2 * width)
        for start in range(0, len(rows), step):
            some = rows[start : start + step]
            part = np.empty((len(some), width + beside.shape[1]))
            x.gather(some, part[:, :width])
            part[:, width:] = beside.take(some, axis=0)
            if x.weights is not None:
                part[:, :width] *= part[:, -1:]
            yield part

    @cached_property
    def _beside_x(self) -> Array:
        """y and a column of ones, weighted."""
        y = self.problem.y_block
        return y.weigh(np.column_stack([y.values, np.ones(len(y.values))]))
