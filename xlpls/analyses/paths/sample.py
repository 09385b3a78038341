"""The items' values that a model is fitted to: reversed as it says, and with none missing."""

from dataclasses import dataclass, replace

import numpy as np

from xlpls.analyses.paths.model import Model
from xlpls.analyses.paths.questionnaire import Answers
from xlpls.core.arrays import Array, Mask
from xlpls.core.imputation import fit_imputer
from xlpls.errors import InputError
from xlpls.language import _, sentences
from xlpls.reading.columns.names import listed
from xlpls.reading.rows.selection import Rows

FEWEST_RESPONDENTS = 5


@dataclass(frozen=True, eq=False)
class Sample:
    answers: Answers
    labels: list[str]  # of the items, in the model's order
    used: Mask  # of the respondents of `answers`
    values: Array  # theirs
    imputed: int  # how many of those values were missing

    @property
    def weights(self) -> Array | None:
        return None if self.answers.weights is None else self.answers.weights[self.used]

    @property
    def rows(self) -> Rows:
        used = self.answers.rows.used.copy()
        used[used.copy()] = self.used
        return replace(self.answers.rows, used=used)

    @property
    def most_missing(self) -> str:
        """The item that the most respondents lack."""
        return self.labels[int(np.isnan(self.answers.values).sum(axis=0).argmax())]


def take_sample(answers: Answers, labels: list[str], model: Model, missing: str) -> Sample:
    is_missing = np.isnan(answers.values)
    if missing == "error" and is_missing.any():
        row, j = np.argwhere(is_missing)[0]
        raise InputError(
            _(
                "Row {row} has no value for “{item}”. Use `missing=drop` or `missing=impute`.",
                row=answers.rows.positions[row] + answers.rows.first_row,
                item=listed([labels[j]]),
            )
        )
    most_missing = len(labels) - 1 if missing == "impute" else 0
    used = is_missing.sum(axis=1) <= most_missing
    sample = Sample(answers, labels, used, answers.values[used], int(is_missing[used].sum()))
    _check_enough(sample, model)
    values = sample.values
    for j, column in enumerate(model.columns):
        # An item that both the codebook and the model reverse is reversed once.
        if column in model.reversed and not answers.is_reversed[j]:
            given = answers.values[:, j]
            values[:, j] = np.nan_to_num(answers.ends[j].sum(), nan=_ends_sum(given)) - values[:, j]
    if sample.imputed:
        return replace(sample, values=fit_imputer(values, sample.weights)(values))
    return sample


def _ends_sum(values: Array) -> float:
    return float(np.nanmin(values) + np.nanmax(values))


def _check_enough(sample: Sample, model: Model) -> None:
    if len(sample.values) < FEWEST_RESPONDENTS:
        problem = _(
            "A model needs at least {least} respondents, and only {count} can be used.",
            least=FEWEST_RESPONDENTS,
            count=len(sample.values),
        )
        remedy = _(
            "The item most often missing is “{item}”. Take it out, or use `missing=impute`.",
            item=listed([sample.most_missing]),
        )
        raise InputError(sentences(problem, "" if sample.used.all() else remedy))
    varies = np.fmax.reduce(sample.values) > np.fmin.reduce(sample.values)
    owners = [row for row, own in zip(model.rows, model.items, strict=True) for _item in own]
    for j in np.flatnonzero(~varies):
        problem = _(
            "all the respondents used have the same value for “{item}”. Take it out of the model.",
            item=listed([sample.labels[j]]),
        )
        raise owners[j].error(problem)
