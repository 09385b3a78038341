"""What the PLS algorithms share: the next direction, and the model that their components make."""

from dataclasses import dataclass

import numpy as np

from xlpls.core.arrays import Array, orientation, ratio, unit_length
from xlpls.core.block import Block
from xlpls.core.methods.components import Components
from xlpls.core.methods.dominant import dominant_vectors
from xlpls.core.methods.method import Algorithm, Batched, Method
from xlpls.core.methods.training import TrainingSets
from xlpls.core.models import Regression

# Y counts as fully explained once no correlation with what is left of X exceeds this.
EXPLAINED = 1e-13
# From this many responses, updating Y′XX′Y is quicker than computing it again.
MANY_RESPONSES = 12


@dataclass(frozen=True)
class Pls(Method):
    algorithm: Algorithm
    keeps_loadings: bool = False  # whether the algorithm holds a vector for each component

    guided_by_y = True

    def fit(self, x: Block, y: Block, ncomp: int, fits: int = 1) -> Regression:
        ncomp = min(ncomp, x.largest_rank)
        found = self.algorithm(TrainingSets.whole(x, y, fits * ncomp), ncomp, True)
        weights, rotations, scores = found.weights[0], found.rotations[0], found.scores[0]
        squares = np.vecdot(scores, scores)
        rank = int((squares > (weights**2 + rotations**2) @ x.noise).cumprod().sum())
        y_loadings = found.y_loadings[0]
        sign = orientation(y_loadings[:rank].T)
        rotations, x_loadings, weights, y_loadings = (
            part[:rank].T * sign for part in (rotations, found.x_loadings[0], weights, y_loadings)
        )
        return Regression(x, rotations, x_loadings, squares[:rank], y, weights, y_loadings)

    def batched(self, x: Block, ncomp: int) -> Batched:
        return Batched(self.algorithm, ncomp if self.keeps_loadings else 0)


class Covariances:
    """Y′X, deflated by each component in turn, and the next weights that it gives."""

    def __init__(self, found: Components) -> None:
        sets = found.sets
        self.found = found
        self.cross = sets.cross.copy()
        self._kept: Array | None = None
        self._stale_below = np.zeros(len(sets))
        self._small = EXPLAINED**2 * sets.x_squares.sum(axis=1) * sets.y_squares.sum(axis=1)

    def direction(self, a: int) -> tuple[Array, Array]:
        """The unit weights for component `a`, and the covariance of each response with them.

        The weights are the first right singular vector of what is left of Y′X.
        """
        cross = self.cross
        if cross.shape[1] == 1:
            weights = cross[:, 0]
            squares = np.vecdot(weights, weights)
            covariances = squares[:, None]
        else:
            weights = np.vecmat(dominant_vectors(self._products()), cross)
            covariances, squares = np.matvec(cross, weights), np.vecdot(weights, weights)
        if np.count_nonzero(squares <= self._small):
            return self._when_explained(a, weights)
        inverse_length = squares[:, None] ** -0.5
        return weights * inverse_length, covariances * inverse_length

    def subtract(self, amounts: Array, vectors: Array) -> None:
        """Take amounts × vectors′ from each set's Y′X."""
        if self._kept is not None:
            # (C − av′)(C − av′)′ is CC′ − au′ − ua′, with this u.
            u = np.matvec(self.cross, vectors) - amounts * np.vecdot(vectors, vectors)[:, None] / 2
            self._kept -= np.stack([amounts, u], axis=2) @ np.stack([u, amounts], axis=1)
        self.cross -= amounts[:, :, None] * vectors[:, None]

    def _products(self) -> Array:
        """Y′XX′Y. For many responses it is kept up to date, until that has cost three digits."""
        if self._kept is not None and (self._kept.trace(0, 1, 2) > self._stale_below).all():
            return self._kept
        products = self.cross @ self.cross.mT
        if products.shape[1] >= MANY_RESPONSES:
            self._kept, self._stale_below = products, 1e-3 * products.trace(0, 1, 2)
        return products

    def _when_explained(self, a: int, weights: Array) -> tuple[Array, Array]:
        """`direction`, where Y is fully explained in some sets. Their component describes X."""
        sets = self.found.sets
        limits = sets.y_squares[:, :, None] * sets.x_squares[:, None]
        explained = np.asarray((self.cross**2 <= EXPLAINED**2 * limits).all(axis=(1, 2)))
        self.cross[explained] = 0.0
        weights = unit_length(np.where(explained[:, None], self._leftover(a), weights))
        return weights, np.matvec(self.cross, weights)

    def _leftover(self, a: int) -> Array:
        """The loadings on what is left of the least explained column of X."""
        found, sets = self.found, self.found.sets
        if not found.keeps_vectors:
            # The component predicts nothing, and any direction shows whether X has one more.
            return np.random.default_rng(a).standard_normal(sets.variables)
        left = sets.x_squares - np.vecmat(found.inverse_squares[:, :a], found.products[:, :a] ** 2)
        column = np.zeros_like(left)
        column[np.arange(len(left)), ratio(left, sets.x_squares, -1.0).argmax(axis=1)] = 1.0
        score = found.new_score(a, column)
        found.overlaps[:, a] = 0.0  # that score was only a probe
        return sets.loadings(sets.counted(score))
