"""Ellipses around points in a plane."""

import numpy as np

from xlpls.core.arrays import Array

STEPS = 48


def ellipse(centre: Array, covariance: Array, squared_distance: float) -> Array:
    """A closed line through the points at this squared Mahalanobis distance from the centre."""
    angles = np.linspace(0, 2 * np.pi, STEPS + 1)
    variances, directions = np.linalg.eigh(covariance)
    radii = np.sqrt(np.maximum(variances, 0.0) * squared_distance)
    return np.asarray(
        centre + np.column_stack([np.cos(angles), np.sin(angles)]) * radii @ directions.T
    )


def ellipse_holding(share: float, points: Array, weights: Array | None = None) -> Array:
    """The one that holds this share of a normal population with the points' mean and covariance."""
    centre = np.average(points, axis=0, weights=weights)
    # The quantile of χ² with two degrees of freedom.
    return ellipse(centre, np.cov(points.T, aweights=weights), -2 * float(np.log1p(-share)))
