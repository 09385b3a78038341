"""Lohmöller's (1989) algorithm with the path weighting scheme, for a stack of correlation matrices.

With R the items' correlations and W the outer weights (items × constructs), RW holds the items'
correlations with the constructs and W′RW the constructs' own. So no step needs the rows, and a
plain fit is a stack of one. A fit that fails is NaN throughout.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from xlpls.core.arrays import Array, Indices, Mask, ratio

MOST_ITERATIONS = 300  # the usual limit in PLS path modelling
_LEAST_VARIANCE = 1e-9  # with less of its own, a variable is the sum of others but for rounding


@dataclass(frozen=True, eq=False)
class Design:
    """The items of a construct stand together, in the constructs' order."""

    sizes: Indices  # each construct's number of items
    arrows: Indices  # arrows × (from, to)
    formative: Mask  # for each construct: mode B, and not mode A
    equal_weights: bool

    @cached_property
    def blocks(self) -> list[slice]:
        ends = np.cumsum(self.sizes).tolist()
        return [slice(start, end) for start, end in zip([0, *ends], ends, strict=False)]

    @cached_property
    def owner(self) -> Indices:
        """Each item's construct."""
        return np.repeat(np.arange(len(self.sizes)), self.sizes)

    @cached_property
    def membership(self) -> Array:
        """Items × constructs: 1 where the item belongs to the construct."""
        return np.eye(len(self.sizes))[self.owner]

    @cached_property
    def predictors(self) -> dict[int, Indices]:
        """For each construct that is predicted, those that predict it."""
        sources, targets = self.arrows.T
        return {target: sources[targets == target] for target in targets.tolist()}

    def square(self, values: Array) -> Array:
        """A value for each arrow, as constructs (from) × constructs (to)."""
        matrix = np.zeros((*values.shape[:-1], len(self.sizes), len(self.sizes)))
        matrix[..., self.arrows[:, 0], self.arrows[:, 1]] = values
        return matrix


@dataclass(frozen=True, eq=False)
class PathFit:
    """Of one correlation matrix or, with a first axis more, of a stack."""

    weights: Array  # of the standardised items, for scores of variance 1
    cross_loadings: Array  # items × constructs
    correlations: Array  # constructs × constructs
    design: Design

    @classmethod
    def of(cls, matrices: Array, weights: Array, design: Design) -> Self:
        """The fit that these weights give, once they are scaled."""
        outer = weights[..., None] * design.membership
        products = matrices @ outer
        covariances = outer.mT @ products
        variances = covariances.diagonal(0, -2, -1)
        factor = np.where(variances > 0, variances, np.nan) ** -0.5
        return cls(weights, products, covariances, design).scaled(factor)

    def scaled(self, factor: Array) -> Self:
        """With each construct multiplied by its factor."""
        across = factor[..., None, :]
        return type(self)(
            self.weights * factor[..., self.design.owner],
            self.cross_loadings * across,
            self.correlations * across * across.mT,
            self.design,
        )

    @property
    def loadings(self) -> Array:
        owner = self.design.owner
        return self.cross_loadings[..., np.arange(len(owner)), owner]

    @cached_property
    def paths(self) -> Array:
        """Constructs (from) × constructs (to): each one's regression on its predictors."""
        paths = np.zeros_like(self.correlations)
        for target, sources in self.design.predictors.items():
            inverted = inverse(self.correlations[..., sources[:, None], sources])
            paths[..., sources, target] = np.matvec(
                inverted, self.correlations[..., sources, target]
            )
        return paths

    @property
    def coefficients(self) -> Array:
        """One for each arrow."""
        return self.paths[..., self.design.arrows[:, 0], self.design.arrows[:, 1]]


def fit_paths(matrix: Array, design: Design) -> PathFit:
    """Each construct rises with most of its items or, on a tie, with their sum."""
    [weights] = outer_weights(matrix[None], design, np.ones(len(matrix)), tolerance=1e-9)
    fit = PathFit.of(matrix, weights, design)
    votes = np.sign(fit.loadings) @ design.membership
    leaning = np.where(votes, votes, fit.loadings @ design.membership)
    return fit.scaled(np.where(leaning < 0, -1.0, 1.0))


