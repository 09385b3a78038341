"""The option `where` on an export, whose columns and answers each have several names."""

import re

import numpy as np

from xlpls.cells import as_number, as_text, folded
from xlpls.core.arrays import Mask
from xlpls.reading.rows.conditions import parse_conditions, rows_meeting
from xlpls.reading.survey.codebook.entries import Codebook, CodebookEntry
from xlpls.reading.survey.export.column_headers import ColumnHeading
from xlpls.reading.survey.export.sheet import AnswerColumn, AnswerSheet


def respondents_meeting(sheet: AnswerSheet, codebook: Codebook, where: str) -> Mask:
    """A column may go by its header, label or code, and "2 = Female" by "Female" or by 2."""
    names = [_name_in(where, column.heading) for column in sheet.columns]
    conditions = parse_conditions(where, names)

    def texts_of(j: int) -> list[str]:
        values = ",".join(condition.value for condition in conditions if condition.column == j)
        spelled = _spelled_as(values, sheet.columns[j], codebook[j])
        texts: list[str] = np.array(spelled, dtype=object)[sheet.columns[j].index].tolist()
        return texts

    return rows_meeting(where, names, texts_of)


def _name_in(where: str, heading: ColumnHeading) -> str:
    """The column's label or code if a condition starts with that, and else its header."""
    for name in filter(None, (heading.label, heading.code)):
        if re.search(rf"(^|and|&|かつ|且){re.escape(folded(name))}[=<>!≠≤≥≦≧]", folded(where)):
            return name
    return heading.name


def _spelled_as(values: str, column: AnswerColumn, entry: CodebookEntry) -> list[str]:
    """The column's answers in the form that the conditions' values have."""
    are_numbers = all(as_number(value.strip()) is not None for value in values.split(","))
    spelled = {}
    for answer, label in column.labels.items():
        number = entry.values.get(answer) if label.number is None else label.number
        if are_numbers and number is not None:
            spelled[answer] = as_text(number)
        elif (
            label.text
            and folded(answer) not in folded(values)
            and folded(label.text) in folded(values)
        ):
            spelled[answer] = label.text
    # A code for no answer, such as 99, is not above 4.
    missing = {answer for answer in entry.missing if folded(answer) not in folded(values)}
    return ["" if answer in missing else spelled.get(answer, answer) for answer in column.answers]
