"""Exports with a row for each answer, which would pass for one question with many respondents."""

from collections.abc import Sequence
from itertools import permutations

import numpy as np

from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.survey.codebook.entries import ANALYSED, CodebookEntry, Role
from xlpls.reading.survey.export.sheet import AnswerColumn
from xlpls.reading.survey.vocabulary import header_is


def refuse_long(columns: Sequence[AnswerColumn], codebook: Sequence[CodebookEntry]) -> None:
    """A tasting has several rows for each person too, but then each row holds many ratings."""
    analysed = sum(entry.role in ANALYSED for entry in codebook)
    if analysed > 2 or len(columns) < 3:
        return
    pairs = zip(columns, codebook, strict=True)
    keys = [(column, entry) for column, entry in pairs if entry.role not in ANALYSED][:30]
    for (who, entry), (what, _entry) in permutations(keys, 2):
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
    if people < 3 or not 2 * people <= rows or not rows / 2 <= people * questions <= 3 * rows:
        return False
    met = np.unique(who.index.astype(np.int64) * len(what.answers) + what.index)
    return len(met) > 0.8 * rows
