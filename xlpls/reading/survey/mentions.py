"""Choices that are exported as a first mention, a second and so on, each in its own column."""

from collections import Counter
from collections.abc import Iterator, Mapping

import numpy as np

from xlpls.reading.survey.answers import answer_kind
from xlpls.reading.survey.choices import MOST_CHOICES, is_checkbox
from xlpls.reading.survey.sheet import AnswerColumn


def mention_runs(columns: Mapping[int, AnswerColumn]) -> Iterator[range]:
    """Runs of places that fill from the left, and in which nobody repeats a choice."""
    places = {j for j, column in columns.items() if _may_mention(column)}
    stop = 0
    for start in sorted(places):
        if start < stop:
            continue
        run = [columns[start]]
        while (end := start + len(run)) in places and _follows(run, columns[end]):
            run.append(columns[end])
        if len(run) > 1 and _is_no_chance(run):
            stop = end
            yield range(start, end)


def is_full_ranking(run: list[AnswerColumn]) -> bool:
    """Whether most people put all the choices in order, so that each is chosen by everyone."""
    choices = {answer for column in run for answer in column.labels}
    first, last = (column.label_counts.total() for column in (run[0], run[-1]))
    return len(choices) == len(run) and 2 * last > first


def _may_mention(column: AnswerColumn) -> bool:
    if not 0 < len(column.counts) <= 2 * MOST_CHOICES or is_checkbox(column):
        return False
    return 2 * sum(answer_kind(answer) == "other" for answer in column.labels) > len(column.labels)


def _follows(run: list[AnswerColumn], column: AnswerColumn) -> bool:
    if (column.among(column.labels) & ~run[-1].among(run[-1].labels)).any():
        return False
    if column.heading.question != run[0].heading.question:
        return False
    return not any(
        (earlier.among({answer}) & column.among({answer})).any()
        for earlier in run
        for answer in column.labels.keys() & earlier.labels.keys()
    )


def _is_no_chance(run: list[AnswerColumn]) -> bool:
    """Whether the columns share choices so often that unrelated answers would have repeated."""
    first, *later = (Counter({a: c.counts[a] for a in c.labels}) for c in run)
    rest = sum(later, Counter[str]())
    repeats = np.sum([first[answer] * count for answer, count in rest.items()]) / first.total()
    # The columns of one question need less: they may also just empty toward the right.
    empties = bool(run[0].heading.question) and 5 * later[-1].total() < 4 * first.total()
    return bool(repeats >= (0.5 if empties else 6))
