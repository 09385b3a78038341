"""How well classes are told apart, and the cross-validation that redoes the discriminant too."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from xlpls.core.arrays import Array, Indices, Mask, chunks, ratio
from xlpls.core.discriminant import Discriminant, Priors, log_odds
from xlpls.core.validation.cross import Validation, validation_of
from xlpls.core.validation.fold_fits import FoldFits
from xlpls.core.validation.folds import fit_folds_by_row
from xlpls.core.validation.split import Split


@dataclass(frozen=True, eq=False)
class Classification:
    """Rows' true classes beside one model's evidence for each class. Figures are by class."""

    true: Indices
    evidence: Array  # rows × classes
    weights: Array
    judged: Mask  # the classes that can be validated, and so have figures

    @cached_property
    def confusion(self) -> Array:
        """True classes × predicted ones."""
        count = len(self.judged)
        cells = self.true * count + self.evidence.argmax(axis=1)
        return np.bincount(cells, self.weights, count**2).reshape(count, count).astype(float)

    @property
    def sizes(self) -> Array:
        return np.asarray(self.confusion.sum(axis=1))

    @property
    def sensitivity(self) -> Array:
        """The share of a class's rows that are found."""
        return np.where(self.judged, ratio(self.confusion.diagonal(), self.sizes), np.nan)

    @property
    def specificity(self) -> Array:
        """The share of the other rows that are not taken for it."""
        mistaken = self.confusion.sum(axis=0) - self.confusion.diagonal()
        share = ratio(mistaken, self.sizes.sum() - self.sizes, np.nan)
        return np.where(self.judged, 1 - share, np.nan)

    def roc(self, k: int) -> Array:
        """The ROC curve of class `k` against the rest: points × (1 − specificity, sensitivity).

        It runs from (0, 0) to (1, 1). Tied rows make one diagonal step.
        """
        # Log odds keep apart the probabilities that would all round to 0 or to 1.
        rank = np.unique(-log_odds(self.evidence, k), return_inverse=True)[1] + 1
        steps = [np.bincount(rank, self.weights * of) for of in (self.true != k, self.true == k)]
        reached = np.column_stack(steps).cumsum(axis=0)
        return ratio(reached, reached[-1], np.nan)

    @property
    def auc(self) -> Array:
        """The area under each class's ROC curve."""
        areas = np.full(len(self.judged), np.nan)
        for k in np.flatnonzero(self.judged).tolist():
            false_positives, true_positives = self.roc(k).T
            areas[k] = np.trapezoid(true_positives, false_positives)
        return areas

    @property
    def accuracy(self) -> float:
        return float(np.trace(self.confusion) / self.confusion.sum())

    @property
    def balanced_accuracy(self) -> float:
        return float(self.sensitivity[self.judged].mean())

    @property
    def guessing(self) -> float:
        """The balanced accuracy of any guess that ignores x."""
        return 1 / int(self.judged.sum())

    def standard_error(self, sensitivity: Array | float) -> float:
        """The standard error of the balanced accuracy, at this sensitivity."""
        variances = ratio(sensitivity * (1 - sensitivity), effective_sizes(self))
        return float(np.sqrt(variances[self.judged].sum()) * self.guessing)


def effective_sizes(outcome: Classification) -> Array:
    """Kish's effective number of rows in each class."""
    squares = np.bincount(outcome.true, outcome.weights**2, len(outcome.judged))
    return ratio(outcome.sizes**2, squares)


@dataclass(frozen=True, eq=False)
class ClassValidation(Validation):
    """A validation whose models are compared by misclassification, not by squared error."""

    true: Indices
    evidence: Array  # rows × components × classes, from 1 component on
    judged: Mask
    priors: Priors

    def outcome(self, ncomp: int) -> Classification:
        weights = np.ones(len(self.true)) if self.y.weights is None else self.y.weights
        return Classification(self.true, self.evidence[:, ncomp - 1], weights, self.judged)

    def pooled_error(self, units: Array) -> Array:
        return np.asarray(self._miss_rates @ self._class_weights)

    def standard_error(self, units: Array) -> Array:
        variances = ratio(
            self._miss_rates * (1 - self._miss_rates), effective_sizes(self.outcome(1))
        )
        return np.asarray(np.sqrt(variances @ self._class_weights**2))

    def losses(self, units: Array) -> Array:
        missed = self.evidence[:, : self.ncomp].argmax(axis=2) != self.true[:, None]
        losses = np.column_stack([self._miss_rates[0, self.true], missed])
        return np.asarray(losses * (self._class_weights / self.y.mean)[self.true, None])

    @cached_property
    def _class_weights(self) -> Array:
        """How much each class counts in the error: its prior probability."""
        stakes = self.priors.given(self.y.mean) * self.judged
        return np.asarray(stakes / stakes.sum())

    @cached_property
    def _miss_rates(self) -> Array:
        """Models × classes. With no component, the guess is any of the likeliest classes."""
        likeliest = self._class_weights == self._class_weights.max()
        found = [self.outcome(ncomp).sensitivity for ncomp in range(1, self.ncomp + 1)]
        return np.asarray(1 - np.nan_to_num(np.vstack([likeliest / likeliest.sum(), *found])))


def judged_classes(split: Split) -> Mask:
    """The classes that lie in several folds. Any other is unknown to the model that meets it."""
    return np.array([np.ptp(split.folds[column > 0]) > 0 for column in split.problem.y.T])


def validate_classes(split: Split, ncomp: int, priors: Priors) -> ClassValidation:
    height, classes = split.problem.y.shape
    evidence = np.empty((height, ncomp, classes))

    def classified() -> Iterator[FoldFits]:
        for rows, fits in fit_folds_by_row(split, ncomp):
            sizes = fits.y_mean * (height - np.vecdot(fits.ones, fits.ones))[:, None]
            rule = Discriminant.of(fits.score_squares, fits.y_loadings, sizes, priors)
            scores = ratio(fits.scores, fits.ones[:, :, None])
            for part in chunks(rows.shape[1], len(rows) * ncomp * classes):
                real = rows[:, part] >= 0
                evidence[rows[:, part][real]] = rule.evidence(scores[:, part])[real]
            yield fits

    errors = validation_of(split, ncomp, classified())
    return ClassValidation(
        **{field.name: getattr(errors, field.name) for field in fields(errors)},
        true=split.problem.y.argmax(axis=1),
        evidence=evidence,
        judged=judged_classes(split),
        priors=priors,
    )
