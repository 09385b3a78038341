"""An export as columns of answers, without its titles, empty rows and totals."""

from collections import Counter
from collections.abc import Container, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from xlpls.cells import Cell, as_number, as_text, folded
from xlpls.core.arrays import Array, Indices, Mask
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.frame import Range
from xlpls.reading.grid import Grid
from xlpls.reading.layout.totals import NOTE, rows_aside
from xlpls.reading.options import Options
from xlpls.reading.remarks import Remark
from xlpls.reading.survey.answers import (
    MOST_POINTS,
    USUAL_TOPS,
    Label,
    answer_kind,
    parse,
    tolerated,
)
from xlpls.reading.survey.export.column_headers import ColumnHeading, headings
from xlpls.reading.survey.export.header_rows import Texts, header_rows

_MOST_SPELLINGS = 200  # different answers; more are comments or ids, which are not merged
_WHOLE_SCALE = frozenset({1, 2, 3, 4, 5})
_MOST_WAYS_OUT = 2  # wordings beside a whole scale of numbers, such as "don't know" in any language


@dataclass(frozen=True, eq=False)
class AnswerColumn:
    """Each distinct answer once, so that work is done for each answer and not for each cell."""

    heading: ColumnHeading
    answers: tuple[str, ...]  # the first is "", for a blank
    index: Indices  # each respondent's place in `answers`

    @cached_property
    def counts(self) -> dict[str, int]:
        """How many gave each answer, blanks aside."""
        counts = np.bincount(self.index, minlength=len(self.answers)).tolist()
        return {text: n for text, n in zip(self.answers, counts, strict=True) if text and n}

    @cached_property
    def labels(self) -> dict[str, Label]:
        """Each answer taken apart, but for those that say "no answer"."""
        return {answer: label for answer in self.counts if (label := parse(answer))}

    @cached_property
    def label_counts(self) -> Counter[Label]:
        counts: Counter[Label] = Counter()
        for answer, label in self.labels.items():
            counts[label] += self.counts[answer]
        return counts

    @cached_property
    def is_bare(self) -> bool:
        """Whether the answers are numbers, but for errors, lists of codes and opting out."""
        worded = [lb for lb in self.label_counts if any(map(str.isalpha, lb.words))]
        others = [label for label in worded if not label.opts_out]
        if any(lb.number is not None or answer_kind(lb.text) == "wording" for lb in others):
            return False
        numbers = {lb.number for lb in self.label_counts if lb.number is not None and not lb.words}
        count, total = sum(self.label_counts[label] for label in others), self.label_counts.total()
        is_whole = numbers >= _WHOLE_SCALE and max(numbers) in USUAL_TOPS
        return bool(numbers) and count <= (
            total / 2 if is_whole and len(others) <= _MOST_WAYS_OUT else tolerated(total)
        )

    def without(self, answer: str) -> "AnswerColumn":
        """The column with blanks in the place of this answer."""
        return replace(self, index=self.index * (self.index != self.answers.index(answer)))

    def among(self, answers: Container[str]) -> Mask:
        """Who gave one of these answers."""
        return np.array([answer in answers for answer in self.answers])[self.index]

    def spread(self, values: Mapping[str, float]) -> Array:
        """Each respondent's value, given each answer's; NaN where there is none."""
        return np.array([values.get(text) for text in self.answers], dtype=float)[self.index]


@dataclass(frozen=True, eq=False)
class AnswerSheet:
    columns: tuple[AnswerColumn, ...]
    body: range  # the rows from the header down to the last one in use
    rows: Indices  # those of them that hold a respondent
    other_rows: tuple[int, ...]  # totals, notes, repeated headers and test runs
    places: tuple[int, ...]  # where each column stands among the cells
    remarks: tuple[Remark, ...]  # on how the file was read

    @cached_property
    def spellings(self) -> dict[str, list[str]]:
        """The columns' names, folded, by the part of the heading that they are."""
        parts = ("label", "name", "code", "item", "question")
        return {part: [folded(getattr(c.heading, part)) for c in self.columns] for part in parts}

    def keeping(self, respondents: Mask) -> "AnswerSheet":
        if respondents.all():
            return self
        columns = tuple(replace(c, index=c.index[respondents]) for c in self.columns)
        return replace(self, columns=columns, rows=self.rows[respondents])


