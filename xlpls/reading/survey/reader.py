"""An export, read and coded: the one way from cells to a survey's numbers."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from xlpls.cells import Cells, as_text, folded
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.frame import Range
from xlpls.reading.remarks import Remark
from xlpls.reading.rows.selection import named_rows
from xlpls.reading.survey.answers import parse
from xlpls.reading.survey.codebook.doubts import Doubt, find_doubts
from xlpls.reading.survey.codebook.entries import ANALYSED, CodebookEntry, Role
from xlpls.reading.survey.codebook.lookup import choose_one
from xlpls.reading.survey.codebook.overrides import decide, given_entries, own_scale, relabelled
from xlpls.reading.survey.codebook.rows import is_codebook
from xlpls.reading.survey.conditions import respondents_meeting
from xlpls.reading.survey.export.long_format import refuse_long
from xlpls.reading.survey.export.sheet import AnswerColumn, AnswerSheet, read_answers
from xlpls.reading.survey.options import ExportOptions
from xlpls.reading.survey.questions.choice_questions import ChoiceQuestion, choice_questions
from xlpls.reading.survey.questions.classifying import Guesses
from xlpls.reading.survey.questions.metadata import metadata_role
from xlpls.reading.survey.scoring import Variable, variables

_LEAST_DIGITS = 0.25  # of an id's letters; a user name such as "annlee7" has fewer


@dataclass(frozen=True, eq=False)
class Coded:
    guesses: Guesses
    options: ExportOptions
    codebook: list[CodebookEntry]  # an entry for each of the sheet's columns
    variables: list[Variable]  # items and outcomes, in the sheet's order
    excluded: tuple[str, ...]  # those whom `exclude_rows` names: by their id, or else their row
    sheet: AnswerSheet  # the respondents whom `where` keeps; the guesses come from all of them

    @cached_property
    def settled(self) -> frozenset[int]:
        """The columns whose reading the user has given or confirmed."""
        return frozenset(j for j, entry in enumerate(self.codebook) if entry.is_settled)

    @cached_property
    def doubts(self) -> list[Doubt]:
        """The readings that rest on weak evidence, and that the user has not settled."""
        return find_doubts(self.guesses, self.codebook, self.options)

    def with_role(self, *roles: Role) -> list[str]:
        pairs = zip(self.sheet.columns, self.codebook, strict=True)
        return [column.heading.label for column, entry in pairs if entry.role in roles]

    @property
    def possible_outcomes(self) -> list[str]:
        """Ratings first, since the outcome is usually one of them."""
        return self.with_role(Role.ITEM) + self.with_role(
            Role.NUMBER, Role.CATEGORY, Role.UNKNOWN_SCALE
        )

    @cached_property
    def questions_by_place(self) -> dict[tuple[int, ...], ChoiceQuestion]:
        return choice_questions(self.sheet.columns, self.codebook)

    @property
    def choice_questions(self) -> list[ChoiceQuestion]:
        return list(self.questions_by_place.values())

    @cached_property
    def bare(self) -> list[int]:
        """The analysed columns in which only the user can say whether 1 is the best answer."""
        return [j for j in sorted(self.guesses.undirected) if self.codebook[j].role in ANALYSED]

    @property
    def needs_direction(self) -> bool:
        return not self.settled.issuperset(self.bare)

    def runs_down(self, j: int) -> bool:
        """Whether the codebook turns this column's numbers round."""
        values = self.codebook[j].values
        pairs = sorted(
            (label.number, value)
            for answer, value in values.items()
            if (label := parse(answer)) and label.number is not None
        )
        return bool(pairs) and pairs[0][1] > pairs[-1][1]

    @cached_property
    def respondents(self) -> tuple[str, list[str]] | None:
        """The id column's header and each respondent's id, if the ids are codes and no names."""
        column = _id_column(self.sheet, self.options, [entry.role for entry in self.codebook])
        if column is None or not column.counts:
            return None
        return column.heading.label, [column.answers[i] for i in column.index.tolist()]


