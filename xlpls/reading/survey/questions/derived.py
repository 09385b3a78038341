"""Columns that an analyst computed from the ratings: recoded copies and totals.

As items they would count an answer twice, and inflate alpha and the factors.
"""

import re
from collections.abc import Mapping

import numpy as np

from xlpls.cells import folded
from xlpls.core.arrays import Array
from xlpls.reading.survey.export.sheet import AnswerColumn

# So many must differ from a column's commonest answer, or two columns could agree by chance.
_FEWEST_VARIED = 20
_FEWEST_IN_GROUP = 5  # the same, for the rarer side of a copy that merges answers
_MOST_GROUPS = 3  # of such a copy: top, middle and bottom
_SCREENED_ROWS = 100  # enough to rule out nearly every pair cheaply
_MOST_PARTS = 12  # a sum of more ratings is off any rating scale, and their mean is a fraction
_LEAST_CORRELATION = 0.25  # of a total with some part: 1/√12 if twelve parts are independent
_ROUNDING = 0.011  # what is left of an exact fit, where means were saved to two decimals


def recoded_copies(columns: Mapping[int, AnswerColumn], ratings: list[int]) -> dict[int, int]:
    """For each column that an earlier rating determines exactly, that rating's place.

    This covers reversed items, plain copies, and merged answers such as a top-two box.
    """
    places = list(columns)
    sources = [j for j in ratings if _varies_freely(columns[j])]
    if not sources:
        return {}
    answers = np.column_stack([columns[j].index for j in places])
    found: dict[int, int] = {}
    for j in sources:
        if j in found:
            continue
        own = columns[j].index
        rows = np.flatnonzero(own)
        example = np.zeros(len(columns[j].answers), int)
        example[own[rows]] = rows  # a respondent who gave each answer
        first, start = rows[:_SCREENED_ROWS], places.index(j) + 1
        agree = answers[first, start:] == answers[example[own[first]], start:]
        for k in (start + np.flatnonzero(agree.all(axis=0))).tolist():
            if (answers[rows, k] != answers[example[own[rows]], k]).any():
                continue
            counts = np.sort(np.bincount(answers[rows, k])[1:])
            if counts[:-1].sum() >= _FEWEST_IN_GROUP and _is_recoded(
                columns[places[k]], columns[j]
            ):
                found.setdefault(places[k], j)
    return found


def _is_recoded(copy: AnswerColumn, source: AnswerColumn) -> bool:
    """Whether it is named after its source, renumbers it, or merges it into a few groups."""
    own, theirs = (folded(c.heading.code or c.heading.name) for c in (copy, source))
    if len(theirs) > 1 and re.search(rf"{re.escape(theirs)}(?!\d)", own):
        return True
    is_same = copy.answers == source.answers and np.array_equal(copy.index, source.index)
    return not is_same and (
        len(copy.labels) == len(source.labels) or len(copy.labels) <= _MOST_GROUPS
    )


def _varies_freely(column: AnswerColumn) -> bool:
    """False for a nearly constant column, and for a design's, which repeats in a fixed cycle."""
    start = column.index[:_SCREENED_ROWS].tolist()
    is_cyclic = any(start[lag:] == start[:-lag] for lag in range(1, len(start) // 2))
    varied = sum(column.counts.values()) - max(column.counts.values())
    return varied >= _FEWEST_VARIED and not is_cyclic


def totals(values: Array, correlations: Array, candidates: list[int]) -> list[int]:
    """Those of the `candidates` that are an exact sum or mean of other columns of `values`."""
    strengths = np.abs(np.nan_to_num(correlations))
    np.fill_diagonal(strengths, 0)
    found = []
    for j in candidates:
        nearest = np.argsort(-strengths[j])[:_MOST_PARTS]
        parts = nearest[strengths[j, nearest] >= _LEAST_CORRELATION]
        if len(parts) > 1 and _is_total(values[:, [j, *parts]]):
            found.append(j)
            strengths[:, j] = 0
    return found


def _is_total(table: Array) -> bool:
    """Whether the first column is a linear function of others, and has more values than they do.

    A part is such a function too, of the total and the other parts, but has fewer values.
    """
    table = table[np.isfinite(table).all(axis=1)]
    if len({*map(bytes, table[:_SCREENED_ROWS])}) < _FEWEST_VARIED:
        return False
    table = table - table.mean(axis=0)
    total, parts = table[:, 0], table[:, 1:]
    weights = np.linalg.lstsq(parts, total)[0]
    if np.abs(total - parts @ weights).max() > _ROUNDING:
        return False
    used = parts.T[np.abs(weights) > _ROUNDING]
    return len(used) > 1 and all(len(set(total)) > len(set(part)) for part in used)
