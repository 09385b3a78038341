"""The respondents and items that are analysed, and an account of those that are not."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from xlpls.core.arrays import Array, Mask, ratio
from xlpls.core.imputation import fit_imputer
from xlpls.language import N_, _
from xlpls.reading.errors import InputError
from xlpls.reading.survey.coded import Coded
from xlpls.reading.survey.coding import Variable, case_weights
from xlpls.reading.survey.naming import choose_one

MOST_ITEMS, MOST_OUTCOMES, MOST_SEGMENTS = 300, 30, 20
FEWEST_FOR_A_LINE = 5

NO_OUTCOME = N_("Respondents left out because they gave no outcome: {count:,}.")
NO_ITEM = N_("Respondents left out because they answered no item: {count:,}.")
NO_WEIGHT = N_("Respondents left out because their weight is blank or 0: {count:,}.")
HALF_EMPTY = N_("Items left out because over half of the respondents gave no answer: {names}.")
CONSTANT = N_("Items left out because everyone gave the same answer: {names}.")


@dataclass(frozen=True, eq=False)
class Study:
    coded: Coded
    items: list[Variable]
    outcomes: list[Variable]
    used: Mask  # of the sheet's respondents
    weights: Array | None  # of those used
    dropped: dict[str, int]  # respondents, by the sentence that gives the reason
    left_out: dict[str, list[Variable]]  # items, likewise

    def values(self, variables: list[Variable]) -> Array:
        """The used respondents' answers, with NaN for none."""
        return _stack(variables, len(self.used))[self.used]

    @cached_property
    def answers(self) -> Array:
        return self.values(self.items)

    @cached_property
    def filled(self) -> Array:
        """The items with their gaps imputed from one another. The outcomes take no part in it."""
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
        enough = np.count_nonzero(~np.isnan(given), axis=1) >= FEWEST_FOR_A_LINE
        return np.asarray(enough & _is_flat(given.T))

    @cached_property
    def segments(self) -> tuple[str, dict[str, Mask]]:
        """The `by` column's label, and which of the used respondents each of its answers has."""
        coded, by = self.coded, self.coded.options.by
        if not by:
            raise InputError(_("Name the column whose segments to compare, with the option by."))
        j = choose_one(coded.sheet, by, "by")
        column, entry = coded.sheet.columns[j], coded.codebook[j]
        index = column.index[self.used]
        found = {column.answers[i]: index == i for i in np.unique(index)[: 2 * MOST_SEGMENTS]}
        names = [name for name in found if name and name not in entry.missing]
        if not 2 <= len(names) <= MOST_SEGMENTS or any("@" in name for name in names):
            raise InputError(
                _(
                    "by: “{column}” must sort the respondents into 2 to {most} segments. Choose "
                    "another column, or group its answers.",
                    column=column.heading.label,
                    most=MOST_SEGMENTS,
                )
            )
        names.sort(key=lambda name: (entry.values.get(name, 0), name.zfill(9 * name.isdigit())))
        return column.heading.label, {name: found[name] for name in names}


def select(coded: Coded) -> Study:
    """Leave out respondents without an outcome, a weight or any item; then thin or flat items."""
    count = len(coded.sheet.rows)
    outcomes = [variable for variable in coded.variables if variable.is_outcome]
    items = [variable for variable in coded.variables if not variable.is_outcome]
    _check_size(len(items), len(outcomes))
    weights = _weights(coded)
    used, dropped = np.ones(count, dtype=bool), dict[str, int]()

    def drop(reason: str, rows: Mask) -> None:
        dropped[reason] = dropped.get(reason, 0) + int((used & rows).sum())
        used[rows] = False

    drop(NO_OUTCOME, np.isnan(_stack(outcomes, count).sum(axis=1)))
    if weights is not None:
        drop(NO_WEIGHT, ~(weights > 0))
    drop(NO_ITEM, _answers_none(items, count))
    thin = [item for item in items if 2 * np.isnan(item.values[used]).sum() > used.sum()]
    flat = [item for item in items if item not in thin and _is_flat(item.values[used])]
    items = [item for item in items if item not in thin + flat]
    drop(NO_ITEM, _answers_none(items, count))
    return Study(
        coded,
        items,
        outcomes,
        used,
        None if weights is None else weights[used],
        {reason: number for reason, number in dropped.items() if number},
        {reason: found for reason, found in ((HALF_EMPTY, thin), (CONSTANT, flat)) if found},
    )


def weighted_means(values: Array, weights: Array | None) -> Array:
    """Each column's mean over those who answered."""
    weights = np.ones(len(values)) if weights is None else weights
    return ratio(weights @ np.nan_to_num(values), weights @ ~np.isnan(values), np.nan)


def top_two_shares(values: Array, ends: Array, weights: Array | None) -> Array:
    """The share of answers on the two best points; on a three-point scale, on the best."""
    least = ends[:, 1] - (ends[:, 1] - ends[:, 0] > 2)
    return weighted_means(np.where(np.isnan(values + least), np.nan, values >= least), weights)


def scale_ends(variables: list[Variable]) -> Array:
    """Variables × (lowest, highest point); NaN for a variable that is no rating."""
    return np.array([v.ends or (np.nan, np.nan) for v in variables], dtype=float).reshape(-1, 2)


def effective_size(weights: Array | None, count: int) -> float:
    """Kish's: the number of unweighted respondents who would give the same precision."""
    return count if weights is None else float(ratio(weights.sum() ** 2, weights @ weights))


def _stack(variables: list[Variable], count: int) -> Array:
    return np.column_stack([v.values for v in variables]) if variables else np.empty((count, 0))


def _is_flat(values: Array) -> Mask:
    """Whether each column holds no two different values."""
    return np.asarray(
        np.fmin.reduce(values, initial=np.inf) >= np.fmax.reduce(values, initial=-np.inf)
    )


def _answers_none(items: list[Variable], count: int) -> Mask:
    return np.asarray(np.isnan(_stack(items, count)).all(axis=1) & bool(items))


def _weights(coded: Coded) -> Array | None:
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
