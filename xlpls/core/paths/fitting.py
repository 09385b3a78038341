"""Lohmöller's (1989) algorithm with the path weighting scheme, for a stack of correlation matrices.

No step needs the rows, and of the matrices it needs only the blocks between linked constructs. The
stack runs along each array's last axis, and a plain fit is a stack of one. A fit that fails is NaN
throughout.
"""

from dataclasses import dataclass
from functools import cached_property
from graphlib import TopologicalSorter
from itertools import combinations
from typing import NamedTuple, Self, TypeAlias

import numpy as np

from xlpls.core.arrays import Array, Indices, Mask, ratio

MOST_ITERATIONS = 300  # the usual limit in PLS path modelling
_LEAST_VARIANCE = 1e-9  # with less of its own, a variable is the sum of others but for rounding

# For each of a design's `pairs`: items of the first × items of the second × stack.
Stack: TypeAlias = dict[tuple[int, int], Array]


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

    @cached_property
    def pairs(self) -> list[tuple[int, int]]:
        """Each construct with itself, and those that meet in a regression, the earlier first."""
        regressions = (sorted([k, *own.tolist()]) for k, own in self.predictors.items())
        met = {pair for members in regressions for pair in combinations(members, 2)}
        return [(k, k) for k in range(len(self.sizes))] + sorted(met)

    @cached_property
    def needed_correlations(self) -> int:
        """How many of the items' correlations the algorithm uses."""
        return int(self.sizes[np.array(self.pairs)].prod(axis=1).sum())

    def square(self, values: Array) -> Array:
        """A value for each arrow, as constructs (from) × constructs (to)."""
        matrix = np.zeros((len(self.sizes), len(self.sizes), *values.shape[1:]))
        matrix[self.arrows[:, 0], self.arrows[:, 1]] = values
        return matrix


@dataclass(frozen=True, eq=False)
class PathFit:
    """Of one correlation matrix."""

    weights: Array  # of the standardised items, for scores of variance 1
    cross_loadings: Array  # items × constructs
    correlations: Array  # constructs × constructs
    design: Design

    @classmethod
    def of(cls, matrix: Array, weights: Array, design: Design) -> Self:
        """The fit that these weights give, once they are scaled."""
        outer = weights[:, None] * design.membership
        products = matrix @ outer
        covariances = outer.T @ products
        return cls(weights, products, covariances, design).scaled(_per_sd(covariances.diagonal()))

    def scaled(self, factor: Array) -> Self:
        """With each construct multiplied by its factor."""
        return type(self)(
            self.weights * factor[self.design.owner],
            self.cross_loadings * factor,
            self.correlations * np.outer(factor, factor),
            self.design,
        )

    @property
    def loadings(self) -> Array:
        owner = self.design.owner
        return self.cross_loadings[np.arange(len(owner)), owner]

    @cached_property
    def coefficients(self) -> Array:
        """One for each arrow."""
        return _regress(self.correlations, self.design)

    @cached_property
    def paths(self) -> Array:
        """The same, as constructs (from) × constructs (to)."""
        return self.design.square(self.coefficients)


class Estimates(NamedTuple):
    """Arrows or items × stack."""

    coefficients: Array
    loadings: Array
    weights: Array


def fit_paths(matrix: Array, design: Design) -> PathFit:
    """Each construct rises with most of its items or, on a tie, with their sum."""
    blocks = design.blocks
    stack = {(a, b): matrix[blocks[a], blocks[b], None] for a, b in design.pairs}
    weights = fit_stack(stack, design, np.ones(len(matrix)), tolerance=1e-9).weights
    fit = PathFit.of(matrix, weights[:, 0], design)
    votes = np.sign(fit.loadings) @ design.membership
    leaning = np.where(votes, votes, fit.loadings @ design.membership)
    return fit.scaled(np.where(leaning < 0, -1.0, 1.0))


def fit_stack(stack: Stack, design: Design, start: Array, tolerance: float) -> Estimates:
    """NaN where the weights still move by the tolerance at the last iteration."""
    places = np.arange(stack[0, 0].shape[-1])
    inverses = {k: inverse(stack[k, k].T).T for k in np.flatnonzero(design.formative).tolist()}
    start = np.ones_like(start) if design.equal_weights else start
    now, weights = _step(stack, design, np.repeat(start[:, None], len(places), axis=1))
    if design.equal_weights:
        return now
    found = Estimates(*(np.full_like(part, np.nan) for part in now))
    is_open = np.ones(len(places), dtype=bool)
    for _ in range(MOST_ITERATIONS):
        for k, inverted in inverses.items():  # mode B
            weights[design.blocks[k]] = _times(inverted, weights[design.blocks[k]])
        previous = np.abs(now.weights)
        now, weights = _step(stack, design, weights)
        moved = np.abs(np.abs(now.weights) - previous).max(axis=0)
        settled = np.flatnonzero(is_open & (moved < tolerance))
        for kept, part in zip(found, now, strict=True):
            kept[:, places[settled]] = part[:, settled]
        is_open &= moved >= tolerance
        if not is_open.any():
            break
        # Copying the stack costs about an iteration, so it waits until half are done.
        if 2 * is_open.sum() <= len(is_open):
            stack = {pair: block.compress(is_open, -1) for pair, block in stack.items()}
            inverses = {k: block.compress(is_open, -1) for k, block in inverses.items()}
            now = Estimates(*(part.compress(is_open, -1) for part in now))
            weights, places = weights.compress(is_open, -1), places[is_open]
            is_open = is_open[is_open]
    return found


