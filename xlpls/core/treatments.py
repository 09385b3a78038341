"""The pre-treatments of x, with one sample to a row. A step in `TREATMENTS` is a `pretreat` choice.

A step is fitted and then applied, and its fields are its parameters. Only a `LearnedStep` is ever
shown the training rows, and cross-validation fits it again in every fold, so no step can leak.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from math import factorial
from typing import ClassVar, NamedTuple, Self, TypeAlias

import numpy as np

from xlpls.core.arrays import Array, Indices, Mask, ratio, weighted_median
from xlpls.core.simplex import clr


class Settings(NamedTuple):
    """What a step may know without seeing any row."""

    regions: tuple[int, ...]  # the number of columns in each unbroken part of the spectrum
    window: int = 11
    polyorder: int = 2
    derivative: int = 0


class TrainingRows(NamedTuple):
    x: Array
    y: Array | None = None
    weights: Array | None = None

    def only(self, wanted: Mask) -> "TrainingRows":
        y = None if self.y is None else self.y[wanted]
        return TrainingRows(
            self.x[wanted], y, None if self.weights is None else self.weights[wanted]
        )


Learner: TypeAlias = Callable[[TrainingRows], "Step"]


@dataclass(frozen=True, eq=False)
class Step(ABC):
    """Treats each row by itself."""

    name: ClassVar[str]
    least_columns: ClassVar[int] = 1
    takes_logs: ClassVar[bool] = False

    @classmethod
    def prepare(cls, settings: Settings) -> "Step | Learner":
        return cls()

    @abstractmethod
    def __call__(self, rows: Array) -> Array: ...


@dataclass(frozen=True, eq=False)
class LearnedStep(Step):
    """Takes its parameters from the training rows."""

    @classmethod
    def prepare(cls, settings: Settings) -> Learner:
        return cls.fit

    @classmethod
    @abstractmethod
    def fit(cls, rows: TrainingRows) -> Self: ...


class NotPositiveError(ValueError):
    """A step met 0 or less in one value or, where `column` is None, in what a row is divided by."""

    def __init__(self, step: str, row: int, column: int | None) -> None:
        super().__init__(step, row, column)
        self.step, self.row, self.column = step, row, column


def check_positive(step: str, values: Array) -> Array:
    """`values` are rows × columns, or one for each row."""
    if (values <= 0).any():
        row, *column = np.argwhere(values <= 0)[0].tolist()
        raise NotPositiveError(step, row, column[0] if column else None)
    return values


@dataclass(frozen=True, eq=False)
class Snv(Step):
    """Standard normal variate (Barnes 1989): each spectrum centred and scaled by itself."""

    name = "snv"
    least_columns = 3

    def __call__(self, rows: Array) -> Array:
        centred = _centred(rows)
        sd = np.sqrt(np.vecdot(centred, centred) / (rows.shape[1] - 1))
        return ratio(centred, sd[:, None])


@dataclass(frozen=True, eq=False)
class Msc(LearnedStep):
    """Multiplicative scatter correction (Geladi 1985): undo each line fitted to the reference."""

    reference: Array

    name = "msc"
    least_columns = 3

    @classmethod
    def fit(cls, rows: TrainingRows) -> Self:
        return cls(np.average(rows.x, axis=0, weights=rows.weights))

    def __call__(self, rows: Array) -> Array:
        level, centred = self.reference.mean(), _centred(rows)
        shape = self.reference - level
        slopes = ratio(centred @ shape, shape @ shape)
        return np.asarray(ratio(centred, slopes[:, None]) + level)


def _centred(rows: Array) -> Array:
    """Each row less its mean, and exactly 0 where it is flat."""
    centred = rows - rows[:, :1]
    centred -= centred.mean(axis=1, keepdims=True)
    return centred


@dataclass(frozen=True, eq=False)
class Savgol(Step):
    """Savitzky-Golay (1964) smoothing or derivative, per step between columns.

    Column j becomes `taps[j]` times the window of columns from `starts[j]`. No window crosses from
    one region of the spectrum into the next: near an end, it is the last that fits.
    """

    starts: Indices
    taps: Array

    name = "savgol"
    least_columns = 3

    @classmethod
    def prepare(cls, settings: Settings) -> Self:
        window, edges = settings.window, np.cumsum([0, *settings.regions])
        starts = np.concatenate(
            [(np.arange(a, b) - window // 2).clip(a, b - window) for a, b in pairwise(edges)]
        )
        taps = _window_taps(window, settings.polyorder, settings.derivative)
        return cls(starts, taps[np.arange(len(starts)) - starts])

    def __call__(self, rows: Array) -> Array:
        treated, window = np.empty(rows.shape), self.taps.shape[1]
        # As products with short pieces of the banded matrix, which is quicker than a convolution.
        for first in range(0, len(self.starts), 32):
            piece = slice(first, first + 32)
            starts = self.starts[piece]
            band = np.zeros((len(starts), starts[-1] - starts[0] + window))
            places = (starts - starts[0])[:, None] + np.arange(window)
            band[np.arange(len(starts))[:, None], places] = self.taps[piece]
            np.matmul(rows[:, starts[0] : starts[-1] + window], band.T, out=treated[:, piece])
        return treated


@lru_cache(maxsize=16)
def _window_taps(window: int, polyorder: int, derivative: int) -> Array:
    """For each place in a window, the weights for the fitted polynomial's derivative there."""
    powers = np.vander(np.linspace(-1, 1, window), polyorder + 1, increasing=True)
    half, kept = window // 2, range(derivative, polyorder + 1)
    slopes = powers[:, : len(kept)] * [factorial(k) / factorial(k - derivative) for k in kept]
    return np.asarray(slopes @ np.linalg.pinv(powers)[derivative:] / half**derivative)


