"""Linear discriminant analysis of a regression's scores, with a pooled covariance as in MASS::lda.

The regression is of a 0/1 column for each class. Its y loadings already hold the classes' mean
scores, and its scores are orthogonal, so no training row is looked at again.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from xlpls.core.arrays import Array, Mask, ratio
from xlpls.core.models import Regression

# The least share of a score's sum of squares that is taken to lie within the classes. Wide data can
# be fitted until none does.
LEAST_WITHIN = 1e-10


@dataclass(frozen=True, eq=False)
class Priors:
    """How likely each class is taken to be before a row is seen."""

    are_equal: bool  # or else as the training rows have them
    possible: Mask  # the classes that a row may be given

    @classmethod
    def of(cls, indicators: Array, are_equal: bool) -> Self:
        """A class of one row is never predicted, since its mean is only that row."""
        repeated = indicators.sum(axis=0) > 1
        return cls(are_equal, repeated if repeated.sum() > 1 else np.ones_like(repeated))

    def given(self, sizes: Array) -> Array:
        """The priors of classes of these sizes, not scaled to sum to 1."""
        return np.where(self.possible & (sizes > 0), 1.0 if self.are_equal else sizes, 0.0)


@dataclass(frozen=True, eq=False)
class Discriminant:
    """The discriminant rules of a stack of models, such as those of the folds."""

    sphering: Array  # models × components × components: to unit covariance within the classes
    means: Array  # models × components × classes, sphered
    log_priors: Array  # models × classes

    @classmethod
    def of(cls, score_squares: Array, y_loadings: Array, sizes: Array, priors: Priors) -> Self:
        """`y_loadings` are models × components × classes. `sizes` are the classes' weights."""
        lengths = np.sqrt(score_squares)[:, :, None]
        means = ratio(y_loadings * lengths, sizes[:, None])  # of scores of unit length
        sphering = _sphering(means * np.sqrt(sizes)[:, None])
        freedom = np.maximum(sizes.sum(axis=1) - np.count_nonzero(sizes, axis=1), 1.0)
        sphering *= np.sqrt(freedom)[:, None, None]
        with np.errstate(divide="ignore"):
            log_priors = np.log(priors.given(sizes))
        return cls(ratio(sphering, lengths.mT), sphering @ means, log_priors)

    def evidence(self, scores: Array) -> Array:
        """Models × rows × components × classes: log posterior, but for a constant in each row.

        The sphering is triangular, so its first rows are those of each smaller model.
        """
        sphered = scores @ self.sphering.mT
        distances = ((sphered[..., None] - self.means[:, None]) ** 2).cumsum(axis=2)
        return np.asarray(self.log_priors[:, None, None] - distances / 2)


def evidence_of(model: Regression, priors: Priors, scores: Array) -> Array:
    """Rows × classes, from all of one model's components."""
    sizes = (model.y.mean * len(model.y.values))[None]
    y_loadings = model.y_loadings.T * model.y.scale
    rule = Discriminant.of(model.score_squares[None], y_loadings[None], sizes, priors)
    sphered, means = scores @ rule.sphering[0].T, rule.means[0]
    # A row's own squared length is the same for every class, and is left out.
    return np.asarray(rule.log_priors + sphered @ means - (means**2).sum(axis=0) / 2)


def probabilities(evidence: Array) -> Array:
    odds = np.exp(evidence - evidence.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))


def log_odds(evidence: Array, k: int) -> Array:
    """Each row's log odds of class `k` against all the others."""
    return np.asarray(evidence[:, k] - np.logaddexp.reduce(np.delete(evidence, k, axis=1), axis=1))


def _sphering(between: Array) -> Array:
    """The inverse Cholesky factor of I − BB′, the scores' cross-products within the classes."""
    largest = np.linalg.matrix_norm(between, ord=2, keepdims=True) ** 2
    explained = between @ between.mT / np.maximum(largest / (1 - LEAST_WITHIN), 1.0)
    return np.tril(np.linalg.inv(np.linalg.cholesky(np.eye(between.shape[1]) - explained)))