def _is_code(text: str) -> bool:
    """Whether an id is no name: a number, Qualtrics' "R_…", or rich in digits."""
    return text.isdigit() or (
        text.isascii()
        and "@" not in text
        and " " not in text
        and (text[:2] == "R_" or sum(map(str.isdigit, text)) > _LEAST_DIGITS * len(text))
    )


def code_export(export: Range, options: ExportOptions, scale_labels: Cells | None = None) -> Coded:
    """`scale_labels` is a codebook, or one scale's answers in order."""
    if not any(as_text(cell) for row in scale_labels or () for cell in row):
        scale_labels = None
    sheet = read_answers(export, options, _has_header(export.cells, options, scale_labels))
    given = given_entries(sheet, scale_labels)
    sheet, excluded = _without_excluded(relabelled(sheet, given), options)
    guesses = Guesses(sheet, options.scale)
    codebook = decide(guesses, options, given)
    if not (options.items or given):
        refuse_long(sheet.columns, codebook)
    sheet = _meeting(sheet, codebook, options.where)
    found = [
        variable
        for column, entry in zip(sheet.columns, codebook, strict=True)
        if entry.role in ANALYSED
        for variable in variables(column, entry)
    ]
    return Coded(guesses, options, codebook, found, excluded, sheet)


def _meeting(sheet: AnswerSheet, codebook: list[CodebookEntry], where: str | None) -> AnswerSheet:
    """The sheet with only the respondents who meet the conditions of `where`."""
    if not where:
        return sheet
    kept = respondents_meeting(sheet, codebook, where)
    text = _(
        "Only those who meet “{where}” are analysed: {count:,} of {all:,}.",
        where=where[:150],
        count=kept.sum(),
        all=len(kept),
    )
    return replace(sheet.keeping(kept), remarks=(*sheet.remarks, Remark(_("Sample"), text)))


def _without_excluded(
    sheet: AnswerSheet, options: ExportOptions
) -> tuple[AnswerSheet, tuple[str, ...]]:
    """The sheet without the respondents whom exclude_rows names, and their ids or rows."""
    if not options.exclude_rows:
        return sheet, ()
    rows = sheet.rows - sheet.body.start
    labels = np.full(len(sheet.body), "", dtype=object)
    roles = [metadata_role(column) for column in sheet.columns]
    if ids := _id_column(sheet, options, roles):
        labels[rows] = np.array(ids.answers, dtype=object)[ids.index]
    named = named_rows(labels.tolist(), options.exclude_rows)[rows]
    if named.all():
        raise InputError(_("`exclude_rows` leaves no respondent."))
    text = _("Respondents left out as `exclude_rows` asks: {count:,}.", count=named.sum())
    kept = replace(sheet.keeping(~named), remarks=(*sheet.remarks, Remark(_("Sample"), text)))
    counts = Counter(labels.tolist())
    names = (labels[i] if labels[i] and counts[labels[i]] == 1 else str(i + 1) for i in rows[named])
    return kept, tuple(names)


def _id_column(
    sheet: AnswerSheet, options: ExportOptions, roles: list[Role | None]
) -> AnswerColumn | None:
    if options.id:
        return sheet.columns[choose_one(sheet, options.id, "id")]
    ids = (column for column, role in zip(sheet.columns, roles, strict=True) if role is Role.ID)
    return next((column for column in ids if all(map(_is_code, column.counts))), None)


def _has_header(cells: Cells, options: ExportOptions, scale_labels: Cells | None) -> bool | None:
    """A first row of the user's own scale labels is no header."""
    if options.header is None and cells and scale_labels and not is_codebook(scale_labels):
        first = {folded(as_text(cell)) for cell in cells[0]} - {""}
        if first and first <= set(map(folded, own_scale(scale_labels))):
            return False
    return options.header
