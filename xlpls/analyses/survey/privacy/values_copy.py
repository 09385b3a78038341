"""The answers that a values copy holds: those that were analysed, and nothing else."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from xlpls.analyses.survey.analysis import ExportAnalysis
from xlpls.analyses.survey.answers.choices import is_shown
from xlpls.analyses.survey.layout import survey_of
from xlpls.catalogue.results import Results
from xlpls.cells import Cells
from xlpls.language import _
from xlpls.reading.frame import Range
from xlpls.reading.survey.codebook.entries import CodebookEntry, Role
from xlpls.reading.survey.codebook.lookup import choose_one
from xlpls.reading.survey.codebook.rows import to_rows
from xlpls.reading.survey.export.header_rows import header_rows
from xlpls.reading.survey.questions.choice_columns import is_checkbox, ticks
from xlpls.reading.survey.questions.choice_questions import question_in
from xlpls.reading.survey.reader import Coded, code_export


def shareable(results: Results) -> Mapping[str, Range]:
    """The inputs of a copy that gives the same figures.

    Every column keeps its header, since settings may name it. Titles and notes are dropped.
    """
    a = survey_of(results)
    coded, sheet = a.coded, a.coded.sheet
    kept = [_kept_answers(a, j) for j in range(len(sheet.columns))]
    header, _start = header_rows(
        results.inputs["data"].grid(False, a.options.decimal), a.options.header
    )
    columns = [
        np.array([own.get(answer) for answer in column.answers], dtype=object)[column.index]
        for column, own in zip(sheet.columns, kept, strict=True)
    ]
    cells: Cells = [
        *([row[j] or None for j in sheet.places] for row in header),
        *np.column_stack(columns).tolist(),
    ]
    # What was cleared may have been evidence for a guess. The codebook then stands in for it.
    options = replace(a.options, exclude_rows=())
    if "codebook" not in results.inputs and _read_alike(coded, code_export(Range(cells), options)):
        return {"data": Range(cells)}
    entries = [_kept_entry(entry, own) for entry, own in zip(coded.codebook, kept, strict=True)]
    return {"data": Range(cells), "codebook": Range(to_rows(entries))}


def _kept_answers(a: ExportAnalysis, j: int) -> dict[str, str]:
    """What stands in the copy for each answer of this column. The others are cleared."""
    sheet, options = a.coded.sheet, a.options
    column, entry = sheet.columns[j], a.coded.codebook[j]
    whole = {answer: answer for answer in column.counts}
    own = [v for v in a.coded.variables if v.entry.column == entry.column and not v.is_indicator]
    if own:
        return {answer: answer for answer in whole if answer not in own[0].unread}
    if options.by and j == a.segments.column:
        places = dict(zip(column.index.tolist(), a.segments.index.tolist(), strict=True))
        names = a.segments.names
        return {column.answers[i]: names[k] for i, k in places.items() if k < len(names)}
    if j in [choose_one(sheet, name, "") for name in (options.weights, options.id) if name]:
        return whole
    is_item = any(variable.entry.column == entry.column for variable in a.coded.variables)
    run, question = next(
        ((run, question) for run, question in a.coded.questions_by_place.items() if j in run),
        (range(j, j + 1), None),
    )
    if not is_item and not (question and is_shown(question)):
        return {}
    if is_checkbox(column):
        return whole
    choices = (question or question_in(column, entry)).choices
    options_in = ticks(column) or {}
    if len(run) > 1 and entry.values:
        return {answer: answer for answer in whole if answer in entry.values}
    first = 1 + sum(len(sheet.columns[i].counts) for i in range(run.start, j))
    return {
        answer: _without_write_ins(answer, options_in.get(answer, [answer]), choices, number)
        for number, answer in enumerate(whole, first)
        if answer in column.labels and answer not in entry.missing
    }


def _without_write_ins(
    answer: str, parts: list[str], choices: Mapping[str, object], number: int
) -> str:
    """What one person wrote gives way to a stand-in of its own, so that it counts as before."""
    stand_in = _("Write-in {number}", number=number)
    for part in (part for part in parts if part not in choices):
        answer = answer.replace(part, stand_in) if part in answer else stand_in
    return answer


def _read_alike(first: Coded, second: Coded) -> bool:
    def reading(coded: Coded) -> list[object]:
        variables = [(v.label, v.entry.values, v.direction_known) for v in coded.variables]
        return [*variables, *(question.label for question in coded.choice_questions)]

    return reading(first) == reading(second)


def _kept_entry(entry: CodebookEntry, kept: Mapping[str, str]) -> CodebookEntry:
    if not kept:
        return CodebookEntry(entry.column, Role.LEFT_OUT, label=entry.label)
    unvalued = tuple(answer for answer in entry.unvalued if kept.get(answer) == answer)
    return replace(entry, unvalued=unvalued, missing=(), note="")