def read_answers(given: Range, options: Options, has_header: bool | None) -> AnswerSheet:
    """The respondents' answers. Rows are numbered from 0, as they stand in the range."""
    grid = given.parsed(False, options.decimal)
    header, start = header_rows(grid, has_header)
    body = grid.part(slice(start, None))
    columns = [
        _column(heading, cells.tolist(), options.decimal == "comma")
        for heading, cells in zip(headings(header, grid.cells.shape[1]), body.cells.T, strict=True)
    ]
    filled = np.any([column.index > 0 for column in columns], axis=0)
    if not filled.any():
        raise InputError(_("There are no answers below the header."))
    other = _repeated_headers(columns, header) | _test_runs(columns)
    other[_totals_and_notes(body, columns, options.totals == "keep")] = True
    places = [j for j, c in enumerate(columns) if c.counts or any(row[j] for row in header)]
    sheet = AnswerSheet(
        tuple(columns[j] for j in places),
        range(start, start + int(np.flatnonzero(filled)[-1]) + 1),
        np.arange(start, len(grid.cells)),
        tuple((start + np.flatnonzero(other)).tolist()),
        tuple(places),
        given.remarks,
    )
    return sheet.keeping(filled & ~other)


def _column(heading: ColumnHeading, cells: list[Cell], decimal_comma: bool) -> AnswerColumn:
    """A column's cells as answers. "1,3" stays text unless commas are said to be decimal."""
    places, place_of = {"": 0}, {}
    for cell in dict.fromkeys(cells):
        text = as_text(cell)
        if decimal_comma and isinstance(cell, str) and (number := as_number(text, ",")):
            text = as_text(number)
        place_of[cell] = places.setdefault(text, len(places))
    smallest = np.min_scalar_type(len(places))
    index = np.fromiter(map(place_of.__getitem__, cells), smallest, len(cells))
    return _in_one_spelling(AnswerColumn(heading, tuple(places), index))


def _in_one_spelling(column: AnswerColumn) -> AnswerColumn:
    """ "male" and "Male." count as the commoner "Male"."""
    if len(column.answers) > _MOST_SPELLINGS:
        return column
    usual: dict[str, int] = {}
    places = np.arange(len(column.answers), dtype=column.index.dtype)
    for answer, count in Counter(column.counts).most_common():
        if answer_kind(answer) == "other":
            key, place = folded(answer).rstrip(".。"), column.answers.index(answer)
            # Ids that differ only in case stay apart.
            places[place] = usual.setdefault(key, place) if count > 1 else usual.get(key, place)
    return replace(column, index=places[column.index])


def _repeated_headers(columns: list[AnswerColumn], header: Texts) -> Mask:
    """Rows that repeat a header row, as where two exports were pasted one below the other."""
    repeats = np.zeros(len(columns[0].index), dtype=bool)
    for row in header:
        pairs = list(zip(columns, row, strict=True))
        if all(text in column.counts for column, text in pairs if text):
            repeats |= np.all([c.index == c.answers.index(text) for c, text in pairs], axis=0)
    return repeats


def _test_runs(columns: list[AnswerColumn]) -> Mask:
    """The author's previews, and what Qualtrics took for spam, which it exports as responses."""
    marks = dict.fromkeys(("Survey Preview", "Survey Test", "Spam"), 1.0)
    statuses = [
        c for c in columns if {c.heading.code, c.heading.name} & {"Status", "Response Type"}
    ]
    found = [column.spread(marks) == 1 for column in statuses]
    return np.asarray(np.any([np.zeros(len(columns[0].index), bool), *found], axis=0))


def _totals_and_notes(body: Grid, columns: list[AnswerColumn], keep_totals: bool) -> list[int]:
    """The rows of totals and notes, but not a respondent with one answer, or rating "Average"."""
    found = []
    for row, reason in rows_aside(body).items():
        column = next((column for column in columns if column.index[row]), columns[0])
        text = column.answers[column.index[row]]
        is_answer = column.counts.get(text, 0) > 1 or answer_kind(text) in ("wording", "none")
        among_words = any(
            answer_kind(other) == "wording"
            for other in column.answers[: MOST_POINTS + 1]
            if other != text
        )
        is_respondent = is_answer if reason == NOTE else keep_totals or (is_answer and among_words)
        if not is_respondent:
            found.append(row)
    return found
