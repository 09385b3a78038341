"""A preprocessing pipeline: a `Recipe` lists its steps, and fitting it gives a `Treatment`."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Self

import numpy as np

from xlpls.core.arrays import Array, Indices, Mask
from xlpls.core.imputation import Imputer, fit_imputer
from xlpls.core.treatments import (
    TREATMENTS,
    Learner,
    NotPositiveError,
    Settings,
    Step,
    TrainingRows,
    check_positive,
)


@dataclass(frozen=True, eq=False)
class Treatment:
    """Fitted steps, which take raw rows to those that a model sees."""

    steps: tuple[Step, ...]

    def __call__(self, rows: Array) -> Array:
        for step in self.steps:
            rows = step(rows)
        return rows


@dataclass(frozen=True, eq=False)
class Recipe:
    steps: tuple[Step | Learner, ...] = ()
    imputes: bool = False  # before the steps

    @classmethod
    def of(cls, names: Iterable[str], settings: Settings, imputes: bool = False) -> Self:
        return cls(tuple(TREATMENTS[name].prepare(settings) for name in names), imputes)

    def within(self, columns: Indices) -> Self:
        """These steps on some columns only, as on a spectrum with other variables beside it."""
        steps = (
            Within(step, columns) if isinstance(step, Step) else partial(Within.fit, step, columns)
            for step in self.steps
        )
        return replace(self, steps=tuple(steps))

    def then(self, step: Step | Learner) -> Self:
        return replace(self, steps=(*self.steps, step))

    def learns_from(self, x: Array) -> bool:
        """Whether any of these rows is treated in a way that depends on the others."""
        if any(not isinstance(step, Step) for step in self.steps):
            return True
        return self.imputes and bool(np.isnan(x).any())

    def fit(self, rows: TrainingRows, training: Mask | None = None) -> tuple[Treatment, Array]:
        """The steps as fitted to the `training` rows (by default all), and all rows treated."""
        fitted = []
        for step in (self._filling, *self.steps) if self.imputes else self.steps:
            if not isinstance(step, Step):
                step = step(rows if training is None else rows.only(training))
            fitted.append(step)
            rows = rows._replace(x=step(rows.x))
        return Treatment(tuple(fitted)), rows.x

    def _filling(self, rows: TrainingRows) -> "Filling":
        on_logs = [step.name for step in self.steps if isinstance(step, Step) and step.takes_logs]
        return Filling(rows.x, rows.weights, on_logs[0] if on_logs else None)


UNTREATED = Recipe()


@dataclass(frozen=True, eq=False)
class Within(Step):
    """A step that is applied to some columns only."""

    step: Step
    columns: Indices

    name = "within"

    @classmethod
    def fit(cls, learn: Learner, columns: Indices, rows: TrainingRows) -> Self:
        return cls(learn(rows._replace(x=rows.x[:, columns])), columns)

    def __call__(self, rows: Array) -> Array:
        treated = rows.copy()
        try:
            treated[:, self.columns] = self.step(rows[:, self.columns])
        except NotPositiveError as error:
            if error.column is not None:
                error.column = int(self.columns[error.column])
            raise
        return treated


@dataclass(frozen=True, eq=False)
class Filling(Step):
    """Imputation, fitted only when a value is first missing, which may be in new samples."""

    known: Array
    weights: Array | None
    for_logs: str | None  # a later step that takes logs. Imputing logs keeps its values positive

    name = "impute"

    def __call__(self, rows: Array) -> Array:
        missing = np.isnan(rows)
        if not missing.any():
            return rows
        if self.for_logs is None:
            return self._imputer(rows)
        check_positive(self.for_logs, rows)
        return np.where(missing, np.exp(self._imputer(np.log(rows))), rows)

    @cached_property
    def _imputer(self) -> Imputer:
        return fit_imputer(np.log(self.known) if self.for_logs else self.known, self.weights)
