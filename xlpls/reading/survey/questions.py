"""Choice questions: who chose what, however the export spreads that over columns."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from xlpls.core.arrays import Mask
from xlpls.reading.names import distinct
from xlpls.reading.survey.choices import MOST_CHOICES, checkbox_name, checked, is_checkbox, ticks
from xlpls.reading.survey.clerical import are_names
from xlpls.reading.survey.codebook import CodebookEntry, Role
from xlpls.reading.survey.scales.rates import natural_order
from xlpls.reading.survey.sheet import AnswerColumn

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
) -> Iterator[ChoiceQuestion]:
    """Each single- or multiple-choice question. Neighbouring checkboxes of a grid make one."""

    def question(j: int) -> str | None:
        is_box = codebook[j].role in _CHOSEN and is_checkbox(columns[j])
        return columns[j].heading.question if is_box else None

    for boxes_of, places in groupby(range(len(columns)), key=question):
        if boxes_of is not None:
            yield _from_checkboxes([columns[j] for j in places])
            continue
        for j in places:
            if codebook[j].role in _CHOSEN and len(columns[j].counts) <= 5000:
                found = question_in(columns[j], codebook[j])
                if 0 < len(found.choices) <= 2 * MOST_CHOICES and not are_names([*found.choices]):
                    yield found


def question_in(column: AnswerColumn, entry: CodebookEntry) -> ChoiceQuestion:
    """The question that one column holds."""
    several = ticks(column)
    made = several or {answer: [answer] for answer in column.labels}
    made = {answer: options for answer, options in made.items() if answer not in entry.missing}
    counts: Counter[str] = Counter()
    for answer, options in made.items():
        counts.update(dict.fromkeys(options, column.counts[answer]))
    # What only one person wrote may be private, and no model can learn from it.
    shared = [option for option, count in counts.most_common() if count > 1 and "@" not in option]
    order = natural_order(shared[: 2 * MOST_CHOICES + 1])
    if entry.values:
        order.sort(key=lambda option: entry.values.get(option, np.inf))
    choices = {
        option: column.among({answer for answer in made if option in made[answer]})
        for option in order
    }
    return ChoiceQuestion(column.heading.label, bool(several), column.among(made), choices)


def _from_checkboxes(columns: list[AnswerColumn]) -> ChoiceQuestion:
    states = np.array([column.spread(checked(column)) for column in columns])
    # Where an empty box is a blank cell, only a tick shows that someone saw the question.
    are_blank = all("" in checked(column) for column in columns) and len(columns) > 1
    answered = (states == 1 if are_blank else ~np.isnan(states)).any(axis=0)
    names = distinct([checkbox_name(column) for column in columns])
    first, last = columns[0].heading, columns[-1].heading
    label = first.stem or first.question or " … ".join(dict.fromkeys((first.label, last.label)))
    return ChoiceQuestion(label, True, answered, dict(zip(names, states == 1, strict=True)))
