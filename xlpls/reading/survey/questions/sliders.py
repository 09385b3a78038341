"""Ratings on long scales, such as sliders from 0 to 100, which look much like amounts."""

from collections.abc import Iterator, Mapping
from itertools import groupby, pairwise

import numpy as np

from xlpls.reading.survey.answers import FEWEST_POINTS, HIGHEST, MOST_POINTS
from xlpls.reading.survey.export.sheet import AnswerColumn
from xlpls.reading.survey.questions.ratings import RELATED, correlation

_TOP = 100
_FEWEST_NEIGHBOURS = 3  # two amounts often have the same highest value by chance
_LEAST_ON_SCALE = 0.75  # of the answers of a rating whose code for no answer is unknown


def sliders(
    columns: Mapping[int, AnswerColumn], numbers: Mapping[int, dict[str, float]]
) -> Iterator[int]:
    """The places of neighbours from 0 to 100 that go together, and are no shares of 100."""

    def fits(j: int) -> bool:
        given = set(numbers.get(j, {}).values())
        return len(given) > MOST_POINTS and given <= set(range(_TOP + 1)) and _TOP in given

    for does_fit, group in groupby(range(max(columns, default=0) + 1), fits):
        if does_fit and len(run := list(group)) >= _FEWEST_NEIGHBOURS:
            values = [columns[j].spread(numbers[j]) for j in run]
            together = [correlation(a, b) > RELATED for a, b in pairwise(values)]
            totals = np.nansum(values, axis=0)
            are_shares = np.median(totals[totals > 0]) == _TOP
            if 2 * sum(together) > len(together) and not are_shares:
                yield from run


def may_be_ratings(
    columns: Mapping[int, AnswerColumn], numbers: Mapping[int, dict[str, float]], ratings: set[int]
) -> set[int]:
    """Of columns of numbers that are on no usual scale, those that the user should be asked about.

    They are runs that stop at the same number, columns that reach exactly 100, and a rating's
    neighbours whose answers mostly lie on a scale.
    """

    def top(j: int) -> float | None:
        given = numbers[j].values() if j in columns else ()
        return max(given) if len(given) >= FEWEST_POINTS and max(given) <= _TOP else None

    found = set()
    for highest, group in groupby(range(max(columns, default=0) + 1), top):
        run = list(group)
        if highest == _TOP or (highest and len(run) >= _FEWEST_NEIGHBOURS):
            found.update(run)
    for j, column in columns.items():
        on_scale = [a for a, number in numbers[j].items() if number in range(HIGHEST + 1)]
        share = sum(column.counts[answer] for answer in on_scale) / sum(column.counts.values())
        if len(on_scale) >= FEWEST_POINTS and share >= _LEAST_ON_SCALE and {j - 1, j + 1} & ratings:
            found.add(j)
    return found
