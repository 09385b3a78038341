"""Orthogonal PLS (Trygg and Wold 2002): a rotation of a PLS model of one response.

Its weights span what those of PLS span, so it predicts the same. All that bears on y is gathered in
the first component, and the others are uncorrelated with y.
"""

import numpy as np

from xlpls.core.arrays import column_squares, orientation
from xlpls.core.models import Regression


def orthogonalised(model: Regression) -> Regression:
    """For one response, or the two indicators of two classes. Component 1 rises with the last."""
    x, y = model.x, model.y
    # The orthogonal weights are the later weights of PLS, and are taken out before the first.
    weights = np.roll(np.linalg.qr(model.rotations)[0], -1, axis=1)
    triangle = np.linalg.qr(x.root @ weights).R
    rotations = weights @ np.linalg.inv(triangle / triangle.diagonal()[:, None])
    weights, rotations = np.roll(weights, 1, axis=1), np.roll(rotations, 1, axis=1)

    scores = x.values @ rotations
    squares = column_squares(x.weigh(scores))
    x_loadings, y_loadings = x.cross(scores).T / squares, y.cross(scores).T / squares
    sign = orientation(x_loadings)
    sign[0] = -1.0 if y_loadings[-1, 0] < 0 else 1.0
    return Regression(
        x, rotations * sign, x_loadings * sign, squares, y, weights * sign, y_loadings * sign
    )
