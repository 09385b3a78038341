"""Exports with a row for each answer, which would pass for one question with many respondents."""

from collections.abc import Sequence
from itertools import permutations

import numpy as np

from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.survey.codebook.entries import ANALYSED, CodebookEntry, Role
from xlpls.reading.survey.export.sheet import AnswerColumn
from xlpls.reading.survey.vocabulary import header_is

_MOST_ANSWER_COLUMNS = 2  # a tasting repeats people too, but has more ratings in each row
_FEWEST_COLUMNS, _FEWEST_PEOPLE = 3, 3  # who, what and the answer
_MOST_KEYS = 30  # columns tried in pairs
_MOST_PAIRS = 3  # possible pairs of person and question, for each row; people skip some
_LEAST_UNIQUE = 0.8  # the share of rows with a pair of their own; tick-all questions repeat one


def refuse_long(columns: Sequence[AnswerColumn], codebook: Sequence[CodebookEntry]) -> None:
    """Refuse an export in which a column of people crosses a column of questions."""
    analysed = sum(entry.role in ANALYSED for entry in codebook)
    if analysed > _MOST_ANSWER_COLUMNS or len(columns) < _FEWEST_COLUMNS:
        return
    pairs = zip(columns, codebook, strict=True)
    keys = [(column, entry) for column, entry in pairs if entry.role not in ANALYSED]
    for (who, entry), (what, _entry) in permutations(keys[:_MOST_KEYS], 2):
        is_named = header_is("question", what.heading.text)
        is_likely = is_named or (analysed == 1 and entry.role is Role.ID)
        if is_likely and _are_crossed(who, what):
            raise InputError(
                _(
                    "This export has a row for each answer: “{who}” repeats for each “{what}”. "
                    "Give each respondent one row and each question a column, with a PivotTable "
                    "or the service's wide export.",
                    who=who.heading.label[:30],
                    what=what.heading.label[:30],
                )
            )


def _are_crossed(who: AnswerColumn, what: AnswerColumn) -> bool:
    """Whether most people meet most questions, each about once."""
    rows, people, questions = len(who.index), len(who.counts), len(what.counts)
    is_filled = rows / 2 <= people * questions <= _MOST_PAIRS * rows
    if not (_FEWEST_PEOPLE <= people <= rows / 2 and is_filled):
        return False
    met = np.unique(who.index.astype(np.int64) * len(what.answers) + what.index)
    return len(met) > _LEAST_UNIQUE * rows
