"""Ratings given on sliders from 0 to 100, which look much like amounts."""

from collections.abc import Iterator, Mapping
from itertools import groupby, pairwise

import numpy as np

from xlpls.reading.survey.export.sheet import AnswerColumn
from xlpls.reading.survey.questions.ratings import correlation


def sliders(
    columns: Mapping[int, AnswerColumn], numbers: Mapping[int, dict[str, float]]
) -> Iterator[int]:
    """The places of three or more neighbours that go together, and are no shares of 100."""

    def fits(j: int) -> bool:
        given = set(numbers.get(j, {}).values())
        return len(given) > 11 and given <= set(range(101)) and 100 in given

    for does_fit, group in groupby(range(max(columns, default=0) + 1), fits):
        if does_fit and len(run := list(group)) > 2:
            values = [columns[j].spread(numbers[j]) for j in run]
            together = [correlation(a, b) > 0.3 for a, b in pairwise(values)]
            totals = np.nansum(values, axis=0)
            are_shares = np.median(totals[totals > 0]) == 100
            if 2 * sum(together) > len(together) and not are_shares:
                yield from run
