"""A stack of training sets, with the matrix products that the algorithms need of them.

The first axis of every array here runs over the sets, so one step of an algorithm is one matrix
product for all the folds of a cross-validation. A plain fit is one set with nothing held out.
"""

from dataclasses import dataclass

import numpy as np

from xlpls.core.arrays import Array, times_matrix
from xlpls.core.block import Block


@dataclass(frozen=True, eq=False)
class TrainingSets:
    """X and Y, centred and scaled within each set. Here all share one X; subclasses' differ."""

    rows: Array  # with the cross-products of the whole data's X
    cross: Array  # sets × responses × variables: Y′X
    x_squares: Array
    y_squares: Array
    floor: float  # the sum of squares below which a score may be only rounding

    @staticmethod
    def whole(x: Block, y: Block, components: int) -> "TrainingSets":
        """All the rows as one set. `components` counts those of all the models to be fitted."""
        # Compressing the rows costs about what a component does for every 12 variables.
        pays = x.values.size * (12 * components - len(x.sd)) > 2e6
        rows = x.root if pays else x.weigh(x.values)
        return TrainingSets(rows, x.cross(y.values)[None], x.squares[None], y.squares[None], 0.0)

    def __len__(self) -> int:
        return len(self.cross)

    @property
    def variables(self) -> int:
        return int(self.rows.shape[1])

    @property
    def height(self) -> int:
        """The length of a score."""
        return len(self.rows)

    def scores(self, weights: Array) -> Array:
        """X·w for each set's w. Held-out rows have entries too, so their scores come free."""
        return times_matrix(weights, self.rows.T)

    def counted(self, scores: Array) -> Array:
        """The scores, masked or signed so that a dot product counts only the training rows."""
        return scores

    def loadings(self, counted: Array) -> Array:
        """X′t for each set's t."""
        return times_matrix(counted, self.rows)

    def times(self, vectors: Array) -> Array:
        """X′X·v for each set's v."""
        return self.loadings(self.counted(self.scores(vectors)))

    def products(self) -> Array:
        """Each set's X′X."""
        return np.asarray(self.rows.T @ self.rows)[None]
