"""The data that a model draws its items from: a survey export, or a table of measurements."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from xlpls.analyses.common.findings import ignored_options, remarked
from xlpls.analyses.common.summary import left_out
from xlpls.analyses.paths.options import PathOptions
from xlpls.analyses.survey.analysis import ExportAnalysis
from xlpls.analyses.survey.codebook.findings import reading_notes
from xlpls.analyses.survey.options import SegmentOptions
from xlpls.analyses.survey.privacy.small_groups import Segments, find_segments
from xlpls.analyses.survey.study import NO_WEIGHT, read_weights, scale_ends
from xlpls.catalogue.finding import Finding, Rank, ranked
from xlpls.cells import Cells, as_text, folded
from xlpls.core.arrays import Array, Mask
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.columns.names import find_columns, listed
from xlpls.reading.dataset import Dataset, read_dataset
from xlpls.reading.frame import Frame, Range
from xlpls.reading.layout.matrices import refuse_rows
from xlpls.reading.layout.ranges import read_frame
from xlpls.reading.options import Options
from xlpls.reading.rows.selection import Rows
from xlpls.reading.survey.codebook.entries import Role
from xlpls.reading.survey.codebook.lookup import choose
from xlpls.reading.survey.questions.choice_columns import is_checkbox, numbers
from xlpls.reading.survey.reader import Coded, code_export
from xlpls.reading.survey.scoring import Variable, variables

_ROWS_LOOKED_AT = 200  # to tell measurements from answers
_NUMERIC_SHARE = 0.9  # of a column's different answers; the rest are write-ins


@dataclass(frozen=True, eq=False)
class Answers:
    """Some columns, for every respondent who counts. NaN is a missing value."""

    values: Array
    ends: Array  # columns × (lowest, highest point); NaN where there is no rating scale
    is_reversed: Mask  # by the codebook
    weights: Array | None
    rows: Rows
    notes: list[Finding]
    segments: Callable[[Mask], Segments]  # of those of the respondents who are analysed


class Questionnaire(ABC):
    """Its columns are counted from 0."""

    labels: Sequence[str]
    codes: Sequence[str]  # the shortest name of each, for a draft of the model
    grids: Sequence[str]  # the code or the text of a question that it shares with others, or ""
    stems: Sequence[str]  # the text of that question
    spellings: set[str]  # every name of any column, folded
    left_out: set[int]  # as the user asks

    @property
    @abstractmethod
    def ratings(self) -> list[int]:
        """The columns that a draft may use."""

    @abstractmethod
    def find(self, text: str, where: str) -> list[int]:
        """The columns of one name, grid or span. An error starts with `where`."""

    @abstractmethod
    def answers(self, columns: Sequence[int]) -> Answers: ...


def read_questionnaire(
    data: Range | Frame, codebook: Cells | None, options: PathOptions
) -> Questionnaire:
    """The survey reader works answer by answer, which is slow where every number differs."""
    has_codebook = any(as_text(cell) for row in codebook or () for cell in row)
    if isinstance(data, Frame) or (not has_codebook and _holds_measurements(data, options)):
        return Measurements(read_frame(data, "data", options), options)
    # Bare numbers count as they stand: a scale measures more of something, not what is best.
    reading = options.converted(SegmentOptions, best=options.best or "high")
    return Export(code_export(data, reading, codebook))


def _holds_measurements(data: Range, options: Options) -> bool:
    """Whether most of the numbers lie between the whole and half points of any rating scale."""
    grid = Range(data.cells[:_ROWS_LOOKED_AT]).grid(False, options.decimal)
    return bool(2 * np.sum(grid.numbers * 2 % 1 > 0) > np.count_nonzero(grid.kinds))


class Export(Questionnaire):
    def __init__(self, coded: Coded) -> None:
        headings = [column.heading for column in coded.sheet.columns]
        self.coded = coded
        self.labels = [h.label for h in headings]
        self.codes = [h.code or h.label for h in headings]
        self.grids, self.stems = [h.question for h in headings], [h.stem for h in headings]
        self.spellings = {name for own in coded.sheet.spellings.values() for name in own} - {""}
        self.left_out = {j for j, entry in enumerate(coded.codebook) if entry.role is Role.LEFT_OUT}

    @property
    def ratings(self) -> list[int]:
        roles = (Role.ITEM, Role.OUTCOME)
        rated = [j for j, entry in enumerate(self.coded.codebook) if entry.role in roles]
        return [j for j in rated if self._is_numeric(j)]

    def find(self, text: str, where: str) -> list[int]:
        found = choose(self.coded.sheet, [text], where)
        for j in found:
            column = self.coded.sheet.columns[j]
            is_binary = is_checkbox(column) or len(column.labels) == 2
            if not (j in self.left_out or is_binary or self._is_numeric(j)):
                problem = _(
                    "the answers to “{item}” have no known order. Give them values in the "
                    "codebook, or take the item out of the model.",
                    item=listed([self.labels[j]]),
                )
                raise InputError(_("{where}: {problem}", where=where, problem=problem))
        return found

    def answers(self, columns: Sequence[int]) -> Answers:
        coded, items = self.coded, [self._variable(j) for j in columns]
        weights = read_weights(coded)
        counted = np.ones(len(coded.sheet.rows), dtype=bool) if weights is None else weights > 0
        notes = list(reading_notes(self._only(columns, items)))
        if not counted.all():
            notes.append(Finding(_("Sample"), _(NO_WEIGHT, count=np.sum(~counted)), Rank.NOTE))
        rows = ExportAnalysis(coded, coded.options).rows(counted)

        def segments(analysed: Mask) -> Segments:
            used = counted.copy()
            used[counted] = analysed
            return _segments(coded, used)

        return Answers(
            np.column_stack([item.values[counted] for item in items]),
            scale_ends(items),
            np.array([item.entry.reversed for item in items]),
            None if weights is None else weights[counted],
            replace(rows, first_row=coded.sheet.body.start + 1),
            notes,
            segments,
        )

    def _is_numeric(self, j: int) -> bool:
        column = self.coded.sheet.columns[j]
        has_values = bool(self.coded.codebook[j].values)
        return has_values or len(numbers(column)) > _NUMERIC_SHARE * len(column.labels)

    def _variable(self, j: int) -> Variable:
        """A question with two answers, such as a control variable, counts as 0 and 1."""
        role = Role.ITEM if self._is_numeric(j) else Role.INDICATORS
        entry = self.coded.codebook[j]
        codes = [code for code in self.coded.options.gap_codes if code not in ("auto", "none")]
        values = {answer: value for answer, value in entry.values.items() if answer not in codes}
        entry = replace(entry, role=role, values=values, missing=(*entry.missing, *codes))
        return variables(self.coded.sheet.columns[j], entry)[-1]

    def _only(self, columns: Sequence[int], items: list[Variable]) -> Coded:
        """The export as if it had no other questions, so that the notes keep to the model's."""
        codebook = [replace(entry, role=Role.METADATA) for entry in self.coded.codebook]
        for j, item in zip(columns, items, strict=True):
            codebook[j] = item.entry
        return replace(self.coded, codebook=codebook, variables=items)


