"""The respondents and items that are analysed, and an account of those that are not."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from xlpls.core.arrays import Array, Mask, ratio
from xlpls.core.imputation import fit_imputer
from xlpls.errors import InputError
from xlpls.language import N_, _
from xlpls.reading.survey.codebook.lookup import choose_one
from xlpls.reading.survey.export.sheet import AnswerColumn
from xlpls.reading.survey.reader import Coded
from xlpls.reading.survey.scoring import Variable, case_weights

MOST_ITEMS, MOST_OUTCOMES = 300, 30
# With fewer ratings than this, many give the same answer throughout in good faith.
FEWEST_FOR_STRAIGHT_LINING = 5

NO_OUTCOME = N_("Respondents left out because they gave no outcome: {count:,}.")
NO_ITEM = N_("Respondents left out because they answered no item: {count:,}.")
NO_WEIGHT = N_("Respondents left out because their weight is blank or 0: {count:,}.")
HALF_EMPTY = N_("Described, but in no model, because over half gave no answer: {names}.")
CONSTANT = N_("Described, but in no model, because everyone gave the same answer: {names}.")


@dataclass(frozen=True, eq=False)
class Study:
    coded: Coded
    items: list[Variable]
    outcomes: list[Variable]
    used: Mask  # of the sheet's respondents
    all_weights: Array | None
    dropped: dict[str, int]  # respondents, by the sentence that gives the reason
    left_out: dict[str, list[Variable]]  # items, likewise

    @cached_property
    def weights(self) -> Array | None:
        """Those of the respondents used."""
        return None if self.all_weights is None else self.all_weights[self.used]

    @cached_property
    def counted(self) -> Mask:
        """Those who count toward a question of its own, whatever else they answered."""
        return np.ones_like(self.used) if self.all_weights is None else self.all_weights > 0

    @property
    def counted_weights(self) -> Array | None:
        return None if self.all_weights is None else self.all_weights[self.counted]

    @property
    def described(self) -> list[Variable]:
        """The outcomes, the items, and those that no model can use."""
        return [*self.outcomes, *self.items, *(v for own in self.left_out.values() for v in own)]

    def column_of(self, variable: Variable) -> AnswerColumn:
        names = [entry.column for entry in self.coded.codebook]
        return self.coded.sheet.columns[names.index(variable.entry.column)]

    def each(self, variables: list[Variable]) -> Iterator[Array]:
        """The used respondents' answers, with NaN for none."""
        return (variable.values[self.used] for variable in variables)

    def top_two(self, variables: list[Variable]) -> Iterator[Array]:
        return map(is_top_two, self.each(variables), scale_ends(variables))

    def values(self, variables: list[Variable]) -> Array:
        """The same answers, as respondents × variables."""
        rows = np.array(list(self.each(variables))).reshape(len(variables), self.used.sum())
        return np.ascontiguousarray(rows.T)

    @cached_property
    def answers(self) -> Array:
        return self.values(self.items)

    @cached_property
    def filled(self) -> Array:
        """The items with missing answers imputed from the other items, but not from outcomes."""
        if not np.isnan(self.answers).any():
            return self.answers
        return fit_imputer(self.answers, self.weights)(self.answers)

    @property
    def effective_size(self) -> float:
        return effective_size(self.weights, int(self.used.sum()))

    @cached_property
    def straight_liners(self) -> Mask:
        """Those who gave the same answer to every rating item, of five or more."""
        ratings = [item for item in self.items if item.ends]
        given = self.values(ratings)
        for j, item in enumerate(ratings):
            if item.entry.reversed and item.ends:
                given[:, j] = sum(item.ends) - given[:, j]
        enough = np.count_nonzero(~np.isnan(given), axis=1) >= FEWEST_FOR_STRAIGHT_LINING
        return np.asarray(enough & _is_constant(given.T))


