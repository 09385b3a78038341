"""The components of many training sets, as an algorithm finds them."""

import numpy as np

from xlpls.core.arrays import Array
from xlpls.core.methods.training import TrainingSets


class Components:
    """Arrays of sets × components × …, filled one component at a time.

    Cross-validated errors need only the scores. The weights and loadings, which for wide data are
    far larger, are kept only where coefficients are wanted.
    """

    def __init__(self, sets: TrainingSets, ncomp: int, keep_vectors: bool) -> None:
        count, responses, variables = sets.cross.shape
        self.sets = sets
        self.keeps_vectors = keep_vectors
        self.weights, self.products = np.empty((2, count, ncomp, variables if keep_vectors else 0))
        self.scores = np.empty((count, ncomp, sets.height))
        self.covariances = np.empty((count, ncomp, responses))  # Y′t
        self.inverse_squares = np.zeros((count, ncomp))  # 1 / t′t, or 0 where t is only rounding
        # X·weights[a] is score a plus the earlier scores in the amounts overlaps[a].
        self.overlaps = np.zeros((count, ncomp, ncomp))

    def new_score(self, a: int, weights: Array) -> Array:
        """X·weights, made orthogonal to the first `a` scores."""
        score = self.sets.scores(weights)
        if a:
            # Against every earlier score: the last alone is enough only in exact arithmetic.
            earlier = self.scores[:, :a]
            overlaps = np.matvec(earlier, self.sets.counted(score))
            overlaps *= self.inverse_squares[:, :a]
            self.overlaps[:, a, :a] = overlaps
            score -= np.vecmat(overlaps, earlier)
        return score

    def add(self, a: int, weights: Array, score: Array, covariances: Array) -> Array:
        """Record component `a`. Returns `sets.counted(score)`, from which its loadings are made."""
        counted = self.sets.counted(score)
        squares = np.vecdot(counted, score)
        np.reciprocal(squares, out=self.inverse_squares[:, a], where=squares > self.sets.floor)
        self.scores[:, a], self.covariances[:, a] = score, covariances
        if self.keeps_vectors:
            self.weights[:, a] = weights
        return counted

    def with_x(self, a: int, counted: Array) -> Array:
        """X′t for component `a`: its loadings, times its sum of squares."""
        products = self.sets.loadings(counted)
        if self.keeps_vectors:
            self.products[:, a] = products
        return products

    @property
    def x_loadings(self) -> Array:
        return np.asarray(self.products * self.inverse_squares[:, :, None])

    @property
    def y_loadings(self) -> Array:
        return self.covariances * self.inverse_squares[:, :, None]

    @property
    def rotations(self) -> Array:
        """The directions that give the scores from X itself."""
        if not self.overlaps.any():
            return np.asarray(self.weights)
        # Transposed to an upper triangle, which is inverted without pivoting.
        unmixing = np.linalg.inv(self.overlaps.mT + np.eye(self.overlaps.shape[1]))
        return np.asarray(unmixing.mT @ self.weights)