class Measurements(Questionnaire):
    def __init__(self, frame: Frame, options: PathOptions) -> None:
        self.frame, self.options = frame, options
        self.labels = self.codes = frame.names
        self.grids = self.stems = [""] * len(frame.names)
        self.spellings = set(map(folded, frame.names))
        self.left_out = set(find_columns(frame.names, options.exclude, "exclude"))

    @cached_property
    def ratings(self) -> list[int]:
        return list(self._read(()).x.columns)

    def find(self, text: str, where: str) -> list[int]:
        # A whole header is found at once, where a search goes through thousands of columns.
        is_header = text in self.labels
        found = [self.labels.index(text)] if is_header else find_columns(self.labels, [text], where)
        for j in found:
            if j not in self.left_out and j not in self.ratings:
                problem = _(
                    "“{item}” holds no numbers that can be analysed. Take it out of the model.",
                    item=listed([self.labels[j]]),
                )
                raise InputError(_("{where}: {problem}", where=where, problem=problem))
        return found

    def answers(self, columns: Sequence[int]) -> Answers:
        data = self._read(tuple(self.labels[j] for j in columns))
        of_ratings = tuple(name for name in ("best", "scale") if getattr(self.options, name))
        notes = [
            *remarked(data.remarks),
            *ranked(Rank.NOTE, left_out(replace(data, roles=None))),
            *ignored_options(Options(ignored=of_ratings)),
        ]

        def segments(analysed: Mask) -> Segments:
            """The one column goes through the survey reader, for its rule on small segments."""
            assert data.roles
            assert data.roles.group
            title, texts = self.labels[data.roles.group[1]], data.texts(data.roles.group)
            # The second column keeps a respondent in no segment from passing for an empty row.
            cells = [[title, "·"], *([text, "0"] for text in texts)]
            options = SegmentOptions(header=True, totals="keep", min_base=self.options.min_base)
            return _segments(code_export(Range(cells), replace(options, by=title)), analysed)

        return Answers(
            data.x.values[:, [data.x.columns.index(j) for j in columns]],
            np.full((len(columns), 2), np.nan),
            np.zeros(len(columns), dtype=bool),
            data.weights,
            data.rows,
            notes,
            segments,
        )

    def _read(self, names: tuple[str, ...]) -> Dataset:
        """Incomplete rows are kept, since that is decided once for either kind of data."""
        options = self.options.converted(Options, x=names, group=self.options.by, missing="impute")
        data = read_dataset(self.frame, None, options)
        if data.is_matrix:
            refuse_rows()
        return data


def _segments(coded: Coded, used: Mask) -> Segments:
    """With a place for each respondent who is used, and no others."""
    options = coded.options
    assert isinstance(options, SegmentOptions)
    assert options.by
    found = find_segments(coded, used, options.by, options.min_base)
    return replace(found, index=found.index[used])