@dataclass(frozen=True, eq=False)
class Log(Step):
    """The logarithm to base 10."""

    name = "log"
    takes_logs = True

    def __call__(self, rows: Array) -> Array:
        return np.log10(check_positive(self.name, rows))


@dataclass(frozen=True, eq=False)
class Clr(Step):
    """The centred log-ratio (Aitchison 1986): each row's natural logs, less their mean."""

    name = "clr"
    least_columns = 2
    takes_logs = True

    def __call__(self, rows: Array) -> Array:
        return clr(check_positive(self.name, rows))


@dataclass(frozen=True, eq=False)
class Sum(Step):
    """Each row over its sum."""

    name = "sum"
    least_columns = 2

    def __call__(self, rows: Array) -> Array:
        return _shares(self.name, rows)


@dataclass(frozen=True, eq=False)
class Pqn(LearnedStep):
    """Probabilistic quotient normalisation (Dieterle 2006).

    Each row is divided by its sum, and then by the median of its quotients to the reference.
    """

    reference: Array  # the median of such rows. Only its values above 0 give a quotient

    name = "pqn"
    least_columns = 2

    @classmethod
    def fit(cls, rows: TrainingRows) -> Self:
        # A row that can't be divided is refused when it is treated, where its place is known.
        shares = ratio(rows.x, rows.x.sum(axis=1, keepdims=True))
        return cls(weighted_median(shares, rows.weights))

    def __call__(self, rows: Array) -> Array:
        shares, usable = _shares(self.name, rows), self.reference > 0
        if not usable.any():
            raise NotPositiveError(self.name, 0, None)
        dilution = np.median(shares[:, usable] / self.reference[usable], axis=1)
        return shares / check_positive(self.name, dilution)[:, None]


def _shares(step: str, rows: Array) -> Array:
    # A sum that is 0 but for rounding, as after SNV, is no size either.
    sums = rows.sum(axis=1)
    check_positive(step, sums - 1e-12 * np.abs(rows).sum(axis=1))
    return np.asarray(rows / sums[:, None])


TREATMENTS: dict[str, type[Step]] = {
    step.name: step for step in (Snv, Msc, Savgol, Log, Sum, Pqn, Clr)
}
