"""Answers as numbers, by the codebook."""

from dataclasses import dataclass, field

import numpy as np

from xlpls.cells import folded
from xlpls.core.arrays import Array, Indices
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.survey.answers import FEWEST_POINTS, answer_kind, is_an_answer, parse, tolerated
from xlpls.reading.survey.codebook.entries import CodebookEntry, Role
from xlpls.reading.survey.export.sheet import AnswerColumn
from xlpls.reading.survey.questions.choice_columns import (
    MOST_CHOICES,
    checked,
    is_checkbox,
    numbers,
    worded_mark,
)
from xlpls.reading.survey.questions.choice_questions import question_in
from xlpls.reading.survey.vocabulary import key, polarity

_MOST_WORDED = 0.1  # answers in words, for each that is a number, before an outcome is a choice


@dataclass(frozen=True, eq=False)
class Variable:
    """An item or an outcome, with a value or NaN for each respondent."""

    label: str
    values: Array
    entry: CodebookEntry
    ends: tuple[float, float] | None = None  # of a rating scale
    is_indicator: bool = False
    unread: dict[str, int] = field(default_factory=dict)  # answers that count as missing

    @property
    def is_outcome(self) -> bool:
        return self.entry.role is Role.OUTCOME

    @property
    def direction_known(self) -> bool:
        """False where only the data gave the order, so that high may be the bad end."""
        return self.entry.direction_known

    @property
    def end_guessed(self) -> bool:
        return self.entry.end_guessed

    @property
    def high_answer(self) -> str:
        """The answer that was taken as the high end, or "" for plain numbers."""
        values = self.entry.values
        pick = min if self.entry.reversed else max
        return pick(values, key=values.__getitem__, default="")


def variables(column: AnswerColumn, entry: CodebookEntry) -> list[Variable]:
    """One variable or, for a question without an order, one for each choice."""
    if entry.role is Role.INDICATORS or (not entry.values and is_checkbox(column)):
        return _indicators(column, entry)
    missing = {folded(answer) for answer in entry.missing}
    given = [answer for answer in column.counts if folded(answer) not in missing]
    found = _listed_values(given, entry) if entry.values else numbers(column)
    values = {answer: found[answer] for answer in given if answer in found}
    strays = [answer for answer in given if answer not in values and is_an_answer(answer)]
    has_many_words = len(strays) > _MOST_WORDED * len(values)
    if entry.role is Role.OUTCOME and not entry.values and has_many_words:
        return _indicators(column, entry)
    _check_strays(column, entry, strays)
    scale = (entry.values or values).values()
    low, high = min(scale, default=0), max(scale, default=0)
    coded = column.spread(values)
    return [
        Variable(
            column.heading.label,
            low + high - coded if entry.reversed else coded,
            entry,
            (low, high) if len(set(entry.values.values())) >= FEWEST_POINTS else None,
            unread={answer: n for answer, n in column.counts.items() if answer not in values},
        )
    ]


def _listed_values(answers: list[str], entry: CodebookEntry) -> dict[str, float]:
    """The codebook's value for each answer, however it is spaced or spelled."""
    by_text = {folded(answer): value for answer, value in entry.values.items()}
    by_label = {label: value for answer, value in entry.values.items() if (label := parse(answer))}
    found = {
        answer: by_text.get(
            folded(answer), by_label.get(label) if (label := parse(answer)) else None
        )
        for answer in answers
    }
    return {answer: value for answer, value in found.items() if value is not None}


def _check_strays(column: AnswerColumn, entry: CodebookEntry, strays: list[str]) -> None:
    """Refuse unlisted answers that are many or look like ratings. The rest count as missing."""
    ratings = [
        answer
        for answer in strays
        if answer_kind(answer) == "number" or polarity(key(answer)) is not None
    ]
    count = sum(column.counts[answer] for answer in strays)
    if ratings or count > max(1, tolerated(sum(column.counts.values()))):
        raise InputError(
            _(
                "“{column}” has the answer “{answer}”, to which the codebook gives no value. Add "
                "it there, with its value or as missing.",
                column=entry.column,
                answer=max(ratings or strays, key=column.counts.__getitem__)[:60],
            )
        )


def _indicators(column: AnswerColumn, entry: CodebookEntry) -> list[Variable]:
    """1 for those who made a choice, else 0. In a multi-select question a blank chose none."""
    label = column.heading.label
    if is_checkbox(column):
        name = worded_mark(column)
        label = label if folded(name) in folded(column.heading.name + label) else f"{label}: {name}"
        return [Variable(label, column.spread(checked(column)), entry, is_indicator=True)]
    question = question_in(column, entry)
    choices = sorted(question.choices)
    if not 0 < len(choices) <= MOST_CHOICES:
        raise InputError(
            _(
                "“{column}” has {count} answers that several people gave, and indicator columns "
                "need from 1 to {most}. Leave it out, or group its answers.",
                column=entry.column,
                count=len(choices),
                most=MOST_CHOICES,
            )
        )
    asked = question.answered | (question.several & column.among({""}))
    # Of just two choices, the one says all that the other does.
    if len(choices) == len(set(column.labels) - set(entry.missing)) == 2 and not question.several:
        choices = choices[1:]
    return [
        Variable(
            f"{label}: {choice}",
            np.where(asked, question.choices[choice], np.nan),
            entry,
            is_indicator=True,
        )
        for choice in choices
    ]


def case_weights(column: AnswerColumn, rows: Indices) -> Array:
    """Each respondent's weight; NaN where blank. `rows` are their places on the sheet."""
    found = numbers(column, decimal_comma=True)
    for answer in column.counts:
        if found.get(answer, -1) < 0 and parse(answer):
            raise InputError(
                _(
                    "weights: “{column}” holds “{answer}” in row {row}. A weight must be a number, "
                    "0 or more.",
                    column=column.heading.name,
                    answer=answer[:60],
                    row=rows[np.argmax(column.index == column.answers.index(answer))] + 1,
                )
            )
    return column.spread(found)
