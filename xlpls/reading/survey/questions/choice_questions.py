"""Choice questions: who chose what, however the export spreads that over columns."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from xlpls.cells import folded
from xlpls.core.arrays import Array, Mask
from xlpls.reading.columns.names import distinct
from xlpls.reading.survey.answers import parse
from xlpls.reading.survey.codebook.entries import Codebook, CodebookEntry, Role
from xlpls.reading.survey.export.sheet import AnswerColumn
from xlpls.reading.survey.questions.choice_columns import (
    MOST_LISTED,
    checked,
    has_one_mark,
    ticks,
    worded_mark,
)
from xlpls.reading.survey.questions.metadata import MOST_CLOSED_ANSWERS, are_names
from xlpls.reading.survey.questions.tick_all import CHOICE_ROLES
from xlpls.reading.survey.scales.rates import natural_order

_NEVER_JOINED = (Role.LEFT_OUT, Role.PERSONAL, Role.ID, Role.OUTCOME, Role.EMPTY)


@dataclass(frozen=True, eq=False)
class ChoiceQuestion:
    """Masks cover all of the sheet's respondents. What only one person wrote is not a choice."""

    label: str
    several: bool  # whether one person can make several choices
    answered: Mask
    choices: dict[str, Mask]  # in their natural order, or else the commonest first


def choice_questions(
    columns: Sequence[AnswerColumn], codebook: Codebook
) -> dict[tuple[int, ...], ChoiceQuestion]:
    """Each single- or multiple-choice question, by the places of its columns."""
    members: dict[str | int, list[int]] = defaultdict(list)
    spellings: dict[str, str] = {}
    for j, entry in enumerate(codebook):
        if entry.question and entry.role not in _NEVER_JOINED:
            key = folded(entry.question).rstrip(".。")
            members[spellings.setdefault(key, entry.question)].append(j)
        elif entry.role in CHOICE_ROLES and len(columns[j].counts) <= MOST_CLOSED_ANSWERS:
            members[j].append(j)
    found = {}
    for name, places in members.items():
        if isinstance(name, str):
            question = _joined(name, [(columns[j], codebook[j]) for j in places])
        else:
            question = question_in(columns[name], codebook[name])
        # The options of tick boxes come from the questionnaire, so they are nobody's own words.
        are_boxes = isinstance(name, str) and all(_is_box(columns[j], codebook[j]) for j in places)
        options = list(question.choices)
        if are_boxes or (0 < len(options) <= MOST_LISTED and not are_names(options)):
            found[tuple(places)] = question
    return found


def question_in(column: AnswerColumn, entry: CodebookEntry) -> ChoiceQuestion:
    """The question that one column holds."""
    made, are_several = _options_made(column, entry)
    order = _shared(_counted(column, made))
    if entry.values:
        order.sort(key=lambda option: entry.values.get(option, np.inf))
    choices = {option: _who_chose(option, column, made) for option in order}
    return ChoiceQuestion(column.heading.label, are_several, column.among(made), choices)


def _options_made(column: AnswerColumn, entry: CodebookEntry) -> tuple[dict[str, list[str]], bool]:
    """The options in each answer, and whether an answer can hold several."""
    if entry.role is Role.MULTI_SELECT:
        several = ticks(column, entry.unvalued, is_certain=not entry.question)
    else:
        several = None if entry.role in (Role.CATEGORY, Role.UNKNOWN_SCALE) else ticks(column)
    made = several or {answer: [answer] for answer in column.labels}
    missing = set(entry.missing)
    kept = {a: [o for o in own if o not in missing] for a, own in made.items() if a not in missing}
    return kept, bool(several)


def _counted(column: AnswerColumn, made: dict[str, list[str]]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for answer, options in made.items():
        counts.update(dict.fromkeys(options, column.counts[answer]))
    return counts


def _who_chose(option: str, column: AnswerColumn, made: dict[str, list[str]]) -> Mask:
    return column.among({answer for answer, options in made.items() if option in options})


def _shared(counts: Counter[str]) -> list[str]:
    """What only one person wrote may be private, and no model can learn from it."""
    shared = [option for option, count in counts.most_common() if count > 1 and "@" not in option]
    return natural_order(shared[: MOST_LISTED + 1])


def _is_box(column: AnswerColumn, entry: CodebookEntry) -> bool:
    return has_one_mark(column) or 0 < len(set(entry.values.values())) <= 2


def _joined(name: str, members: list[tuple[AnswerColumn, CodebookEntry]]) -> ChoiceQuestion:
    """One question with one base. A column is either one option's box, or lists options."""
    boxes = [(column, entry) for column, entry in members if _is_box(column, entry)]
    lists = [(c, _options_made(c, entry)[0]) for c, entry in members if not _is_box(c, entry)]
    mentioned = sum((_counted(column, made) for column, made in lists), Counter[str]())
    # The last of several mentions may hold a single answer, which is no box of its own.
    late = [column for column, _entry in boxes if column.labels.keys() <= mentioned.keys()]
    boxes = [(column, entry) for column, entry in boxes if not (lists and column in late)]
    lists += [(column, {a: [a] for a in column.labels}) for column in late if lists]
    mentioned = sum((_counted(column, made) for column, made in lists), Counter[str]())

    states = [_box_states(column, entry) for column, entry in boxes]
    names = _option_names(name, [column for column, _entry in boxes])
    choices = {option: state == 1 for option, state in zip(names, states, strict=True)}
    for option in _shared(mentioned):
        chose = [_who_chose(option, column, made) for column, made in lists]
        choices[option] = np.any(chose, axis=0) | choices.get(option, False)
    # Where an empty box is a blank cell, only a tick shows that someone saw the question.
    saw = [
        ~np.isnan(state) & ((column.index > 0) | (len(members) == 1))
        for (column, _entry), state in zip(boxes, states, strict=True)
    ]
    answered = np.any([*saw, *(column.among(made) for column, made in lists)], axis=0)
    return ChoiceQuestion(name, True, answered, choices)


def _box_states(column: AnswerColumn, entry: CodebookEntry) -> Array:
    """1 for a tick, 0 for none, and NaN for those who were not asked."""
    if not entry.values:
        return column.spread({a: v for a, v in checked(column).items() if a not in entry.missing})
    # Of the bare codes 1 and 2, it is 1 that says yes.
    is_coded = set(entry.values) == {"1", "2"}
    yes = entry.values["1"] if is_coded else max(entry.values.values())
    by_label = {parse(answer): float(value == yes) for answer, value in entry.values.items()}
    return column.spread({a: by_label[lb] for a, lb in column.labels.items() if lb in by_label})


def _option_names(question: str, boxes: list[AnswerColumn]) -> list[str]:
    """What each box stands for: its tick if that is words, and else its part of the header."""
    headings = [column.heading for column in boxes]
    stems = {heading.stem for heading in headings}
    if len(stems) == 1:
        names = [
            heading.item if heading.stem == question else heading.label for heading in headings
        ]
    else:
        names = [heading.text for heading in headings]
    is_numbered = any(heading.question == question != heading.stem for heading in headings)
    if not is_numbered and all(name.startswith(question) for name in names):
        names = [name.removeprefix(question).lstrip(" -–—.:?：。？_") or name for name in names]
    return distinct([worded_mark(box) or name for box, name in zip(boxes, names, strict=True)])
