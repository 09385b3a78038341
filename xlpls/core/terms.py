"""Interactions and squares of centred factors: the terms of a response surface model."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from xlpls.core.arrays import Array, Indices, Mask
from xlpls.core.treatments import Step, TrainingRows


@dataclass(frozen=True, eq=False)
class Terms(Step):
    """The factors less their centres, followed by the products of some pairs of those."""

    centres: Array
    first: Indices  # the two factors of each added term, which are the same for a square
    second: Indices
    usable: Mask  # the other terms are 0

    name = "terms"

    @classmethod
    def fit(cls, first: Indices, second: Indices, rows: TrainingRows) -> Self:
        # Two levels cannot show curvature: the square would only repeat the factor.
        x = rows.x
        has_middle = ((x > x.min(axis=0)) & (x < x.max(axis=0))).any(axis=0)
        # Measured from one of its values, a constant factor is centred to exactly 0.
        centres = x[0] + np.average(x - x[0], axis=0, weights=rows.weights)
        return cls(centres, first, second, (first != second) | has_middle[first])

    def __call__(self, rows: Array) -> Array:
        centred = rows - self.centres
        return np.hstack([centred, centred[:, self.first] * centred[:, self.second] * self.usable])