def outer_weights(matrices: Array, design: Design, start: Array, tolerance: float) -> Array:
    """Matrices × items. NaN where the weights still move by the tolerance at the last iteration."""
    found = np.full(matrices.shape[:2], np.nan)
    if design.equal_weights:
        return np.ones_like(found)
    successors = design.square(np.ones(len(design.arrows))).T
    formative = [design.blocks[k] for k in np.flatnonzero(design.formative)]
    inverses = [inverse(matrices[:, block, block]) for block in formative]
    places = np.arange(len(matrices))
    fit = PathFit.of(matrices, np.broadcast_to(start, found.shape), design)
    is_open = np.ones(len(matrices), dtype=bool)
    for _ in range(MOST_ITERATIONS):
        # A construct's predictors count by their coefficients, and the others by correlation.
        inner = fit.paths + fit.correlations * successors
        weights = np.vecdot(fit.cross_loadings, inner.mT[:, design.owner])  # mode A
        for block, inverted in zip(formative, inverses, strict=True):  # mode B
            weights[:, block] = np.matvec(inverted, weights[:, block])
        previous, fit = fit.weights, PathFit.of(matrices, weights, design)
        moved = np.abs(np.abs(fit.weights) - np.abs(previous)).max(axis=1)
        is_settled = is_open & (moved < tolerance)
        found[places[is_settled]] = fit.weights[is_settled]
        is_open &= moved >= tolerance
        if not is_open.any():
            break
        # Copying the matrices costs about an iteration, so it waits until half are done.
        if 2 * is_open.sum() <= len(is_open):
            matrices, places = matrices[is_open], places[is_open]
            inverses = [inverted[is_open] for inverted in inverses]
            fit, is_open = PathFit.of(matrices, fit.weights[is_open], design), is_open[is_open]
    return found


def inverse(matrices: Array) -> Array:
    """Of small correlation matrices, by the sweep operator (Goodnight 1979).

    A singular one gives NaN, where numpy's inverse would stop the whole stack.
    """
    swept = np.moveaxis(matrices, (-2, -1), (0, 1)).copy()
    for k in range(len(swept)):
        pivot = np.where(swept[k, k] > _LEAST_VARIANCE, swept[k, k], np.nan)
        row = swept[k] / pivot
        swept -= swept[k][:, None] * row
        swept[k], swept[:, k], swept[k, k] = row, row, -1 / pivot
    return -np.moveaxis(swept, (0, 1), (-2, -1))


def indirect_effects(paths: Array) -> Array:
    """Constructs (from) × constructs (to): the products along every route of two or more arrows."""
    found, longer = np.zeros_like(paths), paths @ paths
    for _ in range(paths.shape[-1]):
        if not longer.any():
            break
        found, longer = found + longer, longer @ paths
    return found


def explained(fit: PathFit) -> Array:
    """Each construct's R²; NaN for one that nothing predicts."""
    shares = (fit.paths * fit.correlations).sum(axis=0)
    return np.where(np.isin(np.arange(len(shares)), fit.design.arrows[:, 1]), shares, np.nan)


def inflation(fit: PathFit) -> Array:
    """Each arrow's variance inflation factor (VIF), among the predictors of its construct."""
    found = np.ones_like(fit.correlations)
    for target, sources in fit.design.predictors.items():
        found[sources, target] = inverse(fit.correlations[np.ix_(sources, sources)]).diagonal()
    return found[fit.design.arrows[:, 0], fit.design.arrows[:, 1]]


def effect_sizes(fit: PathFit) -> Array:
    """Cohen's f² for each arrow: the R² lost without it, over the share left unexplained."""
    left = 1 - explained(fit)[fit.design.arrows[:, 1]]
    return ratio(fit.coefficients**2 / inflation(fit), left * (left > _LEAST_VARIANCE), np.nan)
