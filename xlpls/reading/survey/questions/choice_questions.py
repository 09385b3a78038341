"""Choice questions: who chose what, however the export spreads that over columns."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from xlpls.core.arrays import Mask
from xlpls.reading.columns.names import distinct
from xlpls.reading.survey.codebook.entries import CodebookEntry, Role
from xlpls.reading.survey.export.sheet import AnswerColumn
from xlpls.reading.survey.questions.choice_columns import (
    MOST_CHOICES,
    checkbox_name,
    checked,
    is_checkbox,
    ticks,
)
from xlpls.reading.survey.questions.mentions import mention_runs
from xlpls.reading.survey.questions.metadata import are_names
from xlpls.reading.survey.scales.rates import natural_order
from xlpls.reading.survey.vocabulary import phrases

_CHOSEN = (Role.CATEGORY, Role.DEMOGRAPHIC, Role.MULTI_SELECT, Role.INDICATORS, Role.UNKNOWN_SCALE)


@dataclass(frozen=True, eq=False)
class ChoiceQuestion:
    """Masks cover all of the sheet's respondents. What only one person wrote is not a choice."""

    label: str
    several: bool  # whether one person can make several choices
    answered: Mask
    choices: dict[str, Mask]  # in their natural order, or else the commonest first


def choice_questions(
    columns: Sequence[AnswerColumn], codebook: Sequence[CodebookEntry]
) -> dict[range, ChoiceQuestion]:
    """Each single- or multiple-choice question, by the places of its columns."""
    chosen = {
        j: column
        for j, column in enumerate(columns)
        if codebook[j].role in _CHOSEN and len(column.counts) <= 5000
    }
    found = dict(_checkbox_questions(chosen, codebook))
    boxes = {j for run in found for j in run}
    for run in mention_runs({j: column for j, column in chosen.items() if j not in boxes}):
        found[run] = _from_mentions([columns[j] for j in run])
    for j in chosen.keys() - {j for run in found for j in run}:
        found[range(j, j + 1)] = question_in(columns[j], codebook[j])
    return {
        run: question
        for run, question in sorted(found.items(), key=lambda pair: pair[0].start)
        if run.start in boxes
        or (0 < len(question.choices) <= 2 * MOST_CHOICES and not are_names([*question.choices]))
    }


def question_in(column: AnswerColumn, entry: CodebookEntry) -> ChoiceQuestion:
    """The question that one column holds."""
    several = ticks(column)
    made = several or {answer: [answer] for answer in column.labels}
    made = {answer: options for answer, options in made.items() if answer not in entry.missing}
    counts: Counter[str] = Counter()
    for answer, options in made.items():
        counts.update(dict.fromkeys(options, column.counts[answer]))
    order = _shared(counts)
    if entry.values:
        order.sort(key=lambda option: entry.values.get(option, np.inf))
    choices = {
        option: column.among({answer for answer in made if option in made[answer]})
        for option in order
    }
    return ChoiceQuestion(column.heading.label, bool(several), column.among(made), choices)


def _from_mentions(columns: list[AnswerColumn]) -> ChoiceQuestion:
    counts = Counter[str]()
    for column in columns:
        counts.update({answer: column.counts[answer] for answer in column.labels})
    choices = {
        answer: np.any([column.among({answer}) for column in columns], axis=0)
        for answer in _shared(counts)
    }
    return ChoiceQuestion(_label(columns), True, columns[0].among(columns[0].labels), choices)


def _shared(counts: Counter[str]) -> list[str]:
    """What only one person wrote may be private, and no model can learn from it."""
    shared = [option for option, count in counts.most_common() if count > 1 and "@" not in option]
    return natural_order(shared[: 2 * MOST_CHOICES + 1])


def _checkbox_questions(
    columns: dict[int, AnswerColumn], codebook: Sequence[CodebookEntry]
) -> Iterator[tuple[range, ChoiceQuestion]]:
    """Neighbouring checkboxes make one question, as does a grid of yes and no that all answered."""

    def kind(j: int) -> tuple[str, bytes | None] | None:
        if (column := columns.get(j)) is None:
            return None
        if is_checkbox(column):
            return column.heading.question, None
        is_yes_or_no = all(lb.words in phrases("yes_or_no").fixed for lb in column.label_counts)
        if is_yes_or_no and codebook[j].values and column.heading.question:
            return column.heading.question, column.among(column.labels).tobytes()
        return None

    for key, group in groupby(range(len(codebook)), kind):
        if key is None:
            continue
        places, (_question, asked) = list(group), key
        run, boxes = range(places[0], places[-1] + 1), [columns[j] for j in places]
        if asked is None:
            yield run, _from_checkboxes(boxes, [checked(column) for column in boxes])
        elif len(run) > 2:
            yield run, _from_checkboxes(boxes, [codebook[j].values for j in run])


def _from_checkboxes(columns: list[AnswerColumn], values: list[dict[str, float]]) -> ChoiceQuestion:
    states = np.array([column.spread(own) for column, own in zip(columns, values, strict=True)])
    # Where an empty box is a blank cell, only a tick shows that someone saw the question.
    are_blank = all("" in own for own in values) and len(columns) > 1
    answered = (states == 1 if are_blank else ~np.isnan(states)).any(axis=0)
    names = [checkbox_name(c) if is_checkbox(c) else c.heading.item for c in columns]
    choices = dict(zip(distinct(names), states == 1, strict=True))
    return ChoiceQuestion(_label(columns), True, answered, choices)


def _label(columns: list[AnswerColumn]) -> str:
    first, last = columns[0].heading, columns[-1].heading
    if len(columns) > 1 and first.text == last.text:
        return first.text
    return first.stem or first.question or " … ".join(dict.fromkeys((first.label, last.label)))
