"""Zeros that stand for "not asked", where an export fills skipped questions with 0."""

from collections.abc import Iterator, Mapping

import numpy as np

from xlpls.core.arrays import Mask
from xlpls.reading.survey.export.sheet import AnswerColumn

# With fewer columns or rows, people who give the lowest answer throughout explain it as well.
_FEWEST_COLUMNS, _FEWEST_ROWS = 3, 3
_FEWEST_OTHER_ANSWERS = 2  # a column of 0 and 1 is a tick box
# On a scale that starts at 0, well over this share of people mix 0 with higher answers.
_MOST_MIXED = 0.04
_LEAST_IN_WHOLE_ROWS = 0.8  # the share of a run's zeros that must lie in rows of nothing else


def zero_is_not_asked(columns: Mapping[int, AnswerColumn]) -> set[int]:
    """The places of neighbouring columns in which people have 0 throughout, or else no 0."""
    zeros = {
        j: column.among({"0"})
        for j, column in columns.items()
        if column.counts.get("0", 0) >= _FEWEST_ROWS and len(column.labels) > _FEWEST_OTHER_ANSWERS
    }
    found: set[int] = set()
    for run in _runs(zeros):
        is_zero = np.array([zeros[j] for j in run])
        whole_rows = np.count_nonzero(is_zero.all(axis=0))
        are_in_rows = whole_rows * len(run) >= _LEAST_IN_WHOLE_ROWS * np.count_nonzero(is_zero)
        # Columns that agree on every answer say nothing special of 0.
        different = len({columns[j].index.tobytes() for j in run})
        if different >= _FEWEST_COLUMNS and whole_rows >= _FEWEST_ROWS and are_in_rows:
            found.update(run)
    return found


def _runs(zeros: dict[int, Mask]) -> Iterator[list[int]]:
    """Columns, in their order, each of which has its zeros in the same rows as the one before."""
    run: list[int] = []
    for j, own in zeros.items():
        last = zeros[run[-1]] if run else own
        if np.count_nonzero(own ^ last) > _MOST_MIXED * np.count_nonzero(~(own & last)):
            yield run
            run = []
        run.append(j)
    if run:
        yield run
