"""The training sets of several cross-validations on the same rows, each set listed once."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from xlpls.core.arrays import Array, Indices, Mask, root_of
from xlpls.core.validation.split import Members

OUTSIDE = -1  # the fold of a row that a cross-validation neither fits nor predicts


@dataclass(frozen=True, eq=False)
class Trials:
    """A trial is one fold of one cross-validation.

    Fold i's search holds out fold j, and j's holds out i, so the two share a training set. That
    halves the work of repeating a search inside every fold.
    """

    training: Mask  # sets × rows
    of_set: Indices  # each trial's training set
    of_search: Indices  # each trial's cross-validation
    predicted: Indices  # trials × rows predicted, padded with −1
    folds: Indices  # cross-validations × rows

    @classmethod
    def of(cls, folds: Indices) -> Self:
        sets: dict[bytes, int] = {}
        of_set, of_search, predicted = [], [], []
        for search, assigned in enumerate(folds):
            for fold in np.unique(assigned[assigned != OUTSIDE]):
                training = (assigned != fold) & (assigned != OUTSIDE)
                of_set.append(sets.setdefault(training.tobytes(), len(sets)))
                of_search.append(search)
                predicted.append(np.flatnonzero(assigned == fold))
        sizes = np.array([len(rows) for rows in predicted])
        padded = Members(np.concatenate(predicted), sizes).padded(np.arange(len(sizes)), max(sizes))
        training = np.frombuffer(b"".join(sets), dtype=bool).reshape(len(sets), -1)
        return cls(training, np.array(of_set), np.array(of_search), padded, folds)

    def compressed(self, rows: Array) -> tuple["Trials", Array]:
        """The same trials on fewer rows, which keep the cross-products of every fold.

        Where that would save less than half of the rows, they are returned as they are.
        """
        height, width = rows.shape
        if 2 * width * (self.folds.max() + 1) > height:
            return self, rows
        patterns, groups = np.unique(self.folds, axis=1, return_inverse=True)
        if 2 * width * patterns.shape[1] > height:
            return self, rows
        roots = [_root(rows[groups == group]) for group in range(patterns.shape[1])]
        folds = np.repeat(patterns, [len(root) for root in roots], axis=1)
        return Trials.of(folds), np.vstack(roots)


def _root(rows: Array) -> Array:
    return root_of([rows]) if len(rows) > len(rows.T) else rows
