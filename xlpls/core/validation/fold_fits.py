"""What cross-validation keeps of each fold's model."""

from dataclasses import dataclass, fields, replace
from typing import Self

import numpy as np

from xlpls.core.arrays import Array, Indices, Mask


@dataclass(frozen=True, eq=False)
class FoldFits:
    """Some folds' models, with y in the data's units. Components past a fold's rank are zero.

    Each held-out row is multiplied by the root of its weight, so `ones` holds those roots. It is 0
    where a smaller fold is padded.
    """

    folds: Indices
    rank: Indices
    score_squares: Array  # folds × components: of the training rows, weighted
    y_loadings: Array  # folds × components × responses
    y_mean: Array  # folds × responses: of the training rows
    y_squares: Array  # folds × responses: of the training rows, about that mean
    rotations: Array  # folds × components × variables, from treated x; empty unless asked for
    ones: Array  # folds × held-out rows
    scores: Array  # folds × held-out rows × components
    y: Array  # folds × held-out rows × responses, less the training mean

    @property
    def errors(self) -> Array:
        """Folds × held-out rows × components × responses: predicted − measured."""
        count, ncomp, responses = self.y_loadings.shape
        size, up_to = self.scores.shape[1], np.tri(ncomp)  # 1 where component b ≤ a
        # One product sums the components, through whichever of its factors is smaller.
        if size < responses:
            models = (self.scores[:, :, None] * up_to).reshape(count, -1, ncomp)
            flat = models @ self.y_loadings
        else:
            steps = up_to.T.copy()[:, :, None] * self.y_loadings[:, :, None]
            flat = self.scores @ steps.reshape(count, ncomp, -1)
        errors = flat.reshape(count, size, ncomp, responses)
        errors -= self.y[:, :, None]
        return errors

    @property
    def training_squares(self) -> Array:
        """Folds × components × responses: what is left of the training y."""
        explained = self.score_squares[:, :, None] * self.y_loadings**2
        return np.asarray(self.y_squares[:, None] - explained.cumsum(axis=1))

    def only(self, wanted: Mask) -> Self:
        if wanted.all():
            return self
        return type(self)(*(getattr(self, field.name)[wanted] for field in fields(self)))

    def padded_to(self, ncomp: int) -> Self:
        lacking = (0, ncomp - self.score_squares.shape[1])
        if lacking == (0, 0):
            return self
        return replace(
            self,
            score_squares=np.pad(self.score_squares, ((0, 0), lacking)),
            y_loadings=np.pad(self.y_loadings, ((0, 0), lacking, (0, 0))),
            rotations=np.pad(self.rotations, ((0, 0), lacking, (0, 0))),
            scores=np.pad(self.scores, ((0, 0), (0, 0), lacking)),
        )
