"""Ellipses around weighted points in a plane, each as a closed line."""

import numpy as np

from xlpls.core.arrays import Array

STEPS = 48


def ellipse_holding(share: float, points: Array, weights: Array) -> Array:
    """The one that holds this share of a normal population with the points' mean and covariance."""
    # The quantile of χ² with two degrees of freedom.
    return _ellipse(points, weights, -2 * float(np.log1p(-share)))


def hotelling_ellipse(alpha: float, scores: Array, weights: Array) -> Array:
    """The limit of T² on these two components, for the rows that were fitted."""
    n = len(scores)
    # The quantile of Beta(1, (n − 3) / 2), as in `Distances.limits`.
    return _ellipse(scores, weights, (n - 1) ** 2 / n * (1 - alpha ** (2 / (n - 3))))


def _ellipse(points: Array, weights: Array, squared_distance: float) -> Array:
    """The points at this squared Mahalanobis distance from the mean."""
    weights = weights / weights.mean()
    centre = np.average(points, axis=0, weights=weights)
    covariance = (points - centre).T * weights @ (points - centre) / (len(points) - 1)
    variances, directions = np.linalg.eigh(covariance)
    radii = np.sqrt(np.maximum(variances, 0.0) * squared_distance)
    angles = np.linspace(0, 2 * np.pi, STEPS + 1)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    # Through the symmetric root, which is the same whatever signs the directions have.
    return np.asarray(centre + circle @ (directions * radii @ directions.T))
