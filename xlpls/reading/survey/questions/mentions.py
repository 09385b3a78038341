"""Choices that are exported as a first mention, a second and so on, each in its own column."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import takewhile

import numpy as np

from xlpls.core.arrays import Mask
from xlpls.reading.survey.answers import answer_kind
from xlpls.reading.survey.export.sheet import AnswerColumn
from xlpls.reading.survey.questions.choice_columns import MOST_LISTED, is_checkbox

# Nobody repeats a choice, where unrelated answers would have done so this often. Six gives a
# chance of e⁻⁶, or 0.25%. One question whose columns empty toward the right needs far less.
_EXPECTED_REPEATS, _EXPECTED_REPEATS_IN_GRID = 6, 0.5
_MOST_FILLED = 0.8  # the last column's answers over the first's, where columns empty


def mention_runs(columns: Mapping[int, AnswerColumn]) -> Iterator[range]:
    """Runs of places that fill from the left, and in which nobody repeats a choice."""
    places = {j for j, column in columns.items() if _may_mention(column)}
    stop = 0
    for start in sorted(places):
        if start < stop:
            continue
        adjacent = takewhile(places.__contains__, range(start, start + MOST_LISTED))
        run = list(_run(columns[j] for j in adjacent))
        if len(run) > 1 and _is_no_chance(run):
            stop = start + len(run)
            yield range(start, stop)


def is_full_ranking(run: list[AnswerColumn]) -> bool:
    """Whether most people put all the choices in order, so that each is chosen by everyone."""
    choices = {answer for column in run for answer in column.labels}
    first, last = (column.label_counts.total() for column in (run[0], run[-1]))
    return len(choices) == len(run) and 2 * last > first


def _may_mention(column: AnswerColumn) -> bool:
    if not 0 < len(column.counts) <= MOST_LISTED or is_checkbox(column):
        return False
    return 2 * sum(answer_kind(answer) == "other" for answer in column.labels) > len(column.labels)


def _run(columns: Iterator[AnswerColumn]) -> Iterator[AnswerColumn]:
    """The first column, and those after it for as long as they may be later mentions."""
    last = next(columns)
    yield last
    chose: dict[str, Mask] = {}
    for column in columns:
        # A later column may hold just one rare choice, but the second shares some with the first.
        if not chose and column.labels.keys().isdisjoint(last.labels):
            return
        if column.heading.question != last.heading.question:
            return
        if (column.among(column.labels) & ~last.among(last.labels)).any():
            return
        chose |= {a: last.among({a}) | chose.get(a, False) for a in last.labels}
        if any((chose[a] & column.among({a})).any() for a in column.labels if a in chose):
            return
        yield (last := column)


def _is_no_chance(run: list[AnswerColumn]) -> bool:
    """Whether the columns share choices so often that unrelated answers would have repeated."""
    first, *later = (Counter({a: c.counts[a] for a in c.labels}) for c in run)
    rest = sum(later, Counter[str]())
    repeats = np.sum([first[answer] * count for answer, count in rest.items()]) / first.total()
    empties = bool(run[0].heading.question) and later[-1].total() < _MOST_FILLED * first.total()
    return bool(repeats >= (_EXPECTED_REPEATS_IN_GRID if empties else _EXPECTED_REPEATS))
