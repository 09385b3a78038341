"""Fitted models. One fit serves every smaller number of components, through `first`."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from xlpls.core.arrays import Array, column_squares, ratio
from xlpls.core.block import Block


@dataclass(frozen=True, eq=False)
class Projection:
    """Orthogonal scores T = X·rotations, with X ≈ T·x_loadings′. Components are columns."""

    x: Block
    rotations: Array
    x_loadings: Array
    score_squares: Array

    @property
    def ncomp(self) -> int:
        return len(self.score_squares)

    def first(self, ncomp: int) -> Self:
        if ncomp >= self.ncomp:
            return self
        parts = {name: getattr(self, name) for name in self.__dataclass_fields__}
        arrays: dict[str, Any] = {name: p for name, p in parts.items() if isinstance(p, np.ndarray)}
        return replace(self, **{name: part[..., :ncomp] for name, part in arrays.items()})

    @cached_property
    def scores(self) -> Array:
        return self.x.values @ self.rotations

    def project(self, data: Array) -> Array:
        return self.x.transform(data) @ self.rotations

    @property
    def score_variances(self) -> Array:
        return self.score_squares / self.x.divisor

    @property
    def x_shares(self) -> Array:
        """The share of X's variance that each component explains."""
        return np.asarray(
            self.score_squares * column_squares(self.x_loadings) / self.x.squares.sum()
        )

    @property
    def x_correlations(self) -> Array:
        return self._correlations(self.x, self.x_loadings)

    def _correlations(self, block: Block, loadings: Array) -> Array:
        # A loading is a regression slope, and r = slope × sd(score) / sd(variable).
        return ratio(loadings * np.sqrt(self.score_squares), np.sqrt(block.squares)[:, None])


@dataclass(frozen=True, eq=False)
class Regression(Projection):
    """A projection with Y ≈ T·y_loadings′: PLS or PCR."""

    y: Block
    x_weights: Array  # unit length
    y_loadings: Array

    @cached_property
    def coefficients(self) -> Array:
        """Variables × responses, in the data's units."""
        return self.rotations @ self.y_loadings.T * self.y.scale / self.x.scale[:, None]

    @property
    def intercept(self) -> Array:
        return self.y.mean - self.x.mean @ self.coefficients

    @property
    def standardized_coefficients(self) -> Array:
        return ratio(self.coefficients * self.x.sd[:, None], self.y.sd)

    @property
    def fitted(self) -> Array:
        return self.y.mean + self.scores @ self.y_loadings.T * self.y.scale

    @property
    def residuals(self) -> Array:
        return (self.y.values - self.scores @ self.y_loadings.T) * self.y.scale

    def predict(self, data: Array) -> Array:
        return self.y.mean + self.project(data) @ self.y_loadings.T * self.y.scale

    @property
    def y_correlations(self) -> Array:
        return self._correlations(self.y, self.y_loadings)

    @property
    def y_shares(self) -> Array:
        """Responses × components: the share of each response that each component explains."""
        return self.y_correlations**2

    @property
    def residual_squares(self) -> Array:
        """Components × responses: what is left of each response after 1, 2, … components."""
        gains = self.score_squares[:, None] * (self.y_loadings.T * self.y.scale) ** 2
        total = self.y.squares * self.y.scale**2
        last = total - gains.sum(axis=0)
        if (last < 1e-4 * total).any():  # the difference has lost its digits
            last = column_squares(self.y.weigh(self.residuals))
        later = np.cumsum(gains[:0:-1], axis=0)[::-1]
        return np.asarray(last + np.vstack([later, np.zeros_like(last)]))

    @property
    def y_scores(self) -> Array:
        """Yq/q′q, made orthogonal to the earlier x scores. NaN once nothing of Y is left."""
        q = self.y_loadings
        # The regression of Yq on an earlier score is that score's q times this q.
        earlier = self.scores @ np.triu(q.T @ q, 1)
        return ratio(self.y.values @ q - earlier, column_squares(q), np.nan)

    @property
    def vip(self) -> Array:
        """Variable importance in projection (Wold 1993); its squares average 1."""
        explained = self.score_squares * column_squares(self.y_loadings)
        share = ratio(self.x_weights**2 @ explained, explained.sum())
        return np.sqrt(np.count_nonzero(self.x.varies) * share)