def _step(stack: Stack, design: Design, weights: Array) -> tuple[Estimates, Array]:
    """The estimates that these weights give once they are scaled, and mode A's next weights."""
    count, loadings = len(design.sizes), np.empty_like(weights)
    own = [weights[block] for block in design.blocks]
    for k, block in enumerate(design.blocks):
        covariances = _times(stack[k, k], own[k])
        factor = _per_sd(np.einsum("ir,ir->r", covariances, own[k]))
        loadings[block] = covariances * factor
        own[k] *= factor
    # Only the entries of the design's pairs are filled, or read.
    correlations = np.empty((count, count, weights.shape[1]))
    correlations[range(count), range(count)] = 1
    cross = {}  # the correlations of one construct's items with another construct
    for a, b in design.pairs[count:]:
        cross[a, b] = _times(stack[a, b], own[b])
        correlations[a, b] = correlations[b, a] = np.einsum("ir,ir->r", cross[a, b], own[a])
    coefficients, following = _regress(correlations, design), np.zeros_like(weights)
    for (source, target), coefficient in zip(design.arrows.tolist(), coefficients, strict=True):
        a, b = sorted((source, target))
        cross[b, a] = _times(stack[a, b].swapaxes(0, 1), own[a])
        # A construct's predictors count by their coefficients, and the others by correlation.
        following[design.blocks[target]] += cross[target, source] * coefficient
        following[design.blocks[source]] += cross[source, target] * correlations[a, b]
    return Estimates(coefficients, loadings, weights), following


def _regress(correlations: Array, design: Design) -> Array:
    """Each arrow's coefficient, in the regression of its construct on all that predict it."""
    found = np.empty((len(design.arrows), *correlations.shape[2:]))
    for target, sources in design.predictors.items():
        table = correlations[np.append(sources, target)[:, None], sources]
        found[design.arrows[:, 1] == target] = _solved(table)
    return found


def _solved(table: Array) -> Array:
    """Slopes by Cholesky's method, in place. NaN where the predictors are collinear.

    The table holds the predictors' correlations and, in a last row, theirs with the response.
    """
    slopes = table[-1]
    for k in range(len(slopes)):
        table[k:, k] -= _times(table[k:, :k], table[k, :k])
        table[k:, k] /= np.sqrt(np.where(table[k, k] > _LEAST_VARIANCE, table[k, k], np.nan))
    for k in reversed(range(len(slopes))):
        slopes[k] /= table[k, k]
        slopes[:k] -= table[k, :k] * slopes[k]
    return np.asarray(slopes)


def _times(matrices: Array, vectors: Array) -> Array:
    return np.asarray(np.einsum("ij...,j...->i...", matrices, vectors))


def _per_sd(variances: Array) -> Array:
    return np.asarray(1 / np.sqrt(np.where(variances > 0, variances, np.nan)))


def inverse(matrices: Array) -> Array:
    """Of small correlation matrices, by the sweep operator (Goodnight 1979).

    A singular one gives NaN, where numpy's inverse would stop the whole stack.
    """
    swept = matrices.T.copy()
    for k in range(len(swept)):
        pivot = np.where(swept[k, k] > _LEAST_VARIANCE, swept[k, k], np.nan)
        row = swept[k] / pivot
        swept -= swept[k][:, None] * row
        swept[k], swept[:, k], swept[k, k] = row, row, -1 / pivot
    return -swept.T


def indirect_effects(coefficients: Array, design: Design) -> Array:
    """Constructs (from) × constructs (to): the products along every route of two or more arrows.

    There is a coefficient for each arrow, or a stack of them.
    """
    count, arrows = len(design.sizes), design.arrows.tolist()
    found = np.zeros((count, count, *coefficients.shape[1:]))  # as to × from
    for target in TopologicalSorter(design.predictors).static_order():
        for k in np.flatnonzero(design.arrows[:, 1] == target).tolist():
            source = arrows[k][0]
            found[target] += coefficients[k] * found[source]
            before = design.arrows[:, 1] == source
            found[target, design.arrows[before, 0]] += coefficients[k] * coefficients[before]
    return found.swapaxes(0, 1)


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