def select(coded: Coded) -> Study:
    """Leave out respondents without an outcome, a weight or any item; then unusable items."""
    count = len(coded.sheet.rows)
    outcomes = [variable for variable in coded.variables if variable.is_outcome]
    items = [variable for variable in coded.variables if not variable.is_outcome]
    _check_size(len(items), len(outcomes))
    weights = read_weights(coded)
    used, dropped = np.ones(count, dtype=bool), dict[str, int]()

    def drop(reason: str, rows: Mask) -> None:
        dropped[reason] = dropped.get(reason, 0) + int((used & rows).sum())
        used[rows] = False

    for outcome in outcomes:
        drop(NO_OUTCOME, np.isnan(outcome.values))
    if weights is not None:
        drop(NO_WEIGHT, ~(weights > 0))
    drop(NO_ITEM, _answers_none(items, count))
    sparse = [item for item in items if 2 * np.isnan(item.values[used]).sum() > used.sum()]
    constant = [item for item in items if item not in sparse and _is_constant(item.values[used])]
    items = [item for item in items if item not in sparse + constant]
    drop(NO_ITEM, _answers_none(items, count))
    return Study(
        coded,
        items,
        outcomes,
        used,
        weights,
        {reason: number for reason, number in dropped.items() if number},
        {reason: found for reason, found in ((HALF_EMPTY, sparse), (CONSTANT, constant)) if found},
    )


def weighted_means(values: Array, weights: Array | None) -> Array:
    """Each column's mean over those who answered."""
    weights = np.ones(len(values)) if weights is None else weights
    return ratio(weights @ np.nan_to_num(values), weights @ ~np.isnan(values), np.nan)


def is_top_two(values: Array, ends: Array) -> Array:
    """1 for an answer on the two best points or, on a three-point scale, on the best; else 0."""
    low, high = ends
    least = high - 1 if high - low > 2 else high
    return np.where(np.isnan(values + least), np.nan, values >= least)


def is_two_valued(variable: Variable) -> bool:
    """Whether it is a yes or no, a tick or the like."""
    given = variable.values[~np.isnan(variable.values)]
    if variable.ends or not len(given):
        return False
    return variable.is_indicator or len(variable.entry.values) == 2 or len(np.unique(given)) == 2


def is_share(variable: Variable) -> bool:
    """Whether it holds only ones and zeros, so that its mean is a share."""
    given = variable.values[~np.isnan(variable.values)]
    return not variable.ends and bool(np.isin(given, (0, 1)).all())


def scale_ends(variables: list[Variable]) -> Array:
    """Variables × (lowest, highest point); NaN for a variable that is no rating."""
    return np.array([v.ends or (np.nan, np.nan) for v in variables], dtype=float).reshape(-1, 2)


def effective_size(weights: Array | None, count: int) -> float:
    """Kish's: the number of unweighted respondents who would give the same precision."""
    return count if weights is None else float(ratio(weights.sum() ** 2, weights @ weights))


def _is_constant(values: Array) -> Mask:
    """Whether each column holds no two different values."""
    return np.asarray(
        np.fmin.reduce(values, initial=np.inf) >= np.fmax.reduce(values, initial=-np.inf)
    )


def _answers_none(items: list[Variable], count: int) -> Mask:
    missing = [np.isnan(item.values) for item in items]
    return np.asarray(np.all(missing, axis=0)) if items else np.zeros(count, dtype=bool)


def read_weights(coded: Coded) -> Array | None:
    """Every respondent's case weight, if the option `weights` names a column."""
    if not coded.options.weights:
        return None
    column = coded.sheet.columns[choose_one(coded.sheet, coded.options.weights, "weights")]
    return case_weights(column, coded.sheet.rows)


def _check_size(items: int, outcomes: int) -> None:
    if items > MOST_ITEMS or outcomes > MOST_OUTCOMES:
        raise InputError(
            _(
                "{items:,} items and {outcomes:,} outcomes are past the limit of {most_items} "
                "items and {most_outcomes} outcomes. Choose fewer.",
                items=items,
                outcomes=outcomes,
                most_items=MOST_ITEMS,
                most_outcomes=MOST_OUTCOMES,
            )
        )
