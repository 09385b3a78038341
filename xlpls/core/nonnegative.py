"""Components whose weights may not be negative: what Solver finds with its default settings."""

import numpy as np

from xlpls.core.arrays import Array, column_squares, leading_eigen, ratio
from xlpls.core.block import Block


def nonnegative_components(x: Block, ncomp: int) -> tuple[Array, Array, Array]:
    """Unit weights, each one's share of all variance, and its share of what was left before it."""
    residual, total = x.root, x.squares.sum()
    weights, found, left = np.zeros((residual.shape[1], ncomp)), np.zeros(ncomp), np.zeros(ncomp)
    for a in range(ncomp):
        weights[:, a] = _best_weights(residual)
        scores = residual @ weights[:, a]
        found[a], left[a] = scores @ scores, column_squares(residual).sum()
        residual = residual - np.outer(scores, weights[:, a])
    return weights, found / total, ratio(found, left)


def _best_weights(rows: Array) -> Array:
    """Projected power iteration. It can stop at a local best, so many starts advance together."""
    if len(rows) < len(rows.T):
        axes = rows.T @ leading_eigen(rows @ rows.T, 5)[1].T
    else:
        axes = leading_eigen(rows.T @ rows, 5)[1].T
    widest = np.argsort(-column_squares(rows))[:20]
    weights = np.hstack([axes, -axes, rows.T @ rows[:, widest]])
    for step in range(5000):
        previous, positive = (
            weights,
            np.maximum(weights if step == 0 else rows.T @ (rows @ weights), 0),
        )
        weights = ratio(positive, np.sqrt(column_squares(positive)))
        moved = np.abs(weights - previous).max()
        if moved < 1e-12:
            break
        # Once the starts have all but settled, only the best need the remaining digits.
        if weights.shape[1] > 3 and (moved < 1e-5 or step == 200):
            weights = weights[:, np.argsort(-column_squares(rows @ weights))[:3]]
    return weights[:, column_squares(rows @ weights).argmax()]
