"""Which columns make up one tick-all question."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from xlpls.cells import folded
from xlpls.reading.columns.names import distinct
from xlpls.reading.survey.codebook.entries import Codebook, CodebookEntry, Role
from xlpls.reading.survey.export.sheet import AnswerColumn
from xlpls.reading.survey.questions.choice_columns import has_one_mark, is_checkbox, worded_mark
from xlpls.reading.survey.questions.mentions import mention_runs
from xlpls.reading.survey.vocabulary import phrases

CHOICE_ROLES = (
    Role.CATEGORY,
    Role.DEMOGRAPHIC,
    Role.MULTI_SELECT,
    Role.INDICATORS,
    Role.UNKNOWN_SCALE,
)
# These can stand among a question's boxes: a write-in, or an option that nobody ticked.
_BETWEEN_BOXES = (Role.FREE_TEXT, Role.EMPTY, Role.LEFT_OUT)
_FEWEST_YES_OR_NO = 3  # two such columns read as well as two questions
_OPENING = re.compile(r".+?(?=[.?:] |[：？。_])")
_PUNCTUATION = " -–—.:：。_/／[【(（"


def with_questions(columns: Sequence[AnswerColumn], codebook: Codebook) -> list[CodebookEntry]:
    """The entries, each of a question with several columns bearing that question's name."""
    chosen = {j: c for j, c in enumerate(columns) if codebook[j].role in CHOICE_ROLES}
    found = [("", list(run)) for run in (*mention_runs(chosen), *_yes_or_no(chosen, codebook))]
    found += [question for run in _box_runs(columns, codebook) for question in _by_stem(run)]
    found.sort(key=lambda question: question[1])
    names = distinct([_name(stem, [columns[j] for j in places]) for stem, places in found])
    named = {j: name for name, (_stem, places) in zip(names, found, strict=True) for j in places}
    return [
        replace(entry, question=named[j]) if j in named and not entry.question else entry
        for j, entry in enumerate(codebook)
    ]


def unheaded_runs(columns: Sequence[AnswerColumn], codebook: Codebook) -> Iterator[tuple[int, ...]]:
    """Runs of tick boxes whose headers don't all say to which question they belong."""
    for run in _box_runs(columns, codebook):
        if len(run) > 1 and not all(stem for stem, _places in _by_stem(run)):
            yield tuple(run)


def _box_runs(
    columns: Sequence[AnswerColumn], codebook: Codebook
) -> Iterator[dict[int, AnswerColumn]]:
    chosen = {j: c for j, c in enumerate(columns) if codebook[j].role is Role.MULTI_SELECT}
    mentions = {j for run in mention_runs(chosen) for j in run}

    def is_box(j: int) -> bool:
        if j in chosen and j not in mentions:
            return has_one_mark(columns[j]) or bool(codebook[j].values)
        return codebook[j].role is Role.INDICATORS and is_checkbox(columns[j])

    places = (j for j, entry in enumerate(codebook) if entry.role not in _BETWEEN_BOXES)
    for are_boxes, run in groupby(places, is_box):
        if are_boxes:
            yield {j: columns[j] for j in run}


def _by_stem(run: dict[int, AnswerColumn]) -> list[tuple[str, list[int]]]:
    """Neighbouring boxes under one stem, such as "Reasons" in "Reasons. New job - Public"."""
    openings = {j: m[0] if (m := _OPENING.match(c.heading.text)) else "" for j, c in run.items()}
    stems = {j: _stem(column) for j, column in run.items()}
    counts = Counter(openings.values())
    # An option's own " - " passes for the end of a question, unless others show where that ends.
    bare = {openings[j] for j in run if stems[j] is None and counts[openings[j]] > 1}

    def stem(j: int) -> str:
        is_numbered = run[j].heading.question not in ("", run[j].heading.stem)
        return openings[j] if openings[j] in bare - {""} and not is_numbered else stems[j] or ""

    return [(text, list(places)) for text, places in groupby(run, stem)]


def _stem(column: AnswerColumn) -> str | None:
    """The question's number or words, as far as one column shows them."""
    heading, mark = column.heading, worded_mark(column)
    if heading.question and heading.question != heading.stem:
        return heading.question
    if mark and (start := heading.text.casefold().rfind(mark.casefold())) >= 0:
        return heading.text[:start].rstrip(_PUNCTUATION)
    return heading.question or None


def _yes_or_no(columns: dict[int, AnswerColumn], codebook: Codebook) -> Iterator[list[int]]:
    """Grids of yes and no that the same people answered, as LimeSurvey exports tick boxes."""

    def grid(j: int) -> tuple[str, bytes] | None:
        column = columns.get(j)
        if not (column and column.heading.question and codebook[j].values):
            return None
        if codebook[j].role is Role.MULTI_SELECT:  # by the user's choice, and so a box already
            return None
        if not all(label.words in phrases("yes_or_no").fixed for label in column.label_counts):
            return None
        return column.heading.question, column.among(column.labels).tobytes()

    for key, places in groupby(range(len(codebook)), grid):
        if key and len(run := list(places)) >= _FEWEST_YES_OR_NO:
            yield run


def _name(stem: str, columns: list[AnswerColumn]) -> str:
    first, last = columns[0].heading, columns[-1].heading
    if len(columns) > 1 and first.text == last.text:
        return first.text
    if stem and stem != first.question and folded(stem) != folded(first.stem.rstrip(_PUNCTUATION)):
        return stem
    return first.stem or first.question or " … ".join(dict.fromkeys((first.label, last.label)))
