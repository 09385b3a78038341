"""How well the items measure their constructs: reliability and validity."""

import numpy as np

from xlpls.core.arrays import Array, Mask, leading_eigen, ratio
from xlpls.core.paths.fitting import Design, PathFit, inverse
from xlpls.core.reliability import alpha

CLEAR_LOADING = 0.3  # the usual least for an item to belong to a factor, or to run against it


def reliabilities(matrix: Array, fit: PathFit) -> Array:
    """Constructs × (standardised α, ρA, composite reliability, AVE). A single item has 1."""
    return np.array(
        [
            _reliability(matrix[block, block], fit.weights[block], fit.loadings[block])
            for block in fit.design.blocks
        ]
    )


def _reliability(matrix: Array, weights: Array, loadings: Array) -> list[float]:
    if len(matrix) == 1:
        return [1.0] * 4
    # Dijkstra and Henseler (2015), from the entries off the diagonal.
    length = weights @ weights
    shared = weights @ matrix @ weights - length
    rho_a = length**2 * ratio(shared, length**2 - np.sum(weights**4), np.nan)
    # Jöreskog (1971), and Fornell and Larcker (1981).
    composite = ratio(loadings.sum() ** 2, loadings.sum() ** 2 + np.sum(1 - loadings**2), np.nan)
    return [alpha(matrix), float(rho_a), float(composite), float(np.mean(loadings**2))]


def htmt(matrix: Array, design: Design) -> Array:
    """The heterotrait-monotrait ratio (Henseler, Ringle and Sarstedt 2015), of absolute values."""
    sizes = design.sizes
    sums = design.membership.T @ np.abs(matrix) @ design.membership
    within = ratio(sums.diagonal() - sizes, sizes * (sizes - 1), 1.0)
    ratios = ratio(sums / np.outer(sizes, sizes), np.sqrt(np.outer(within, within)), np.nan)
    np.fill_diagonal(ratios, np.nan)
    return ratios


def item_inflation(matrix: Array, design: Design) -> Array:
    """Each item's variance inflation factor (VIF) among the items of its construct."""
    return np.concatenate([inverse(matrix[block, block]).diagonal() for block in design.blocks])


def contrary_items(matrix: Array) -> Mask:
    """Those of one scale that clearly run against most of the others, or on a tie the first."""
    [value], [vector] = leading_eigen(matrix, 1)
    side = np.sign(np.sign(vector).sum() or vector[0])
    return np.asarray(side * vector * np.sqrt(value) < -CLEAR_LOADING)
